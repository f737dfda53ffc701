//! Static judgement: what a position is worth, and which moves look best.

mod linear;
pub mod network;
mod score;

use std::sync::Arc;

use linear::Linear;
pub use linear::threat_score;
use network::{Inference, Network};
pub use score::Score;

use crate::game::Point;
use crate::simd::Isa;
use crate::threats::Position;

/// Move scores are logits, in this many parts: a move that scores this much more is e times as likely to be best.
pub const LOGIT: i32 = 64;

/// A move with its score, ordered by score and then by point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rated(i32);

impl Rated {
    #[inline]
    pub fn new(point: Point, score: i32) -> Rated {
        Rated(score * Point::INDICES as i32 + point.index() as i32)
    }

    #[inline]
    pub fn add(&mut self, score: i32) {
        self.0 += score * Point::INDICES as i32;
    }

    #[inline]
    pub fn point(self) -> Point {
        Point::from_index(self.0.rem_euclid(Point::INDICES as i32) as usize)
    }

    #[inline]
    pub fn score(self) -> i32 {
        self.0.div_euclid(Point::INDICES as i32)
    }
}

/// What positions are judged with.
#[derive(Clone)]
pub struct Model {
    /// Without one, the linear threat scores are used. They play the games that a first network learns from.
    pub network: Option<Arc<Network>>,
    pub isa: Isa,
}

impl Model {
    pub fn shipped() -> Model {
        Model { network: Some(Network::shipped()), isa: Isa::best() }
    }
}

/// Follows one [`Position`]. It catches up from the position's own journal when asked, so moves that are
/// never evaluated cost nothing here.
pub struct Evaluator(Method);

enum Method {
    Linear(Linear),
    Network(Inference),
}

impl Evaluator {
    /// The position must have no moves on top of its setup.
    pub fn new(model: &Model, position: &Position) -> Evaluator {
        let mut evaluator = Evaluator(match &model.network {
            Some(network) => Method::Network(Inference::new(network.clone(), model.isa, position)),
            None => Method::Linear(Linear::default()),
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

    /// Adds to each move's score how good it looks.
    #[inline]
    pub fn rate(&mut self, position: &Position, moves: &mut [Rated]) {
        match &mut self.0 {
            Method::Linear(_) => linear::rate(position, moves),
            Method::Network(network) => network.rate(position, moves),
        }
    }
}
