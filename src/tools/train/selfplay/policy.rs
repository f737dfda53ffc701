//! Moves drawn at random from the policy, with no search.

use fastrand::Rng;

use crate::engine::Engine;
use crate::eval::{Evaluator, LOGIT};
use crate::game::Point;
use crate::search::root_moves;
use crate::threats::Position;

/// A legal move other than the `excluded` ones. A higher temperature makes unlikely moves likelier.
pub fn sample_move(
    engine: &Engine,
    position: &mut Position,
    rng: &mut Rng,
    temperature: f32,
    excluded: &[Point],
) -> Option<Point> {
    let mut candidates = root_moves(position, &[]);
    candidates.retain(|point| !excluded.contains(&point) && position.is_legal(point));
    // The best of the scores with Gumbel noise added is a draw from their softmax.
    let mut moves = Vec::new();
    Evaluator::new(&engine.weights, engine.isa, position).rate(position, &candidates, |_| 0, &mut moves);
    let mut noise = || (-(-rng.f32().ln()).ln() * temperature * LOGIT as f32) as i32;
    moves.iter().max_by_key(|rated| rated.score().saturating_add(noise())).map(|rated| rated.point())
}
