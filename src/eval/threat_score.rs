//! Attack plus defence, for a move that must be made without any search: a point is worth what either side
//! would make there.

use crate::game::{Color, Direction, Point};
use crate::threats::{Pattern, Position};

/// What a stone is worth that makes these patterns, in the order of [`Pattern`].
const WORTH: [i32; Pattern::COUNT] = [0, 0, 1, 2, 5, 6, 13, 0, 13, 22, 0, 60];

/// How much the side to move wants this empty point, for its own lines and to spoil the opponent's.
pub fn threat_score(position: &Position, point: Point) -> i32 {
    5 * attack(position, point, position.turn()) + 4 * attack(position, point, !position.turn())
}

/// Patterns that cross are worth more than their sum, since one reply cannot meet both.
fn attack(position: &Position, point: Point, color: Color) -> i32 {
    let (patterns, star) = (position.patterns(), position.star(point));
    let lines = Direction::ALL.map(|direction| WORTH[patterns.pattern(star.line(direction), color) as usize]);
    let (sum, squares) =
        lines.iter().fold((0, 0), |(sum, squares), worth| (sum + worth, squares + worth * worth));
    sum * sum - squares / 2
}
