//! VCF, victory by consecutive fours: every move threatens five, so the defender never gets a free move.

use super::defence::Urgency;
use super::pattern::{Force, Pattern};
use super::position::{MAX_PLY, Position};
use crate::game::{Direction, Point};

/// The steps that foul tests may take, for each node that the search is allowed. Real games stay far below.
const FOUL_STEPS_PER_NODE: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VcfWin {
    pub point: Point,
    /// Moves by both sides, up to and including the five.
    pub plies: usize,
}

/// One search with its limits. It may miss a win, but one that it reports is real.
pub struct Vcf {
    /// How many fours may be played that do not build on the four before. Without such a limit,
    /// unrelated fours permute without end.
    pub loose_fours: u32,
    pub node_limit: u64,
    /// Moves made so far.
    pub nodes: u64,
    /// The position's count of foul steps at which to give up.
    foul_step_limit: u64,
}

impl Vcf {
    pub const fn new(loose_fours: u32, node_limit: u64) -> Vcf {
        Vcf { loose_fours, node_limit, nodes: 0, foul_step_limit: 0 }
    }

    /// A win for the side to move.
    #[inline]
    pub fn find(&mut self, position: &mut Position) -> Option<VcfWin> {
        self.find_with(position, &mut |_, _| ())
    }

    /// As a win unwinds, `on_four` is told of each attacking move, with the position just before that move.
    #[inline]
    pub fn find_with(
        &mut self,
        position: &mut Position,
        on_four: &mut impl FnMut(&mut Position, Point),
    ) -> Option<VcfWin> {
        if !position.can_make(Force::Four, position.turn()) {
            return None;
        }
        let allowance = self.node_limit.saturating_mul(FOUL_STEPS_PER_NODE);
        self.foul_step_limit = position.foul_tests.steps.saturating_add(allowance);
        self.attack(position, None, self.loose_fours, on_four)
    }

    fn attack(
        &mut self,
        position: &mut Position,
        previous: Option<Point>,
        loose: u32,
        on_four: &mut impl FnMut(&mut Position, Point),
    ) -> Option<VcfWin> {
        let attacker = position.turn();
        let mut fours = *position.points_making(Force::Four, attacker);
        let forced = match position.urgency() {
            Urgency::Win { point, plies } => {
                on_four(position, point);
                return Some(VcfWin { point, plies });
            }
            Urgency::FacingFour => {
                fours = fours.intersection(&position.blocks());
                true
            }
            Urgency::Free => false,
        };
        if position.ply() + 4 > MAX_PLY {
            return None;
        }
        for point in &fours {
            let follows = forced || previous.is_none_or(|previous| builds_on(position, point, previous));
            let Some(loose) = loose.checked_sub(u32::from(!follows)) else { continue };
            if !(forced || leads_on(position, point, loose))
                || self.nodes >= self.node_limit
                || position.foul_tests.steps > self.foul_step_limit
                || !position.is_legal(point)
            {
                continue;
            }
            self.nodes += 1;
            position.play(point);
            let plies = self.defend(position, point, loose, on_four);
            position.undo();
            if let Some(plies) = plies {
                on_four(position, point);
                return Some(VcfWin { point, plies: plies + 1 });
            }
        }
        None
    }

    /// The length of the longest defence, if every block loses.
    fn defend(
        &mut self,
        position: &mut Position,
        four: Point,
        loose: u32,
        on_four: &mut impl FnMut(&mut Position, Point),
    ) -> Option<usize> {
        let mut longest = 2;
        for block in &position.blocks() {
            self.nodes += 1;
            position.play(block);
            let win = self.attack(position, Some(four), loose, on_four);
            position.undo();
            longest = longest.max(win?.plies + 1);
        }
        Some(longest)
    }
}

/// Whether the four on `point` lies on one line with the attacker's previous stone.
#[inline]
fn builds_on(position: &Position, point: Point, previous: Point) -> bool {
    point.distance(previous) < 5
        && point
            .direction_to(previous)
            .is_some_and(|line| position.pattern(point, line, position.turn()) >= Pattern::SimpleFour)
}

