//! What a game teaches about each of its positions.

use super::games::{Label, PlayedGame};
use crate::eval::Score;
use crate::game::{Point, Setup};
use crate::threats::{PointSet, Position, Urgency, Vcf};

/// A game is visited this many times in an epoch, for a different set of positions each time, so that a batch
/// holds few from any one game. The number is odd, so that each visit has both colours to move.
pub const VISITS: usize = 7;
/// The share of a value target that comes from the next position's. Later searches saw further, but the game's
/// result alone is noisy, and soon learned by heart.
const HINDSIGHT: f32 = 0.95;
const NEAR_HINDSIGHT: f32 = 0.7;
/// The logit that stands for a proof.
const CERTAIN: f32 = 8.0;

pub struct Sample {
    /// The expected result for the side to move.
    pub value: f32,
    /// The same as the next few searches saw it.
    pub near_value: f32,
    /// The score of its own search, as a logit.
    pub searched: f32,
    pub best: Point,
    /// The moves that `best` was chosen from, or none if the choice teaches nothing.
    pub candidates: PointSet,
}

impl Sample {
    /// How much the policy's loss counts beside the value's. A search needs the one move that wins, whereas the
    /// moves of a lost position are much alike, and the best of them is mostly noise.
    pub fn policy_weight(&self) -> f32 {
        0.05 + 0.4 * self.value
    }
}

/// Whether the side to move wins by so short a run of fours that the search will not ask the network. The effort is
/// apart from the search's own, so that tuning that does not change what a shard teaches.
pub fn wins_by_fours(position: &mut Position) -> bool {
    matches!(position.urgency(), Urgency::Win { .. }) || Vcf::new(0, 60).find(position).is_some()
}

/// Replays the game, showing `learn` the positions of one visit. Those that the search settles without
/// asking the network are left out.
pub fn visit(
    game: &PlayedGame,
    number: usize,
    position: &mut Position,
    mut learn: impl FnMut(&Position, &Sample),
) {
    position.reset(&Setup::new(game.rule, game.size).after(&game.opening));
    let targets = value_targets(game, HINDSIGHT).into_iter().zip(value_targets(game, NEAR_HINDSIGHT));
    for (place, (turn, (value, near_value))) in game.turns.iter().zip(targets).enumerate() {
        if place % VISITS == number
            && let Some(Label { best, score }) = turn.label
            && position.urgency() == Urgency::Free
            && !wins_by_fours(position)
        {
            let candidates = position.defences().unwrap_or_else(|| position.nearby_points());
            let is_lost = !score.is_estimate() && score.units() < 0;
            let candidates =
                if candidates.contains(best) && !is_lost { candidates } else { PointSet::default() };
            let searched = (score.units() as f32 / Score::PER_LOGIT as f32).clamp(-CERTAIN, CERTAIN);
            learn(position, &Sample { value, near_value, searched, best, candidates });
        }
        position.commit(turn.played);
    }
}

/// For each turn, the TD(λ) return: a fading average of its own score and the later ones, which ends in the result. What follows an
/// exploring move says nothing about the position before it.
fn value_targets(game: &PlayedGame, hindsight: f32) -> Vec<f32> {
    let mut targets = vec![0.0; game.turns.len()];
    let mut target = game.result(game.turns.len());
    for (turn, kept) in game.turns.iter().zip(&mut targets).rev() {
        target = 1.0 - target;
        if let Some(Label { score, .. }) = turn.label {
            let hindsight = if turn.explores() || !score.is_estimate() { 0.0 } else { hindsight };
            target = score.chance() + (target - score.chance()) * hindsight;
        }
        *kept = target;
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::point;
    use crate::game::{Color, Outcome, Rule, Size};
    use crate::tools::train::games::Turn;

    #[test]
    fn the_result_fades_backwards_through_forced_moves_and_stops_at_an_exploring_one() {
        let level = |name| Turn::searched(point(name), Score::DRAW);
        let (exploring, forced) =
            (Turn { played: point("a1"), ..level("b1") }, Turn { label: None, ..level("d1") });
        let game = PlayedGame {
            number: 0,
            rule: Rule::Freestyle,
            size: Size::STANDARD,
            outcome: Outcome::Win(Color::White),
            opening: vec![point("h8")],
            turns: vec![level("f1"), exploring, level("c1"), forced, level("e1")],
        };
        let lead = HINDSIGHT / 2.0;
        let (found, expected) =
            (value_targets(&game, HINDSIGHT), [0.5, 0.5, 0.5 + lead * HINDSIGHT, 0.5 - lead, 0.5 + lead]);
        assert!(
            expected.iter().enumerate().all(|(turn, target)| (found[turn] - target).abs() < 1e-6),
            "{found:?}"
        );
    }
}
