//! Static judgement: what a position is worth, and which moves look best.

pub mod features;
pub mod file;
pub mod linear;
pub mod network;
mod rated;
mod score;
mod tensor;
mod threat_score;
mod weights;

pub use rated::Rated;
pub use score::Score;
pub use tensor::UNIT;
pub use threat_score::threat_score;
pub use weights::{Design, Kind, Weights};

use crate::game::Point;
use crate::simd::Isa;
use crate::threats::{PointSet, Position};

/// Move scores are logits, in this many parts: a move that scores this much more is e times as likely to be best.
pub const LOGIT: i32 = 64;

/// What positions are judged with.
#[derive(Clone)]
pub struct Model {
    pub weights: Weights,
    pub isa: Isa,
}

impl Model {
    pub fn shipped() -> Model {
        Model { weights: Weights::shipped(Kind::Network), isa: Isa::best() }
    }
}

/// Follows one [`Position`]. It catches up from the position's own journal when asked, so moves that are
/// never evaluated cost nothing here.
pub struct Evaluator(Method);

enum Method {
    Linear(linear::Inference),
    Network(network::Inference),
}

impl Evaluator {
    /// The position must have no moves on top of its setup.
    pub fn new(model: &Model, position: &Position) -> Evaluator {
        let mut evaluator = Evaluator(match &model.weights {
            Weights::Network(network) => {
                Method::Network(network::Inference::new(network.clone(), model.isa, position))
            }
            Weights::Linear(parameters) => {
                Method::Linear(linear::Inference::new(parameters.clone(), position))
            }
        });
        evaluator.reset(position);
        evaluator
    }

    /// Starts again from a position with no moves on top of its setup.
    pub fn reset(&mut self, position: &Position) {
        match &mut self.0 {
            Method::Linear(linear) => linear.reset(position),
            Method::Network(network) => network.reset(position),
        }
    }

    /// The worth of the position to the side to move.
    #[inline]
    pub fn value(&mut self, position: &Position) -> Score {
        match &mut self.0 {
            Method::Linear(linear) => linear.value(position),
            Method::Network(network) => network.value(position),
        }
    }

    /// Replaces `moves` with these points, each scored by how good it looks plus its `bonus`.
    #[inline]
    pub fn rate(
        &mut self,
        position: &Position,
        points: &PointSet,
        bonus: impl Fn(Point) -> i32,
        moves: &mut Vec<Rated>,
    ) {
        moves.clear();
        match &mut self.0 {
            Method::Linear(linear) => moves.extend(
                points.iter().map(|point| Rated::new(point, linear.logit(position, point) + bonus(point))),
            ),
            Method::Network(network) => network.rate(position, points, bonus, moves),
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
        let model = Model { weights: Weights::from_bytes(Kind::Network, &bytes).unwrap(), isa: Isa::best() };
        let position = Position::new(&game(rule, "h8h9i7j6i9g7i8i10j8k8").setup());
        let (mut evaluator, mut moves) = (Evaluator::new(&model, &position), Vec::new());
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
