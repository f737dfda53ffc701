//! `Engine`.

use std::sync::{Mutex, TryLockError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use sente::{
    Act, Comments, Ending, Level, Monitor, Move, Play, Reviewer, Setup, Size, Weights, annotate, callbacks,
};

use crate::arguments::{Callback, limits, memory_bytes, within};
use crate::arrays::{flat_index, floats};
use crate::errors::{game_over, replay_error, search_error, value_error};
use crate::game::Game;
use crate::names::{ROWS, move_name, read_points};
use crate::record::Record;
use crate::results;
use crate::watch::Watch;

const SEARCH_SECONDS: f64 = 1.0;
const REVIEW_SECONDS: f64 = 0.3;

/// Searches positions of any rule and size. What it learns in one search helps the next.
///
/// It uses 1 to 64 `threads`, and up to about `memory_mb`. A `seed` makes the weaker levels repeatable. `weights`
/// is the content of a file that `sente train` wrote, in place of the built-in network.
///
/// Its work releases the GIL and stops at Ctrl-C. It does one thing at a time, and raises RuntimeError if it is
/// called while it is busy, so give each thread an Engine of its own.
#[pyclass(module = "sente_gomoku", frozen)]
pub struct Engine(Mutex<sente::Engine>);

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, threads=1, memory_mb=None, seed=None, weights=None))]
    fn new(
        threads: i64,
        memory_mb: Option<i64>,
        seed: Option<u64>,
        weights: Option<&[u8]>,
    ) -> PyResult<Engine> {
        let weights = weights.map(Weights::from_bytes).transpose().map_err(value_error)?;
        let mut engine = sente::Engine::with_weights(weights.unwrap_or_else(Weights::shipped));
        engine.set_threads(within("threads", threads, 1..=64)?);
        if let Some(memory_mb) = memory_mb {
            engine.set_memory(memory_bytes(memory_mb)?);
        }
        if let Some(seed) = seed {
            engine.set_seed(seed);
        }
        Ok(Engine(Mutex::new(engine)))
    }

    /// Finds the best `lines` moves, and returns a Report. Those to `exclude` are left out, unless no other is legal.
    ///
    /// It ends at the first limit of `time` in seconds, `nodes` and `depth`, or after a second if there is none.
    /// On one thread, a new or cleared engine gives the same result for the same nodes or depth on every machine.
    /// `progress(report)` is called after each depth. `stop()` is asked after that and 20 times a second, and
    /// ends the search if it is true. Raises GameOverError, or whatever a callback raises.
    #[pyo3(signature = (game, /, *, time=None, nodes=None, depth=None, lines=1, exclude=None, progress=None, stop=None))]
    fn search(
        &self,
        py: Python,
        game: Game,
        time: Option<f64>,
        nodes: Option<i64>,
        depth: Option<i64>,
        lines: i64,
        exclude: Option<&Bound<PyAny>>,
        progress: Option<Callback>,
        stop: Option<Callback>,
    ) -> PyResult<Py<PyAny>> {
        let (setup, size) = (unfinished(&game)?, game.0.size());
        let limits = limits(time, nodes, depth, SEARCH_SECONDS)?
            .lines(within("lines", lines, 1..=(Size::MAX * Size::MAX) as i64)?)
            .exclude(&read_points(size, exclude)?);
        let report = self.run(py, Watch::new(progress, stop), |engine, watch| {
            engine.analyse(
                &setup,
                &limits,
                &mut watch.monitor(|py, report| results::report(py, size, report)),
            )
        })?;
        results::report(py, size, &report.map_err(search_error)?)
    }

    /// The move to play at a `level` from 1, which a beginner can beat, to 5. The game is left as it is.
    ///
    /// Below level 5 it is drawn from nearly equal moves. It is "pass" only if every point is forbidden.
    /// The other arguments are those of `search`.
    #[pyo3(signature = (game, /, *, level=5, time=None, nodes=None, depth=None, stop=None))]
    fn choose(
        &self,
        py: Python,
        game: Game,
        level: i64,
        time: Option<f64>,
        nodes: Option<i64>,
        depth: Option<i64>,
        stop: Option<Callback>,
    ) -> PyResult<String> {
        let level = (level.try_into().ok().and_then(Level::new)).ok_or_else(|| {
            value_error(format!("level must be from 1 to {}, not {level}", Level::FULL.number()))
        })?;
        let limits = limits(time, nodes, depth, SEARCH_SECONDS)?;
        // A Game knows no draw but the full board.
        let play = Play::new(game.0).with_draw_limit(None);
        let acts = self.run(py, Watch::new(None, stop), |engine, watch| {
            engine.choose(&play, level, &limits, &mut callbacks(|| watch.should_stop(), |_| ()))
        })?;
        let made = match acts.first().ok_or_else(game_over)? {
            &Act::Point(point) => Move::Stone(point),
            _ => Move::Pass,
        };
        Ok(move_name(play.game().size(), made))
    }

    /// Judges the moves of a Game, or of a Record's main line, and returns a Review.
    ///
    /// Each move gets `time` in seconds or `nodes`, or else 0.3 seconds. The first `skip` moves are not judged,
    /// which are otherwise those of a prescribed opening. `progress(judgement)` is called for each move, from the
    /// last one back, and can end the review by raising an exception.
    #[pyo3(signature = (game, /, *, time=None, nodes=None, skip=None, progress=None))]
    fn review(
        &self,
        game: &Bound<PyAny>,
        time: Option<f64>,
        nodes: Option<i64>,
        skip: Option<i64>,
        progress: Option<Callback>,
    ) -> PyResult<Py<PyAny>> {
        let (py, mut record) = (game.py(), Record::of(game)?);
        let (game, size) = (record.game()?.0, record.board());
        let ending = record.0.ending().map_err(|error| replay_error(size, error))?;
        let limits = limits(time, nodes, None, REVIEW_SECONDS)?;
        let skip = skip.map_or(Ok(record.0.opening_length()), |skip| within("skip", skip, 0..=i64::MAX))?;
        let judgements = self.run(py, Watch::new(progress, None), |engine, watch| {
            let monitor = &mut watch.monitor(|py, judgement| results::judgement(py, size, judgement));
            let foul = match ending {
                Some(Ending::Foul(point, _)) if game.moves().len() >= skip => {
                    Some(Reviewer::new(engine, limits.clone(), monitor).judge_foul(&game, point))
                }
                _ => None,
            };
            if let Some(foul) = &foul {
                monitor.progress(foul);
            }
            let mut judgements = Reviewer::new(engine, limits, monitor).review(&game, skip)?;
            judgements.extend(foul);
            Some(judgements)
        })?;
        let judgements = judgements.ok_or_else(|| PyRuntimeError::new_err("the review was stopped"))?;
        let moves = record.0.moves();
        annotate(&mut record.0, &moves, &judgements, Comments::EveryMove, ROWS);
        results::review(py, &judgements, record)
    }

    /// The network's value and policy, without any search, so that it can overlook fours and fives.
    ///
    /// The value is the expected result for the side to move, from 0 to 1. The policy is a float32 array of shape
    /// (height, width), with each legal move's probability of being the best at [y, x].
    #[pyo3(signature = (game, /))]
    fn evaluate<'py>(&self, py: Python<'py>, game: Game) -> PyResult<(f32, Bound<'py, PyAny>)> {
        let size = game.0.size();
        let (values, policy) = self.ask_network(py, &[unfinished(&game)?], size)?;
        Ok((values[0], floats(py, &policy, &[size.height(), size.width()])?))
    }

    /// `evaluate` for games of one size: float32 arrays of shapes (n,) and (n, height, width).
    #[pyo3(signature = (games, /))]
    fn evaluate_batch<'py>(
        &self,
        games: &Bound<'py, PyAny>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let py = games.py();
        let setups =
            games.try_iter()?.map(|game| unfinished(&game?.extract()?)).collect::<PyResult<Vec<_>>>()?;
        let size = setups.first().ok_or_else(|| value_error("a batch needs at least one game"))?.size();
        if let Some(other) = setups.iter().find(|setup| setup.size() != size) {
            return Err(value_error(format!("a batch needs one size, not {size} and {}", other.size())));
        }
        let (values, policies) = self.ask_network(py, &setups, size)?;
        let shape = [setups.len(), size.height(), size.width()];
        Ok((floats(py, &values, &shape[..1])?, floats(py, &policies, &shape)?))
    }

    /// Drops all that earlier searches learned.
    fn clear(&self, py: Python) -> PyResult<()> {
        self.run(py, Watch::new(None, None), |engine, _| engine.clear())
    }
}

