//! What one searching thread owns.

use std::collections::VecDeque;

use super::abdada::DeferredMove;
use super::correction_history::CorrectionHistory;
use super::move_history::MoveHistory;
use super::move_picker::MovePicker;
use super::params::MAX_LINE;
use crate::eval::{Evaluator, Score, Weights};
use crate::game::{Point, Setup};
use crate::prover::KeptProof;
use crate::simd::Isa;
use crate::threats::Position;

/// What the search stack remembers about each ply of the current line.
pub(super) struct StackEntry {
    /// The static evaluation, if the node got as far as needing one.
    pub eval: Option<Score>,
    /// The mover's history [`bucket`](super::move_history::bucket), wherever there is an evaluation.
    pub bucket: usize,
    /// The last two moves that caused a cutoff here, the latest first.
    pub killers: [Option<Point>; 2],
    pub moves: MovePicker,
    pub deferred: VecDeque<DeferredMove>,
    pub pv: Vec<Point>,
}

/// A thread's memory, allocated once and used for search after search.
pub struct Worker {
    pub position: Position,
    pub evaluator: Evaluator,
    pub(super) stack: Vec<StackEntry>,
    pub(super) history: Box<MoveHistory>,
    pub(super) corrections: Box<CorrectionHistory>,
    pub(super) kept_proof: Option<KeptProof>,
}

impl Worker {
    pub fn new(setup: &Setup, weights: &Weights, isa: Isa) -> Worker {
        let position = Position::new(setup);
        let entry = |_| StackEntry {
            eval: None,
            bucket: 0,
            killers: [None; 2],
            moves: MovePicker::new(isa),
            deferred: VecDeque::new(),
            pv: Vec::with_capacity(MAX_LINE + 2),
        };
        Worker {
            evaluator: Evaluator::new(weights, isa, &position),
            position,
            stack: (0..MAX_LINE + 2).map(entry).collect(),
            history: Box::new(MoveHistory::new()),
            corrections: Box::new(CorrectionHistory::new()),
            kept_proof: None,
        }
    }

    /// Takes up another position. The histories are kept, since most of them still hold a move later.
    pub fn reset(&mut self, setup: &Setup) {
        self.position.reset(setup);
        self.evaluator.reset(&self.position);
        for entry in &mut self.stack {
            entry.killers = [None; 2];
        }
    }

    /// Forgets what earlier searches have left.
    pub fn clear(&mut self) {
        self.kept_proof = None;
        *self.history = MoveHistory::new();
        *self.corrections = CorrectionHistory::new();
    }
}
