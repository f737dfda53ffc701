//! The fast test for renju's forbidden points. The shapes settle all but double threes.

use super::{Force, MAX_HEIGHT, Position, Shape};
use crate::game::{Color, Direction, Point};

impl Position {
    /// Whether the side to move may play on this empty point.
    #[inline]
    pub fn is_legal(&mut self, point: Point) -> bool {
        !self.rule().has_fouls(self.turn()) || !self.is_forbidden(point)
    }

    /// Whether the point is a foul for `color`, or could become one through a stone that is not on its lines.
    #[inline]
    pub fn may_be_foul(&self, point: Point, color: Color) -> bool {
        self.rule().has_fouls(color) && {
            let threats = self.threats(point, color);
            threats.is_plain_foul() || threats.looks_like_double_three()
        }
    }

    fn is_forbidden(&mut self, point: Point) -> bool {
        debug_assert_eq!(self.turn(), Color::Black);
        let threats = self.threats(point, Color::Black);
        if threats.is_plain_foul() {
            return true;
        }
        if !threats.looks_like_double_three() {
            return false;
        }
        if self.height() + 2 > MAX_HEIGHT {
            return true;
        }
        let threes = Direction::ALL.map(|line| self.shape(point, line, Color::Black) == Shape::OpenThree);
        self.play(point);
        self.pass();
        let real = Direction::ALL
            .into_iter()
            .filter(|&line| threes[line as usize] && self.is_real_three(point, line));
        let forbidden = real.take(2).count() == 2;
        self.undo();
        self.undo();
        forbidden
    }

    /// The open four must hold `stone`, so it is made on the first empty point either side of its run.
    fn is_real_three(&mut self, stone: Point, line: Direction) -> bool {
        [-1, 1].into_iter().any(|sign| {
            let mut beyond = (1..4).filter_map(|steps| self.size().step(stone, line, sign * steps));
            beyond.find(|&point| self.is_empty(point)).is_some_and(|end| {
                self.shape(end, line, Color::Black) == Shape::StraightFour
                    && !self.points_making(Force::Five, Color::Black).contains(end)
                    && !self.is_forbidden(end)
            })
        })
    }
}
