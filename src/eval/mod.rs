//! Static evaluation and move policy: what a position is worth, and which moves look best.

mod evaluation;
pub mod features;
pub mod file;
pub mod linear;
pub mod network;
mod score;
mod scored_move;
mod threat_score;
mod weights;

pub use evaluation::{Evaluation, Spread};
pub use score::Score;
pub use scored_move::ScoredMove;
pub use threat_score::threat_score;
pub use weights::{Weights, WeightsError};

use crate::game::Point;
use crate::simd::Isa;
use crate::threats::{PointSet, Position};

/// A stored parameter of this size is 1.0.
pub const UNIT: i32 = 4096;
/// Move scores are logits, in this many parts: a move that scores this much more is e times as likely to be best.
pub const LOGIT: i32 = 64;

/// One thread's incremental state for some [`Weights`]. It follows one [`Position`] and is updated lazily, from the
/// position's own record of changes, so a move that is never evaluated costs nothing here.
pub enum Evaluator {
    Network(network::Inference),
    Linear(linear::LinearEvaluator),
}

impl Evaluator {
    /// The position must have no moves on top of its setup.
    pub fn new(weights: &Weights, isa: Isa, position: &Position) -> Evaluator {
        let mut evaluator = match weights {
            Weights::Network(network) => {
                Evaluator::Network(network::Inference::new(network.clone(), isa, position))
            }
            Weights::Linear(parameters) => {
                Evaluator::Linear(linear::LinearEvaluator::new(parameters.clone(), position))
            }
        };
        evaluator.reset(position);
        evaluator
    }

    /// Starts again from a position with no moves on top of its setup.
    pub fn reset(&mut self, position: &Position) {
        match self {
            Evaluator::Network(network) => network.reset(position),
            Evaluator::Linear(linear) => linear.reset(position),
        }
    }

    /// The static evaluation, for the side to move.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> Evaluation {
        match self {
            Evaluator::Network(network) => network.evaluate(position),
            Evaluator::Linear(linear) => Evaluation { value: linear.value(position), spread: Spread::USUAL },
        }
    }

    #[inline]
    pub fn value(&mut self, position: &Position) -> Score {
        self.evaluate(position).value
    }

    /// Replaces `moves` with these points, each scored by its policy logit plus its `bonus`.
    #[inline]
    pub fn rate(
        &mut self,
        position: &Position,
        points: &PointSet,
        bonus: impl Fn(Point) -> i32,
        moves: &mut Vec<ScoredMove>,
    ) {
        moves.clear();
        match self {
            Evaluator::Network(network) => network.rate(position, points, bonus, moves),
            Evaluator::Linear(linear) => moves.extend(
                points
                    .iter()
                    .map(|point| ScoredMove::new(point, linear.logit(position, point) + bonus(point))),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{game, point};

    /// The value of one position, and the score of one move in it.
    fn judgement(gzipped: &[u8], rule: Rule) -> (i32, i32) {
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(gzipped).read_to_end(&mut bytes).unwrap();
        let weights = Weights::from_bytes(&bytes).unwrap();
        let position = Position::new(&game(rule, "h8h9i7j6i9g7i8i10j8k8").setup());
        let (mut evaluator, mut moves) = (Evaluator::new(&weights, Isa::best(), &position), Vec::new());
        evaluator.rate(&position, &[point("g8")].into_iter().collect(), |_| 0, &mut moves);
        (evaluator.value(&position).units(), moves[0].score())
    }

    /// The numbers are those of the release that wrote each file.
    #[test]
    fn stored_networks_judge_as_they_always_did() {
        let first: &[u8] = include_bytes!("../../tests/fixtures/version-1.net.gz");
        let second: &[u8] = include_bytes!("../../tests/fixtures/version-2.net.gz");
        let judgements = |file| [Rule::Freestyle, Rule::Renju].map(|rule| judgement(file, rule));
        assert_eq!(judgements(first), [(39, 14), (47, 17)]);
        assert_eq!(judgements(second), [(386, 180), (290, 163)]);
    }
}
