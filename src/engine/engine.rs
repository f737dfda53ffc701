//! The engine itself, which owns the table and the threads.

use std::fmt;
use std::panic::resume_unwind;

use fastrand::Rng;

use super::level::Level;
use super::table_memory::{TableMemory, room_for_threads};
use crate::eval::{LOGIT, Score, Weights};
use crate::game::{Game, Point, Setup};
use crate::search::{Limits, Monitor, ParamError, Params, Report, SharedSearch, Worker, callbacks};
use crate::simd::Isa;
use crate::threats::Legality;

/// Why a position has no best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The game has been won or drawn.
    #[error("the game is over")]
    GameOver,
    /// Every empty point is forbidden to the side to move.
    #[error("every empty point is forbidden")]
    NoLegalMove,
}

/// Searches positions of any rule and size. What it learns in one search helps the next, so keep it for the
/// whole game.
///
/// ```
/// use sente::{Engine, Game, Limits, Rule, Size};
///
/// let mut game = Game::new(Rule::Freestyle, Size::STANDARD);
/// let mut engine = Engine::new();
/// for _ in 0..4 {
///     let report = engine.search(&game, &Limits::new().nodes(2000))?;
///     println!("{} wins {:.0}%", report.best_move(), 100.0 * report.score().winning_chance());
///     game.play(report.best_move())?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    pub(crate) params: Params,
    pub(crate) weights: Weights,
    pub(crate) isa: Isa,
    pub(crate) memory: TableMemory,
    threads: usize,
    workers: Vec<Worker>,
    /// Varies the weaker levels' moves, and the stones of an opening.
    pub(super) rng: Rng,
    /// A weaker level has an engine of its own, so that it gains nothing from this one's table or threads.
    pub(super) weaker: Option<(Level, Box<Engine>)>,
}

impl Engine {
    pub(crate) const DEFAULT_MEMORY: usize = 350_000_000;
    pub(crate) const MAX_THREADS: usize = 64;

    /// An engine with the built-in network, one thread, and up to 350 MB of memory.
    pub fn new() -> Engine {
        Engine::with_weights(Weights::shipped())
    }

    /// The same with other weights.
    pub fn with_weights(weights: Weights) -> Engine {
        Engine {
            params: Params::default(),
            weights,
            isa: Isa::best(),
            memory: TableMemory::new(Engine::DEFAULT_MEMORY),
            threads: 1,
            workers: Vec::new(),
            rng: Rng::new(),
            weaker: None,
        }
    }

    /// Searches on this many threads, from 1 to 64, or on as many as the memory and the system allow.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Uses no more than about this many bytes. It takes only what its searches can fill, and needs a few MB
    /// whatever the limit.
    pub fn set_memory(&mut self, bytes: usize) {
        self.memory.limit = bytes;
    }

    /// Changes a number of the search, as `sente engine --set` does. The names may change in any release.
    pub fn set_parameter(&mut self, name: &str, value: &str) -> Result<(), ParamError> {
        self.params.set(name, value)
    }

    /// Makes the random choices repeatable: those of the weaker levels, and the stones of an opening.
    pub fn set_seed(&mut self, seed: u64) {
        self.rng.seed(seed);
    }

    /// Drops all that earlier searches learned, so that the next one depends on its position and limits alone.
    pub fn clear(&mut self) {
        self.memory.clear();
        self.workers.iter_mut().for_each(Worker::clear);
        self.weaker = None;
    }

