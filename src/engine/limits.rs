//! What a caller may ask of a search.

use std::time::{Duration, Instant};

use crate::game::{Mirrors, Setup};
use crate::search::{Budget, Clock, Monitor, Report, Request, StopSignal};

/// As good as for ever, and still far from overflowing a [`Duration`].
const LONGEST_TIME: Duration = Duration::from_secs(1 << 32);

/// When a search ends, and how many lines it rates. The same limits can serve any number of searches.
///
/// A search ends at the first limit that it reaches, or soon after the result is proven. Without any limit it
/// can run for days, so give it at least a [`StopSignal`]. However tight the limits, it returns a move.
///
/// ```
/// use std::time::Duration;
/// use sente::Limits;
///
/// let three_best = Limits::new().time(Duration::from_millis(500)).lines(3);
/// let repeatable = Limits::new().nodes(100_000);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<Duration>,
    /// What is left for the game, and what each move adds.
    clock: Option<(Duration, Duration)>,
    signal: Option<StopSignal>,
    extra_lines: usize,
    merges_mirrors: bool,
}

impl Limits {
    /// No limit, and one line.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Ends once this depth is complete.
    pub fn depth(self, depth: u32) -> Limits {
        Limits { depth: Some(depth), ..self }
    }

    /// Ends within a few hundred nodes of this count. On one thread, a new or [cleared](crate::engine::Engine::clear)
    /// engine then gives the same result on every machine.
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Ends this long after it began.
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: Some(time.min(LONGEST_TIME)), ..self }
    }

    /// Leaves it to the engine how much to spend of the time that is `left` for the whole game, to which each
    /// move adds `increment`.
    pub fn clock(self, left: Duration, increment: Duration) -> Limits {
        Limits { clock: Some((left.min(LONGEST_TIME), increment.min(LONGEST_TIME))), ..self }
    }

    /// Ends when the signal is given.
    pub fn stop_on(self, signal: &StopSignal) -> Limits {
        Limits { signal: Some(signal.clone()), ..self }
    }

    /// Rates this many of the best moves, and at least one. They share the effort.
    pub fn lines(self, lines: usize) -> Limits {
        Limits { extra_lines: lines.saturating_sub(1), ..self }
    }

    /// Whether moves that are mirror images in a symmetric position count as one move, and so take one line.
    pub fn merge_mirrors(self, merges_mirrors: bool) -> Limits {
        Limits { merges_mirrors, ..self }
    }

    /// Starts the clock for a search of this position.
    pub(super) fn start(&self, setup: &Setup) -> Request {
        let stones = setup.stones().count();
        let time = match self.clock {
            Some((left, increment)) => {
                Clock { turn: self.time, left: Some(left), increment }.budget(Instant::now(), stones)
            }
            None => self.time.map(Budget::fixed),
        };
        Request {
            depth: self.depth,
            nodes: self.nodes,
            time,
            extra_lines: self.extra_lines,
            blocked: Vec::new(),
            mirrors: self.merges_mirrors.then(|| Mirrors::of(setup)),
            wants_score: self.clock.is_none() || self.extra_lines > 0,
        }
    }

    /// Listens for the signal, and passes each report on.
    pub(super) fn monitor(&self, progress: impl FnMut(&Report)) -> impl Monitor {
        Listener { signal: self.signal.as_ref(), progress }
    }
}

struct Listener<'a, F> {
    signal: Option<&'a StopSignal>,
    progress: F,
}

impl<F: FnMut(&Report)> Monitor for Listener<'_, F> {
    fn should_stop(&mut self) -> bool {
        self.signal.is_some_and(StopSignal::is_stopped)
    }

    fn progress(&mut self, report: &Report) {
        (self.progress)(report);
    }
}
