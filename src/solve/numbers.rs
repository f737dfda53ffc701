//! Proof numbers: estimates of the work that is left, which decide where the search goes next.

use crate::game::Move;

/// Keeps rounding from handing a move a limit that it has reached already.
const SLACK: f32 = 1.01;
/// The search stays with a move until it looks this many times harder than the next best, which saves
/// switching back and forth between the two.
const PATIENCE: f32 = 1.6;

/// Roughly how much work it would take to show that the side to move gets its way, and that it does not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Numbers {
    pub success: f32,
    pub failure: f32,
}

impl Numbers {
    pub const ONE: Numbers = Numbers { success: 1.0, failure: 1.0 };
    pub const UNLIMITED: Numbers = Numbers { success: f32::INFINITY, failure: f32::INFINITY };

    pub fn for_opponent(self) -> Numbers {
        Numbers { success: self.failure, failure: self.success }
    }
}

/// A move whose result is still open.
pub struct Edge {
    pub made: Move,
    /// For the side that makes the move.
    pub numbers: Numbers,
    /// What the numbers are multiplied by. A move that the policy doubts is tried late, and adds little to the
    /// work of refuting them all.
    pub weights: Numbers,
    /// How many of the node's beaten defences have had their proofs tried on this one.
    pub imitated: u16,
}

impl Edge {
    pub fn new(made: Move, numbers: Numbers, weights: Numbers) -> Edge {
        Edge { made, numbers, weights, imitated: 0 }
    }

    /// Long lines multiply many weights, which must not reach zero or infinity.
    fn weighed(&self) -> Numbers {
        let weigh = |number: f32, weight: f32| (number * weight).clamp(1e-25, 1e25);
        Numbers {
            success: weigh(self.numbers.success, self.weights.success),
            failure: weigh(self.numbers.failure, self.weights.failure),
        }
    }
}

/// The most promising of a node's moves.
pub struct Choice {
    pub place: usize,
    /// The whole node's.
    pub numbers: Numbers,
    runner_up: f32,
}

impl Choice {
    /// One good move is enough, but the mover fails only if all of them do.
    pub fn among(edges: &[Edge]) -> Choice {
        let (mut place, mut success, mut runner_up, mut failure) = (0, f32::INFINITY, f32::INFINITY, 0.0);
        for (at, weighed) in edges.iter().map(Edge::weighed).enumerate() {
            runner_up = runner_up.min(weighed.success.max(success));
            if weighed.success < success {
                (place, success) = (at, weighed.success);
            }
            failure += weighed.failure;
        }
        Choice { place, numbers: Numbers { success, failure }, runner_up }
    }

    pub fn is_within(&self, limits: Numbers) -> bool {
        self.numbers.success < limits.success && self.numbers.failure < limits.failure
    }

    /// How far the chosen move's numbers may grow before the choice is made again.
    pub fn limits(&self, edge: &Edge, limits: Numbers) -> Numbers {
        let stay = limits.success.min(self.runner_up * PATIENCE);
        let room = limits.failure - self.numbers.failure + edge.weighed().failure;
        Numbers { success: stay * SLACK / edge.weights.success, failure: room * SLACK / edge.weights.failure }
    }
}
