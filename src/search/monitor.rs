//! The one way to stop long work and to follow it: a callback that the work polls, which needs no other thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::report::Report;

/// Watches a search, a review or the solver, from the thread that does the work. `()` watches nothing, and
/// [`callbacks`] makes a monitor of two closures.
pub trait Monitor<Progress = Report> {
    /// Asked every few hundred nodes, and by a search after each depth. Once it says yes, the work soon returns the best that it has found.
    fn should_stop(&mut self) -> bool {
        false
    }

    /// Told of each finished part of the work, which for a search is a depth.
    fn progress(&mut self, _progress: &Progress) {}
}

impl<Progress> Monitor<Progress> for () {}

/// A [`Monitor`] made of two closures.
///
/// ```
/// use std::cell::Cell;
/// use sente::{Engine, Limits, Report, Rule, Setup, Size, callbacks};
///
/// let depth = Cell::new(0);
/// let mut monitor = callbacks(|| depth.get() >= 4, |report: &Report| depth.set(report.depth()));
/// Engine::new().analyse(&Setup::new(Rule::Renju, Size::STANDARD), &Limits::new(), &mut monitor)?;
/// # Ok::<(), sente::SearchError>(())
/// ```
pub fn callbacks<Progress>(
    should_stop: impl FnMut() -> bool,
    progress: impl FnMut(&Progress),
) -> impl Monitor<Progress> {
    Callbacks(should_stop, progress)
}

/// For a part of the work whose progress is not to be passed on: the monitor can only stop it.
pub fn muted<Whole, Part>(monitor: &mut dyn Monitor<Whole>) -> impl Monitor<Part> {
    callbacks(|| monitor.should_stop(), |_| ())
}

struct Callbacks<S, P>(S, P);

impl<Progress, S: FnMut() -> bool, P: FnMut(&Progress)> Monitor<Progress> for Callbacks<S, P> {
    fn should_stop(&mut self) -> bool {
        (self.0)()
    }

    fn progress(&mut self, progress: &Progress) {
        (self.1)(progress);
    }
}

impl<Progress> Monitor<Progress> for StopSignal {
    fn should_stop(&mut self) -> bool {
        self.is_stopped()
    }
}

/// A [`Monitor`] that another thread can set, to stop the work. All its clones are the same signal.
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
