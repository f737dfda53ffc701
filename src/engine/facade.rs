//! The engine itself, which owns the table and the threads.

use std::fmt;
use std::panic::resume_unwind;

use super::limits::Limits;
use super::memory::{Memory, room_for_threads};
use crate::eval::{Model, Score};
use crate::game::{Game, Point, Setup};
use crate::search::{Monitor, Params, Report, Request, SharedSearch, Worker};
use crate::threats::{Legality, Position};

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
    threads: usize,
    model: Model,
    memory: Memory,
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
        self.memory.limit = bytes;
    }

    /// Fixes the table's size, within the memory allowed. With `None` it follows the limits of the searches.
    pub(crate) fn set_table_bytes(&mut self, bytes: Option<usize>) {
        self.memory.table_bytes = bytes;
    }

    /// Drops all that earlier searches learned, so that the next one depends on its position and limits alone.
    pub fn clear(&mut self) {
        self.memory.clear();
        self.workers.iter_mut().for_each(Worker::forget);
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
        self.analyse(&game.setup(), limits, progress)
    }

    /// As [`Engine::search_with`], for any position, even one with a five on the board.
    pub(crate) fn analyse(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        progress: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        self.answer(setup, &limits.start(setup), &mut limits.monitor(progress))
    }

    /// For when the score does not matter, so that a forced move is played quickly.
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
        let is_foul = Position::new(setup).legality(report.best_move()) == Legality::Foul;
        if is_foul { Err(SearchError::NoLegalMove) } else { Ok(report) }
    }

    pub(crate) fn with_model(model: Model) -> Engine {
        Engine {
            model,
            params: Params::default(),
            threads: 1,
            memory: Memory::new(Engine::DEFAULT_MEMORY),
            workers: Vec::new(),
        }
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    /// Builds the tables that this position's rule needs. A search does so anyway, but on its own clock.
    /// The network's heads are small, and are left until a position needs one.
    pub(crate) fn prepare(&mut self, setup: &Setup) {
        let threads = self.threads.min(self.memory.affordable_threads()).clamp(1, Engine::MAX_THREADS);
        self.workers.truncate(threads);
        let present = self.workers.len().max(1);
        let granted = present + room_for_threads(threads - present);
        self.workers.resize_with(granted, || Worker::new(setup, &self.model));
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
        self.memory.fit(request, self.workers.len());
        self.run(request, monitor)
    }

    /// Fills the table for a later search within `next`, until the monitor stops it.
    pub(crate) fn ponder(&mut self, setup: &Setup, next: &Request, monitor: &mut dyn Monitor) {
        self.prepare(setup);
        self.memory.fit(next, self.workers.len());
        self.run(&Request { wants_score: true, ..Request::default() }, monitor);
    }

    /// The static value of the position after some more moves, to the side then to move.
    pub(super) fn glance(&mut self, setup: &Setup, moves: &[Point]) -> Score {
        self.prepare(&setup.after(moves));
        self.workers[0].value()
    }

    fn run(&mut self, request: &Request, monitor: &mut dyn Monitor) -> Option<Report> {
        self.memory.table.next_search();
        let shared = &SharedSearch::new(&self.memory.table, &self.params, request);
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