/// A four is worth playing only if it also prepares another on a second line, or, for white in renju, if its
/// block may be forbidden. With no loose fours left, the four that it prepares must have a follow-up too.
#[inline]
fn leads_on(position: &Position, point: Point, loose: u32) -> bool {
    let attacker = position.turn();
    let (threats, may_trap) =
        (position.pattern_counts(point, attacker), position.rule().has_fouls(!attacker));
    if loose > 0 {
        return may_trap || threats.at_least(Pattern::ClosedTwo) > 1;
    }
    let prepares = threats.at_least(Pattern::ClosedThree) > 1;
    if may_trap {
        return prepares
            || any_gap(position, point, Pattern::SimpleFour, |gap| position.may_be_foul(gap, !attacker));
    }
    let is_crossing = |gap| position.pattern_counts(gap, attacker).at_least(Pattern::ClosedThree) > 1;
    prepares
        && (threats.at_least(Pattern::OpenThree) > 1
            || any_gap(position, point, Pattern::ClosedThree, is_crossing))
}

/// Whether an empty point passes the test, on a line where the mover would make this pattern at `point`.
#[inline]
fn any_gap(position: &Position, point: Point, pattern: Pattern, test: impl Fn(Point) -> bool) -> bool {
    Direction::ALL.into_iter().any(|line| {
        position.pattern(point, line, position.turn()) == pattern && position.gaps(point, line).any(&test)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{game, point, random_game, setup};
    use crate::game::{Color, Rule, Size};

    #[test]
    fn a_four_that_also_makes_an_open_three_wins_in_five() {
        let (plain, marked) =
            setup(Rule::Standard, Color::Black, "....... / ....... / OXXX?.. / ....X.. / ....X..");
        assert_eq!(
            Vcf::new(0, 100).find(&mut Position::new(&plain)),
            Some(VcfWin { point: marked[0], plies: 5 })
        );
    }

    #[test]
    fn without_loose_fours_it_finds_most_wins_in_under_half_the_nodes() {
        let mut rng = fastrand::Rng::with_seed(21);
        for rule in Rule::ALL {
            let (mut wins, mut nodes) = ([0; 2], [0; 2]);
            for game in 0..1500 {
                let played = random_game(&mut rng, rule, Size::new(11, 11).unwrap(), 34 + game % 2);
                let mut position = Position::new(&played.setup());
                if played.outcome().is_some() || position.urgency() != Urgency::Free {
                    continue;
                }
                for loose in 0..2 {
                    let mut vcf = Vcf::new(loose as u32, 2000);
                    wins[loose] += usize::from(vcf.find(&mut position).is_some());
                    nodes[loose] += vcf.nodes;
                }
            }
            assert!(
                wins[0] > 20 && wins[0] * 4 > wins[1] * 3 && nodes[0] * 2 < nodes[1],
                "{rule}: {wins:?} {nodes:?}"
            );
        }
    }

    #[test]
    fn it_does_not_win_if_the_block_makes_a_four() {
        let drawing = "....... / ....... / OXXX.?. / ....XO. / ....XO. / .....O.";
        let (plain, _) = setup(Rule::Standard, Color::Black, drawing);
        assert_eq!(Vcf::new(2, 100).find(&mut Position::new(&plain)), None);
    }

    #[test]
    fn white_wins_in_renju_with_a_four_whose_block_is_forbidden() {
        let plain = game(Rule::Renju, "f8i9g8j10h6k11h7a1m13").setup();
        let mut position = Position::new(&plain);
        position.play(point("l12"));
        assert!(position.blocks().is_empty());
        let plain = game(Rule::Renju, "f8j10g8k11h6l12h7a1m13").setup();
        assert_eq!(
            Vcf::new(0, 100).find(&mut Position::new(&plain)),
            Some(VcfWin { point: point("i9"), plies: 3 })
        );
    }
}
