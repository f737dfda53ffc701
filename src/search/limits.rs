//! What a caller tells a search, and what it hears back.

use std::time::Duration;

use super::Budget;
use crate::eval::Score;
use crate::game::Point;

/// The search ends at the first limit reached. With none it runs until its [`Monitor`] stops it.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Budget>,
    /// How many lines to rate exactly besides the best.
    pub extra_lines: usize,
    /// Points not to play, unless nothing else is left.
    pub blocked: Vec<Point>,
    /// The score matters as much as the move, so a forced reply is searched like any other.
    pub wants_score: bool,
}

impl Limits {
    /// For rating a position repeatably.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), wants_score: true, ..Limits::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Point>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub depth: u32,
    /// The length of the longest line searched.
    pub height: usize,
    /// Moves made on the board.
    pub nodes: u64,
    pub elapsed: Duration,
    /// Best first, and never empty.
    pub lines: Vec<Variation>,
    /// First moves that are proven to lose.
    pub losing: Vec<Point>,
}

impl Report {
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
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
