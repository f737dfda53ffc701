//! The fast test for renju's forbidden points. The patterns settle all but double threes.
//!
//! A three counts only if its open four is not itself a foul, so the test is recursive, and on a contrived
//! board it branches without end. It is therefore given a fixed number of steps.

use super::pattern::{Force, Pattern};
use super::position::{MAX_PLY, Position};
use crate::game::{Color, Direction, Point};

/// How many stones one test may imagine. Positions from games need less than a dozen.
const MAX_STEPS: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    Legal,
    Foul,
    /// The test ran out of steps.
    Unsettled,
}

impl Position {
    /// Whether the side to move may surely play on this empty point.
    #[inline]
    pub fn is_legal(&mut self, point: Point) -> bool {
        self.legality(point) == Legality::Legal
    }

    #[inline]
    pub fn legality(&mut self, point: Point) -> Legality {
        if !self.may_be_foul(point, self.turn()) {
            return Legality::Legal;
        }
        let mut steps_left = MAX_STEPS;
        let is_forbidden = self.is_forbidden(point, &mut steps_left);
        self.foul_tests.steps += u64::from(MAX_STEPS - steps_left);
        self.foul_tests.unsettled += u64::from(is_forbidden.is_none());
        is_forbidden.map_or(Legality::Unsettled, |is| if is { Legality::Foul } else { Legality::Legal })
    }

    /// Whether the point is a foul for `color`, or could become one through a stone that is not on its lines.
    #[inline]
    pub fn may_be_foul(&self, point: Point, color: Color) -> bool {
        self.rule().has_fouls(color) && {
            let threats = self.pattern_counts(point, color);
            threats.is_plain_foul() || threats.looks_like_double_three()
        }
    }

    /// Returns `None` if the steps, or the room for more moves, run out.
    fn is_forbidden(&mut self, point: Point, steps_left: &mut u32) -> Option<bool> {
        debug_assert_eq!(self.turn(), Color::Black);
        let threats = self.pattern_counts(point, Color::Black);
        if threats.is_plain_foul() || !threats.looks_like_double_three() {
            return Some(threats.is_plain_foul());
        }
        *steps_left = steps_left.checked_sub(1).filter(|_| self.ply() + 2 <= MAX_PLY)?;
        let threes = Direction::ALL.map(|line| self.pattern(point, line, Color::Black) == Pattern::OpenThree);
        self.play(point);
        self.pass();
        let ends = Direction::ALL
            .map(|line| if threes[line as usize] { self.open_four_points(point, line) } else { [None; 2] });
        let is_forbidden = self.has_two_real_threes(ends, steps_left);
        self.undo();
        self.undo();
        is_forbidden
    }

    /// The open four must hold `stone`, so it is made on the first empty point either side of its run.
    fn open_four_points(&self, stone: Point, line: Direction) -> [Option<Point>; 2] {
        [-1, 1].map(|sign| {
            let mut beyond = (1..4).filter_map(|steps| self.size().step(stone, line, sign * steps));
            beyond.find(|&point| self.is_empty(point)).filter(|&end| {
                self.pattern(end, line, Color::Black) == Pattern::StraightFour
                    && !self.points_making(Force::Five, Color::Black).contains(end)
            })
        })
    }

    /// A three is real if one of its `ends` is legal. The ends that need no further test are counted first,
    /// and the others only as long as they can change the answer.
    fn has_two_real_threes(&mut self, ends: [[Option<Point>; 2]; 4], steps_left: &mut u32) -> Option<bool> {
        let (mut real, mut possible, mut doubtful) = (0, 0, [[None; 2]; 4]);
        for (ends, doubtful) in ends.into_iter().zip(&mut doubtful) {
            if ends.into_iter().flatten().any(|end| !self.may_be_foul(end, Color::Black)) {
                real += 1;
            } else {
                *doubtful = ends
                    .map(|end| end.filter(|&end| !self.pattern_counts(end, Color::Black).is_plain_foul()));
                possible += usize::from(*doubtful != [None; 2]);
            }
        }
        for ends in doubtful.into_iter().filter(|&ends| ends != [None; 2]) {
            if real >= 2 || real + possible < 2 {
                break;
            }
            possible -= 1;
            for end in ends.into_iter().flatten() {
                if !self.is_forbidden(end, steps_left)? {
                    real += 1;
                    break;
                }
            }
        }
        Some(real >= 2)
    }
}
