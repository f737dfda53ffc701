//! Heuristic initialisation, as in df-pn+: the proof numbers of untried moves, from the network's value and policy.
//!
//! A move's doubt is how many logits the policy rates it below the best. The factors were fitted to the nodes
//! that won positions take to prove.

use super::proof_numbers::{Edge, ProofNumbers};
use crate::eval::{LOGIT, Score, ScoredMove};
use crate::game::{Move, Point};
use crate::threats::PointSet;

/// A proof is no work at all where the attacker's value is this many logits.
const EASY_WIN: f32 = 8.0;
/// How much the logarithm of the work to prove, or to disprove, changes with each logit of value.
const PROOF_SLOPE: f32 = 0.7;
const DISPROOF_SLOPE: f32 = 0.6;
/// No move is doubted more than this, so that a sacrifice which the policy would never play still gets its turn.
const MAX_DOUBT: f32 = 6.0;
const PASS_DOUBT: f32 = 1.5;
/// A quiet move leaves this many times more work than its few likely defences suggest.
const QUIET_WORK: f32 = 8.0;

/// What each logit of doubt adds to the logarithms of a move's initial numbers, and of its lasting weights.
struct Distrust {
    at_first: ProofNumbers,
    for_good: ProofNumbers,
}

const OF_ATTACKS: Distrust = Distrust {
    at_first: ProofNumbers { phi: 0.5, delta: 0.0 },
    for_good: ProofNumbers { phi: 0.2, delta: -0.75 },
};
/// Once an unlikely defence has proved hard to beat, that counts in full.
const OF_DEFENCES: Distrust = Distrust {
    at_first: ProofNumbers { phi: 0.0, delta: -0.55 },
    for_good: ProofNumbers { phi: 0.65, delta: 0.0 },
};

/// How a position looks to the side to move.
pub struct Prospects {
    pub value: Score,
    pub is_attacker: bool,
}

impl Prospects {
    pub fn edges(&self, rated: &[ScoredMove]) -> Vec<Edge> {
        let (best, numbers) = (rated.iter().max().map_or(0, |best| best.score()), self.numbers());
        let doubt = |rated: &ScoredMove| ((best - rated.score()) as f32 / LOGIT as f32).min(MAX_DOUBT);
        rated.iter().map(|rated| self.edge(rated.point().into(), numbers, doubt(rated))).collect()
    }

    /// For the defender, after a quiet move.
    pub fn edges_with_pass(&self, rated: &[ScoredMove]) -> Vec<Edge> {
        let mut edges = self.edges(rated);
        edges.push(self.edge(Move::Pass, self.numbers(), PASS_DOUBT));
        edges.iter_mut().for_each(|edge| edge.weights.delta *= QUIET_WORK);
        edges
    }

    fn numbers(&self) -> ProofNumbers {
        let value = if self.is_attacker { self.value } else { -self.value };
        let logit = value.units() as f32 / Score::PER_LOGIT as f32;
        let numbers = ProofNumbers {
            phi: 1.0 + exp(PROOF_SLOPE * (EASY_WIN - logit)),
            delta: 1.0 + exp(DISPROOF_SLOPE * logit),
        };
        if self.is_attacker { numbers } else { numbers.for_opponent() }
    }

    fn edge(&self, made: Move, numbers: ProofNumbers, doubt: f32) -> Edge {
        let Distrust { at_first, for_good } = if self.is_attacker { OF_ATTACKS } else { OF_DEFENCES };
        let scaled = |numbers: ProofNumbers, rates: ProofNumbers| ProofNumbers {
            phi: numbers.phi * exp(rates.phi * doubt),
            delta: numbers.delta * exp(rates.delta * doubt),
        };
        Edge::new(made, scaled(numbers, at_first), scaled(ProofNumbers::ONE, for_good))
    }
}

/// Systems differ in the last bit of their `exp`. Rounding a wider one hides that, so that all count the same nodes.
fn exp(power: f32) -> f32 {
    f64::from(power).exp() as f32
}

/// What is added to the policy's rating of an attack. In a forced win most moves build on the one before, more so
/// than in the games that the policy learned from.
pub fn continuity(attack: Point, previous: Point) -> i32 {
    if attack.distance(previous) < 5 && attack.direction_to(previous).is_some() { 0 } else { -LOGIT }
}

/// Moves that the network is not asked about.
pub fn even(points: &PointSet) -> Vec<Edge> {
    points.iter().map(|point| Edge::new(point.into(), ProofNumbers::ONE, ProofNumbers::ONE)).collect()
}

/// The blocks of a four. Their numbers are within any limit, so they are played at once, and the position
/// after them is the one that is judged.
pub fn forced(points: &PointSet) -> Vec<Edge> {
    let numbers = ProofNumbers { phi: 0.0, delta: 0.0 };
    points.iter().map(|point| Edge::new(point.into(), numbers, ProofNumbers::ONE)).collect()
}
