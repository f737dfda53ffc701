//! The facts about a position that both the network and the linear scores have parameters for.

use std::ops::Range;

use crate::game::{Color, Point, Rule};
use crate::threats::{Force, Position};

pub const VARIANTS: usize = 5;
pub const SITUATIONS: usize = 8;
pub const OFFSETS: usize = 22;

pub const fn pairs(count: usize) -> usize {
    count * (count + 1) / 2
}

/// The index of an unordered pair, which makes mirror images share their parameters.
#[inline]
pub fn pair(one: usize, other: usize) -> usize {
    pairs(one.max(other)) + one.min(other)
}

pub const fn following(previous: Range<usize>, length: usize) -> Range<usize> {
    previous.end..previous.end + length
}

/// Rules that play alike share parameters; the two sides of renju do not.
#[inline]
pub fn variant(rule: Rule, color: Color) -> usize {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 2 + color.index(),
        Rule::Caro | Rule::Caro6 => 4,
    }
}

/// Who can make a four, and whether the opponent has an open three.
#[inline]
pub fn situation(position: &Position) -> usize {
    let mover = position.turn();
    usize::from(position.can_make(Force::Four, mover))
        | usize::from(position.can_make(Force::Four, !mover)) << 1
        | usize::from(position.can_make(Force::WinningFour, !mover)) << 2
}

/// The class of the step from one point to another. The last class is for all long steps.
#[inline]
pub fn offset(dx: usize, dy: usize) -> usize {
    if dx.max(dy) <= Point::MARGIN { pair(dx, dy) } else { OFFSETS - 1 }
}

/// A point's offsets from the last move and from the one before, as places in two tables laid end to end.
#[inline(always)]
pub fn locality(position: &Position, point: Point) -> [usize; 2] {
    let from = |stone: Point| offset(stone.x().abs_diff(point.x()), stone.y().abs_diff(point.y()));
    let place = |age: usize| age * OFFSETS + position.recent()[age].map_or(OFFSETS - 1, from);
    [place(0), place(1)]
}