    /// Finds the best move for the side to move.
    ///
    /// # Errors
    /// If the game is over, or no point may be played.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Result<Report, SearchError> {
        self.search_with(game, limits, |_| ())
    }

    /// As [`search`](Engine::search), and calls `progress` on this thread after each depth. A position that
    /// needs no search, such as one with a five to make, has only the report that is returned.
    ///
    /// ```
    /// # use sente::{Engine, Game, Limits, Rule, Size};
    /// let mut game = Game::new(Rule::Renju, Size::STANDARD);
    /// game.play(Size::STANDARD.centre())?;
    /// Engine::new().search_with(&game, &Limits::new().depth(4).lines(2), |report| {
    ///     for line in report.lines() {
    ///         println!("depth {}: {} {:?}", report.depth(), line.score(), line.moves());
    ///     }
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or no point may be played.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        progress: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        if game.outcome().is_some() {
            return Err(SearchError::GameOver);
        }
        self.analyse(&game.setup(), limits, &mut callbacks(|| false, progress))
    }

    /// The search that all the others call. It takes any position, even one with a five on the board, and runs
    /// until it reaches a limit or the monitor stops it.
    ///
    /// # Errors
    /// If no point may be played.
    pub fn analyse(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Report, SearchError> {
        let limits = limits.clone().started();
        self.prepare(setup);
        self.memory.fit(&limits, setup.stone_count(), self.workers.len());
        let report = self.run(setup, &if limits.is_pondering { Limits::new() } else { limits }, monitor);
        let report = report.ok_or(SearchError::GameOver)?;
        match self.workers[0].position.legality(report.best_move()) {
            Legality::Foul => Err(SearchError::NoLegalMove),
            Legality::Legal | Legality::Unsettled => Ok(report),
        }
    }

    /// The network's value of a position to the side to move, without any search. It knows of no fours or fives.
    pub fn evaluate(&mut self, setup: &Setup) -> Score {
        let Worker { position, evaluator, .. } = self.prepare(setup);
        evaluator.value(position)
    }

    /// The network's policy: every legal move with its probability of being the best, the likeliest first.
    pub fn policy(&mut self, setup: &Setup) -> Vec<(Point, f32)> {
        let Worker { position, evaluator, .. } = self.prepare(setup);
        let (mut points, mut moves) = (*position.empty_points(), Vec::new());
        points.retain(|point| position.is_legal(point));
        evaluator.rate(position, &points, |_| 0, &mut moves);
        moves.sort_by(|one, other| other.cmp(one));
        let odds = |place: usize| ((moves[place].score() - moves[0].score()) as f32 / LOGIT as f32).exp();
        let total: f32 = (0..moves.len()).map(odds).sum();
        (0..moves.len()).map(|place| (moves[place].point(), odds(place) / total)).collect()
    }

    /// Sets every thread's worker to the position, and returns the main one.
    fn prepare(&mut self, setup: &Setup) -> &mut Worker {
        let threads = self.threads.min(self.memory.affordable_threads()).clamp(1, Engine::MAX_THREADS);
        self.workers.truncate(threads);
        let present = self.workers.len().max(1);
        let granted = present + room_for_threads(threads - present);
        self.workers.resize_with(granted, || Worker::new(setup, &self.weights, self.isa));
        for worker in &mut self.workers {
            worker.reset(setup);
        }
        &mut self.workers[0]
    }

    /// Returns `None` on a full board.
    fn run(&mut self, setup: &Setup, limits: &Limits, monitor: &mut dyn Monitor) -> Option<Report> {
        self.memory.table.next_search();
        let shared = &SharedSearch::new(&self.memory.table, &self.params, setup, limits);
        let (main, helpers) = self.workers.split_first_mut()?;
        let granted = room_for_threads(helpers.len());
        std::thread::scope(|scope| {
            let helpers: Vec<_> = (helpers.iter_mut().take(granted))
                .map_while(|helper| {
                    std::thread::Builder::new().spawn_scoped(scope, || helper.help(shared)).ok()
                })
                .collect();
            let report = main.search(shared, monitor)?;
            let help = helpers
                .into_iter()
                .filter_map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            Some(help.fold(report, Report::with_help))
        })
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Engine")
            .field("threads", &self.threads)
            .field("memory", &self.memory.limit)
            .finish_non_exhaustive()
    }
}
