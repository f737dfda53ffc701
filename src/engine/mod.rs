//! The engine: a position and limits in, a move and progress reports out.

mod balance;
mod level;
mod limits;
mod opening;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use balance::Swap2;
pub(crate) use level::{Computer, Level};
pub use limits::Limits;
pub(crate) use opening::{Balance, random_stones};

use crate::eval::Model;
pub use crate::eval::Score;
use crate::game::{Game, Point, Setup};
pub use crate::search::{Line, Report, StopSignal};
use crate::search::{Monitor, Params, Request, Shared, TranspositionTable, Worker};
use crate::threats::Position;

const MIB: usize = 1 << 20;
/// What the process needs besides the table: its code, the tables of every rule, queued input and stacks.
const RESERVED_BYTES: usize = 48 * MIB;
const MAX_TABLE_BYTES: usize = if usize::BITS > 32 { 4096 } else { 1024 } * MIB;
const BYTES_PER_THREAD: usize = 2 * MIB;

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
/// use sente::engine::{Engine, Limits};
/// use sente::game::{Game, Rule, Size};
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
    pub(crate) threads: usize,
    /// The limit on the whole process.
    pub(crate) memory: usize,
    /// A size for the table that the user has asked for.
    pub(crate) table_bytes: Option<usize>,
    model: Model,
    table: TranspositionTable,
    workers: Vec<Worker>,
}

impl Engine {
    pub(crate) const DEFAULT_MEMORY: usize = 350_000_000;
    pub(crate) const MAX_THREADS: usize = 64;

    /// An engine with the built-in network, one thread, and up to 350 MB of memory.
    pub fn new() -> Engine {
        Engine::with_model(Model::shipped())
    }

    /// Searches on this many threads, from 1 to 64, or on as many as the memory and the system allow.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Uses no more than about this many bytes. It takes only what its searches can fill, and needs a few MB
    /// whatever the limit.
    pub fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }

    /// Drops all that earlier searches learned, so that the next one depends on its position and limits alone.
    pub fn clear(&mut self) {
        self.table = TranspositionTable::new(0);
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
    /// # use sente::engine::{Engine, Limits};
    /// # use sente::game::{Game, Rule, Size};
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
        self.analyse(&game.setup(), limits, progress)
    }

    /// As [`Engine::search_with`], for a position that no draw by the number of moves has ended.
    pub(crate) fn analyse(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        progress: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        self.answer(setup, &limits.start(setup), &mut limits.monitor(progress))
    }

    /// For when the score does not matter, so that a forced move is played at once.
    pub(crate) fn best_move(&mut self, setup: &Setup, limits: &Limits) -> Option<Point> {
        let request = Request { wants_score: false, ..limits.start(setup) };
        self.answer(setup, &request, &mut limits.monitor(|_| ())).ok().map(|report| report.best_move())
    }

    fn answer(
        &mut self,
        setup: &Setup,
        request: &Request,
        monitor: &mut dyn Monitor,
    ) -> Result<Report, SearchError> {
        let report = self.think(setup, request, monitor).ok_or(SearchError::GameOver)?;
        let is_legal = Position::new(setup).is_legal(report.best_move());
        if is_legal { Ok(report) } else { Err(SearchError::NoLegalMove) }
    }

    pub(crate) fn with_model(model: Model) -> Engine {
        Engine {
            model,
            params: Params::default(),
            threads: 1,
            memory: Engine::DEFAULT_MEMORY,
            table_bytes: None,
            table: TranspositionTable::new(0),
            workers: Vec::new(),
        }
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn forget(&mut self) {
        self.clear();
    }

    /// Builds the tables that this position's rule needs. A search does so anyway, but on its own clock.
    pub(crate) fn prepare(&mut self, setup: &Setup) {
        let affordable = self.memory.saturating_sub(RESERVED_BYTES) / (2 * BYTES_PER_THREAD);
        let threads = self.threads.min(affordable).clamp(1, Engine::MAX_THREADS);
        self.workers.resize_with(threads, || Worker::new(setup, &self.model));
        self.workers.iter_mut().for_each(|worker| worker.reset(setup));
    }

    /// Returns `None` on a full board.
    pub(crate) fn think(
        &mut self,
        setup: &Setup,
        request: &Request,
        monitor: &mut dyn Monitor,
    ) -> Option<Report> {
        self.prepare(setup);
        self.fit_table(request);
        self.run(request, monitor)
    }

    /// Searches without limit, in the table as it is, until the monitor stops it.
    pub(crate) fn ponder(&mut self, setup: &Setup, monitor: &mut dyn Monitor) {
        self.prepare(setup);
        self.run(&Request { wants_score: true, ..Request::default() }, monitor);
    }

    /// The static value of the position after some more moves, to the side then to move.
    fn glance(&mut self, setup: &Setup, moves: &[Point]) -> Score {
        self.prepare(&setup.after(moves));
        self.workers[0].value()
    }

    fn run(&mut self, request: &Request, monitor: &mut dyn Monitor) -> Option<Report> {
        self.table.next_search();
        let shared = &Shared::new(&self.table, &self.params, request);
        let (main, helpers) = self.workers.split_first_mut()?;
        // The helpers search the same position and only fill the table; they drift apart by themselves.
        std::thread::scope(|scope| {
            for helper in helpers {
                scope.spawn(move || helper.help(shared));
            }
            main.search(shared, monitor)
        })
    }

    /// A table larger than the search can fill only costs page faults and cache misses, so it grows with the
    /// limits. Growing forgets, so it takes big steps.
    fn fit_table(&mut self, request: &Request) {
        let most = self
            .memory
            .saturating_sub(RESERVED_BYTES + self.workers.len() * BYTES_PER_THREAD)
            .clamp(MIB, MAX_TABLE_BYTES);
        let by_time = request.time.map(|time| {
            (time.soft.unwrap_or(time.hard).min(time.hard).as_micros() as u64)
                .saturating_mul(self.workers.len() as u64)
        });
        let nodes = match (request.nodes, request.depth) {
            // The clock must have no say in a search that is meant to be repeatable.
            (Some(nodes), _) if nodes < 100_000_000 => nodes,
            (None, Some(depth)) if depth < 20 => 500_000,
            _ => by_time.unwrap_or(u64::MAX),
        };
        let useful = usize::try_from(nodes.saturating_mul(24)).unwrap_or(usize::MAX).max(MIB / 4);
        let wanted = self.table_bytes.unwrap_or(useful).min(most);
        let current = self.table.bytes();
        if current < wanted / 2 || current > self.table_bytes.map_or(most, |_| wanted) {
            self.table = TranspositionTable::new(wanted);
        }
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
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
