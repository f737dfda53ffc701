//! What a caller may ask of a search.

use std::time::Duration;

use web_time::Instant;

use super::monitor::StopSignal;
use crate::game::Point;

/// As good as for ever, and still far from overflowing a [`Duration`].
const LONGEST_TIME: Duration = Duration::from_secs(1 << 32);

/// When a search ends, and how many lines it rates. The same limits can serve any number of searches.
///
/// A search ends at the first limit that it reaches, or soon after the result is proven. Without any limit it
/// can run for days, so give it at least a [`Monitor`](crate::Monitor). However tight the limits, it returns a move.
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
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    /// What is left for the rest of the game.
    pub(crate) time_left: Option<Duration>,
    pub(crate) increment: Duration,
    /// When the clock started, if that was before the search.
    pub(crate) start: Option<Instant>,
    pub(crate) signal: Option<StopSignal>,
    pub(crate) multi_pv: usize,
    pub(crate) merges_mirrors: bool,
    pub(crate) excluded: Vec<Point>,
    pub(crate) draw_limit: Option<usize>,
    pub(crate) is_for_play: bool,
    /// The search runs until it is stopped. The limits are those of the next one, and only size the table.
    pub(crate) is_pondering: bool,
}

impl Limits {
    /// No limit, and one line.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// Ends once this depth is complete, with the prover's turn that may follow it.
    pub fn depth(self, depth: u32) -> Limits {
        Limits { depth: Some(depth), ..self }
    }

    /// Ends within a few hundred nodes of this count. On one thread, a new or [cleared](crate::Engine::clear)
    /// engine then gives the same result on every machine.
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Ends this long after it began.
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: Some(time.min(LONGEST_TIME)), ..self }
    }

    /// Leaves it to the engine how much to spend of the time that is `left` for the whole game, to which each
    /// move adds `increment`. It implies [`for_play`](Limits::for_play).
    pub fn clock(self, left: Duration, increment: Duration) -> Limits {
        Limits {
            time_left: Some(left.min(LONGEST_TIME)),
            increment: increment.min(LONGEST_TIME),
            ..self.for_play()
        }
    }

    /// Says that the move matters and its score does not. A forced move then comes quickly, and a time limit is
    /// kept with a margin.
    pub fn for_play(self) -> Limits {
        Limits { is_for_play: true, ..self }
    }

    /// Ends when the signal is given.
    pub fn stop_on(self, signal: &StopSignal) -> Limits {
        Limits { signal: Some(signal.clone()), ..self }
    }

    /// MultiPV: rates this many of the best moves, and at least one. They share the effort.
    pub fn lines(self, lines: usize) -> Limits {
        Limits { multi_pv: lines, ..self }
    }

    /// Whether moves that are mirror images in a symmetric position count as one move, and so take one line.
    pub fn merge_mirrors(self, merges_mirrors: bool) -> Limits {
        Limits { merges_mirrors, ..self }
    }

    /// Leaves these first moves out, unless no other is legal.
    pub fn exclude(self, points: &[Point]) -> Limits {
        Limits { excluded: points.to_vec(), ..self }
    }

    /// Says that the game is drawn once this many stones are on the board, so that a later five counts for nothing.
    pub fn draw_limit(self, stones: usize) -> Limits {
        Limits { draw_limit: Some(stones), ..self }
    }

    /// Starts the clock, unless it is running already or there is none.
    pub(crate) fn started(self) -> Limits {
        let is_timed = self.time.is_some() || self.time_left.is_some();
        Limits { start: self.start.or_else(|| is_timed.then(Instant::now)), ..self }
    }

    pub(crate) fn is_signalled(&self) -> bool {
        self.signal.as_ref().is_some_and(StopSignal::is_stopped)
    }
}
