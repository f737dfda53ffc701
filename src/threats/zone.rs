//! The relevance zone of a threatened VCF: the moves that could stop it.
//!
//! Let the defender pass and find the attacker's win. An extra defending stone can upset that line only by
//! standing in its way, or by giving the defender a four at some point of it. Every other move loses.

use super::pattern::{Force, Pattern};
use super::point_set::PointSet;
use super::position::{MAX_PLY, Position};
use super::vcf::{Vcf, VcfWin};
use crate::game::{Direction, Point};

/// The VCF that the opponent threatens, and every move that might stop it, fouls included. The side to move must
/// have no four to answer.
pub fn threat_zone(vcf: &mut Vcf, position: &mut Position) -> Option<(VcfWin, PointSet)> {
    if position.ply() == MAX_PLY {
        return None;
    }
    let (empty, mut zone) = (*position.empty_points(), PointSet::default());
    position.pass();
    let win =
        vcf.find_with(position, &mut |position, four| zone |= &zone_of(position, four).unwrap_or(empty));
    position.undo();
    Some((win?, zone.intersection(&empty)))
}

/// The zone of one four, unless it rests on a foul. A stone anywhere can change what is forbidden, so such a four
/// rules nothing out.
fn zone_of(position: &mut Position, four: Point) -> Option<PointSet> {
    let (attacker, is_winning) = (position.turn(), position.makes(Force::WinningFour, four));
    let mut zone =
        position.spoilers(four, if is_winning { Force::WinningFour } else { Force::Four }, attacker);
    zone |= position.points_making(Force::Four, !attacker);
    let mut rests_on_fouls = position.may_be_foul(four, attacker);
    if position.rule().is_caro() {
        // A stone that leaves the four standing may still give it one more answer.
        let is_four = |&line: &Direction| position.pattern(four, line, attacker) >= Pattern::SimpleFour;
        let lines = Direction::ALL.into_iter().filter(is_four);
        zone.extend(lines.flat_map(|line| position.size().around(four, line, 5)));
    } else if position.rule().has_fouls(!attacker) && !is_winning {
        position.play(four);
        rests_on_fouls |= position.blocks().is_empty();
        position.undo();
    }
    (!rests_on_fouls).then_some(zone)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::random_game;
    use crate::game::{Rule, Size};
    use crate::threats::Urgency;

    /// Tries every order of every four.
    fn wins_by_fours(position: &mut Position, plies: usize) -> bool {
        if let Urgency::Win { plies: needed, .. } = position.urgency() {
            return needed <= plies;
        }
        let attacker = position.turn();
        plies >= 3
            && position.points_making(Force::Four, attacker).clone().iter().any(|four| {
                position.is_legal(four) && {
                    position.play(four);
                    let wins = !position.can_make(Force::Five, !attacker)
                        && position.blocks().iter().all(|block| {
                            position.play(block);
                            let wins = wins_by_fours(position, plies - 2);
                            position.undo();
                            wins
                        });
                    position.undo();
                    wins
                }
            })
    }

    #[test]
    fn every_move_outside_the_zone_loses_to_fours() {
        let mut rng = fastrand::Rng::with_seed(4);
        for rule in Rule::ALL {
            let mut zones = 0;
            for _ in 0..2500 {
                let length = rng.usize(14..50);
                let plain = random_game(&mut rng, rule, Size::new(11, 11).unwrap(), length).setup();
                let mut position = Position::new(&plain);
                if position.urgency() != Urgency::Free || position.can_make(Force::WinningFour, !plain.turn) {
                    continue;
                }
                let Some((win, zone)) = threat_zone(&mut Vcf::new(1, 500), &mut position) else { continue };
                zones += 1;
                for point in &position.empty_points().without(&zone) {
                    position.play(point);
                    assert!(wins_by_fours(&mut position, win.plies), "{point} defends {plain:?}");
                    position.undo();
                }
            }
            assert!(zones > 50, "{rule}: only {zones} positions had a threat");
        }
    }
}
