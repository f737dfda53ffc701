//! First guesses at the proof numbers of moves that have not been tried, from the network's value and policy.
//!
//! A move's doubt is how many logits the policy rates it below the best. The factors were fitted to the nodes
//! that won positions take to prove.

use super::numbers::{Edge, Numbers};
use crate::eval::{LOGIT, Rated, Score};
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

/// What each logit of doubt adds to the logarithms of a move's numbers: at first, and for good as its weights.
struct Distrust {
    at_first: Numbers,
    for_good: Numbers,
}

const OF_ATTACKS: Distrust = Distrust {
    at_first: Numbers { success: 0.5, failure: 0.0 },
    for_good: Numbers { success: 0.2, failure: -0.75 },
};
/// Once an unlikely defence has proved hard to beat, that counts in full.
const OF_DEFENCES: Distrust = Distrust {
    at_first: Numbers { success: 0.0, failure: -0.55 },
    for_good: Numbers { success: 0.65, failure: 0.0 },
};

/// How a position looks to the side to move.
pub struct Outlook {
    pub value: Score,
    pub is_attacker: bool,
}

impl Outlook {
    pub fn edges(&self, rated: &[Rated]) -> Vec<Edge> {
        let (best, numbers) = (rated.iter().max().map_or(0, |best| best.score()), self.numbers());
        let doubt = |rated: &Rated| ((best - rated.score()) as f32 / LOGIT as f32).min(MAX_DOUBT);
        rated.iter().map(|rated| self.edge(rated.point().into(), numbers, doubt(rated))).collect()
    }

    /// For the defender, after a quiet move.
    pub fn edges_with_pass(&self, rated: &[Rated]) -> Vec<Edge> {
        let mut edges = self.edges(rated);
        edges.push(self.edge(Move::Pass, self.numbers(), PASS_DOUBT));
        edges.iter_mut().for_each(|edge| edge.weights.failure *= QUIET_WORK);
        edges
    }

    fn numbers(&self) -> Numbers {
        let value = if self.is_attacker { self.value } else { -self.value };
        let logit = value.units() as f32 / Score::PER_LOGIT as f32;
        let numbers = Numbers {
            success: 1.0 + (PROOF_SLOPE * (EASY_WIN - logit)).exp(),
            failure: 1.0 + (DISPROOF_SLOPE * logit).exp(),
        };
        if self.is_attacker { numbers } else { numbers.for_opponent() }
    }

    fn edge(&self, made: Move, numbers: Numbers, doubt: f32) -> Edge {
        let Distrust { at_first, for_good } = if self.is_attacker { OF_ATTACKS } else { OF_DEFENCES };
        let scaled = |numbers: Numbers, rates: Numbers| Numbers {
            success: numbers.success * (rates.success * doubt).exp(),
            failure: numbers.failure * (rates.failure * doubt).exp(),
        };
        Edge::new(made, scaled(numbers, at_first), scaled(Numbers::ONE, for_good))
    }
}

/// What is added to the policy's rating of an attack. In a forced win most moves build on the one before, more so
/// than in the games that the policy learned from.
pub fn continuity(attack: Point, previous: Point) -> i32 {
    if attack.distance(previous) < 5 && attack.direction_to(previous).is_some() { 0 } else { -LOGIT }
}

/// Moves that the network is not asked about.
pub fn even(points: &PointSet) -> Vec<Edge> {
    points.iter().map(|point| Edge::new(point.into(), Numbers::ONE, Numbers::ONE)).collect()
}

/// The blocks of a four. Their numbers are within any limit, so they are played at once, and the position
/// after them is the one that is judged.
pub fn forced(points: &PointSet) -> Vec<Edge> {
    let numbers = Numbers { success: 0.0, failure: 0.0 };
    points.iter().map(|point| Edge::new(point.into(), numbers, Numbers::ONE)).collect()
}
