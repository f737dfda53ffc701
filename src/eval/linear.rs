//! Attack-plus-defence threat scores: a point is worth what either side would make there.

use super::Score;
use crate::game::{Color, Direction, Point};
use crate::threats::{MAX_HEIGHT, Position, Shape, Shapes, Star};

/// What a stone is worth that makes these shapes, in the order of [`Shape`].
const WORTH: [i32; Shape::COUNT] = [0, 0, 1, 2, 5, 6, 13, 0, 13, 22, 0, 60];

/// Shapes that cross are worth more than their sum, since one reply cannot meet both.
#[inline]
fn attack(shapes: &Shapes, star: Star, color: Color) -> i32 {
    let lines = Direction::ALL.map(|direction| WORTH[shapes.shape(star.line(direction), color) as usize]);
    let (sum, squares) =
        lines.iter().fold((0, 0), |(sum, squares), worth| (sum + worth, squares + worth * worth));
    sum * sum - squares / 2
}

/// How much the side to move wants this empty point, for its own lines and to spoil the opponent's.
#[inline]
pub fn threat_score(position: &Position, point: Point) -> i32 {
    let worth = |color| attack(position.shapes(), position.star(point), color);
    5 * worth(position.turn()) + 4 * worth(!position.turn())
}

/// The threat score on the scale of a policy, with a bonus for staying near the last two moves.
pub fn logit(position: &Position, point: Point) -> i32 {
    let near =
        position.recent().into_iter().flatten().filter(|stone| stone.distance(point) < 3).count() as i32;
    (threat_score(position, point) as u32 * 200).isqrt() as i32 + 24 * near
}

/// Each colour's attack summed over the empty points at each height, with the key of the position that it is for.
#[derive(Default)]
pub struct Linear {
    sums: Vec<(u64, [i32; 2])>,
}

impl Linear {
    pub fn reset(&mut self, position: &Position) {
        let stars = || position.empty_points().iter().map(|point| position.star(point));
        let sums = Color::BOTH.map(|color| stars().map(|star| attack(position.shapes(), star, color)).sum());
        self.sums = vec![(position.key(), sums); MAX_HEIGHT + 1];
    }

    pub fn value(&mut self, position: &Position) -> Score {
        let known = (0..=position.height())
            .rfind(|&height| self.sums[height].0 == position.key_at(height))
            .unwrap_or(0);
        let mut sums = self.sums[known].1;
        for height in known + 1..=position.height() {
            for change in position.changes_at(height) {
                for color in Color::BOTH {
                    let worth = |star| attack(position.shapes(), star, color);
                    sums[color.index()] += worth(change.after) - worth(change.before);
                }
            }
            self.sums[height] = (position.key_at(height), sums);
        }
        let (own, other) = (sums[position.turn().index()], sums[(!position.turn()).index()]);
        Score::estimate((5 * own - 4 * other) / 16 + 40)
    }
}
