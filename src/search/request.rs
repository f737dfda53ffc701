//! What the engine asks of one search, and how it watches over it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::report::Report;
use super::time::Budget;
use crate::game::{Mirrors, Point};

/// One search, whose clock is already running. It ends at the first limit reached; with none it runs until its
/// [`Monitor`] stops it.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Budget>,
    /// How many lines to rate exactly besides the best.
    pub extra_lines: usize,
    /// Points not to play, unless nothing else is left.
    pub blocked: Vec<Point>,
    /// Of the first moves that these map onto each other, only one is searched.
    pub mirrors: Option<Mirrors>,
    /// The score matters as much as the move, so a forced reply is searched like any other.
    pub wants_score: bool,
}

impl Request {
    /// For rating a position repeatably.
    pub fn nodes(nodes: u64) -> Request {
        Request { nodes: Some(nodes), wants_score: true, ..Request::default() }
    }
}

/// Watches a search from the thread that runs it.
pub trait Monitor {
    /// Asked every few hundred nodes.
    fn should_stop(&mut self) -> bool {
        false
    }

    /// Called after each completed depth.
    fn progress(&mut self, _report: &Report) {}
}

impl Monitor for () {}

/// Stops a search from another thread. All its clones are the same signal.
///
/// Once given it stays given, so a stop that comes just before its search starts is not lost. Make a new one
/// for the next search.
///
/// ```
/// use sente::{Engine, Game, Limits, Rule, Size, StopSignal};
///
/// let signal = StopSignal::new();
/// let limits = Limits::new().stop_on(&signal);
/// let game = Game::new(Rule::Renju, Size::STANDARD);
/// let thinking = std::thread::spawn(move || Engine::new().search(&game, &limits));
/// signal.stop();
/// assert!(thinking.join().unwrap().is_ok());
/// ```
#[derive(Clone, Debug, Default)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    /// A signal that has not been given.
    pub fn new() -> StopSignal {
        StopSignal::default()
    }

    /// Gives the signal. Whatever listens for it soon returns the best that it has found.
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the signal has been given.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }
}
