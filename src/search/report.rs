//! What a search has found.

use std::time::Duration;

use crate::eval::Score;
use crate::game::Point;

/// A first move, its score, and the play that the engine expects to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(crate) score: Score,
    pub(crate) moves: Vec<Point>,
}

impl Line {
    /// The move that the line is about.
    pub fn first_move(&self) -> Point {
        self.moves[0]
    }

    /// The first move and the moves expected after it, of alternating colours. Never empty.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// What the first move is worth to the side that plays it.
    pub fn score(&self) -> Score {
        self.score
    }
}

/// The state of a search after one depth, or at its end.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) depth: u32,
    pub(crate) seldepth: usize,
    pub(crate) nodes: u64,
    /// How often the main thread looked in the table, and how often it found its position there.
    pub(crate) probes: u64,
    pub(crate) hits: u64,
    pub(crate) elapsed: Duration,
    pub(crate) lines: Vec<Line>,
    /// First moves that are proven to lose.
    pub(crate) losing: Vec<Point>,
    /// No other move may replace the best one, which may be the next of a kept proof.
    pub(crate) is_settled: bool,
}

impl Report {
    /// For a move that was chosen by other means. Its depth is 0, and its score means nothing.
    pub(crate) fn without_search(point: Point) -> Report {
        let lines = vec![Line { score: Score::DRAW, moves: vec![point] }];
        Report {
            depth: 0,
            seldepth: 0,
            nodes: 0,
            probes: 0,
            hits: 0,
            elapsed: Duration::ZERO,
            lines,
            losing: Vec::new(),
            is_settled: false,
        }
    }

    /// The move that the engine would play.
    pub fn best_move(&self) -> Point {
        self.lines[0].first_move()
    }

    /// What the position is worth to the side to move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The lines, best first, each with another first move. There is at least one, and there are fewer than
    /// were asked for where a threat leaves few moves that do not lose at once.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The last depth completed. Forcing lines are searched much deeper than this, and dull ones less deep.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The selective depth: the length of the longest line searched.
    pub fn seldepth(&self) -> usize {
        self.seldepth
    }

    /// The share of its looks into the transposition table in which the main thread found its position.
    pub fn table_hit_rate(&self) -> f64 {
        self.hits as f64 / self.probes.max(1) as f64
    }

    /// How many moves the search has made on its board, in all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub(crate) fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}
