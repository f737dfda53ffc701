//! Proof numbers: estimates of the work that is left, which decide where the search goes next.

use crate::game::Move;

/// Keeps rounding from handing a move a limit that it has reached already.
const SLACK: f32 = 1.01;
/// The 1+ε trick: the search stays with a move until it looks this many times harder than the next best, which saves
/// switching back and forth between the two.
const PATIENCE: f32 = 1.6;

/// Df-pn's φ and δ: roughly the work to show that the side to move gets its way, and to show that it does not. For the
/// attacker they are the proof and the disproof number, and for the defender the reverse.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ProofNumbers {
    pub phi: f32,
    pub delta: f32,
}

impl ProofNumbers {
    pub const ONE: ProofNumbers = ProofNumbers { phi: 1.0, delta: 1.0 };
    pub const UNLIMITED: ProofNumbers = ProofNumbers { phi: f32::INFINITY, delta: f32::INFINITY };

    pub fn for_opponent(self) -> ProofNumbers {
        ProofNumbers { phi: self.delta, delta: self.phi }
    }
}

/// A move whose result is still open.
pub struct Edge {
    pub made: Move,
    /// For the side that makes the move.
    pub numbers: ProofNumbers,
    /// What the numbers are multiplied by. A move that the policy doubts is tried late, and adds little to the
    /// work of refuting them all.
    pub weights: ProofNumbers,
    /// How many of the node's beaten defences have had their proofs tried on this one.
    pub simulated: u16,
}

impl Edge {
    pub fn new(made: Move, numbers: ProofNumbers, weights: ProofNumbers) -> Edge {
        Edge { made, numbers, weights, simulated: 0 }
    }

    /// Long lines multiply many weights, which must not reach zero or infinity.
    fn weighed(&self) -> ProofNumbers {
        let weigh = |number: f32, weight: f32| (number * weight).clamp(1e-25, 1e25);
        ProofNumbers {
            phi: weigh(self.numbers.phi, self.weights.phi),
            delta: weigh(self.numbers.delta, self.weights.delta),
        }
    }
}

/// The most promising of a node's moves.
pub struct Choice {
    pub place: usize,
    /// The whole node's.
    pub numbers: ProofNumbers,
    runner_up: f32,
}

impl Choice {
    /// One good move is enough, but the mover fails only if all of them do.
    pub fn among(edges: &[Edge]) -> Choice {
        let (mut place, mut phi, mut runner_up, mut delta) = (0, f32::INFINITY, f32::INFINITY, 0.0);
        for (at, weighed) in edges.iter().map(Edge::weighed).enumerate() {
            runner_up = runner_up.min(weighed.phi.max(phi));
            if weighed.phi < phi {
                (place, phi) = (at, weighed.phi);
            }
            delta += weighed.delta;
        }
        Choice { place, numbers: ProofNumbers { phi, delta }, runner_up }
    }

    pub fn is_within(&self, limits: ProofNumbers) -> bool {
        self.numbers.phi < limits.phi && self.numbers.delta < limits.delta
    }

    /// How far the chosen move's numbers may grow before the choice is made again.
    pub fn limits(&self, edge: &Edge, limits: ProofNumbers) -> ProofNumbers {
        let stay = limits.phi.min(self.runner_up * PATIENCE);
        let room = limits.delta - self.numbers.delta + edge.weighed().delta;
        ProofNumbers { phi: stay * SLACK / edge.weights.phi, delta: room * SLACK / edge.weights.delta }
    }
}
