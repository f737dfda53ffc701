//! What a game teaches about each of its positions.

use super::PlayedGame;
use crate::game::{Point, Setup};
use crate::threats::{PointSet, Position, Urgency, Vcf};

/// A game is visited this many times in an epoch, for a different set of positions each time, so that a batch
/// holds few from any one game. The number is odd, so that each visit has both colours to move.
pub const VISITS: usize = 7;
/// The share of the value target that is the game's result. The rest is the search's score: every position
/// of a game shares one result, so results alone are soon learned by heart.
const RESULT_SHARE: f32 = 0.2;

pub struct Sample {
    /// The expected result for the side to move.
    pub value: f32,
    pub played: Point,
    /// The moves that `played` was chosen from, or none if the choice teaches nothing.
    pub candidates: PointSet,
}

/// Replays the game, showing `learn` the positions of one visit. Those that the search settles without
/// asking the network are left out.
pub fn visit(
    game: &PlayedGame,
    number: usize,
    position: &mut Position,
    mut learn: impl FnMut(&Position, &Sample),
) {
    position.reset(&Setup::empty(game.rule, game.size).after(&game.opening));
    for (ply, &(played, score)) in game.moves.iter().enumerate() {
        if ply % VISITS == number
            && position.urgency() == Urgency::Free
            && Vcf::new(0, 60).find(position).is_none()
        {
            let result = f32::from(game.outcome.half_points(position.turn())) / 2.0;
            let candidates = position.defences().unwrap_or_else(|| position.nearby_points());
            let candidates = if candidates.contains(played) && !score.is_loss() {
                candidates
            } else {
                PointSet::default()
            };
            learn(
                position,
                &Sample {
                    value: score.chance() + (result - score.chance()) * RESULT_SHARE,
                    played,
                    candidates,
                },
            );
        }
        position.commit(played);
    }
}