impl Engine {
    /// It never waits for the engine, since a callback of the work in hand would wait for ever.
    fn run<T: Send>(
        &self,
        py: Python,
        watch: Watch,
        work: impl FnOnce(&mut sente::Engine, &mut Watch) -> T + Send,
    ) -> PyResult<T> {
        let mut guard = self.0.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => PyRuntimeError::new_err("the engine is busy; use another Engine"),
            TryLockError::Poisoned(_) => PyRuntimeError::new_err("the engine has failed; make a new one"),
        })?;
        let engine = &mut *guard;
        watch.run(py, |watch| work(engine, watch))
    }

    fn ask_network(&self, py: Python, setups: &[Setup], size: Size) -> PyResult<(Vec<f32>, Vec<f32>)> {
        self.run(py, Watch::new(None, None), |engine, watch| {
            let area = size.width() * size.height();
            let (mut values, mut policies) = (Vec::new(), vec![0.0; setups.len() * area]);
            for (setup, policy) in setups.iter().zip(policies.chunks_mut(area)) {
                if watch.should_stop() {
                    break;
                }
                values.push(engine.evaluate(setup).winning_chance());
                for (point, probability) in engine.policy(setup) {
                    policy[flat_index(size, point)] = probability;
                }
            }
            (values, policies)
        })
    }
}

fn unfinished(game: &Game) -> PyResult<Setup> {
    if game.0.outcome().is_some() { Err(game_over()) } else { Ok(game.0.setup()) }
}

/// The nodes and the seconds of `sente bench --depth DEPTH`. Ctrl-C waits for its end.
#[pyfunction]
pub fn bench(py: Python, depth: u32) -> PyResult<(u64, f64)> {
    let (nodes, time) =
        py.detach(|| sente::bench(&mut sente::Engine::new(), depth, |_, _| ())).map_err(value_error)?;
    Ok((nodes, time.as_secs_f64()))
}
