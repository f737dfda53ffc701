//! Where each weight lies, and which ones a point uses. Inference and training share this.

use std::ops::Range;

use crate::eval::features::{OFFSETS, SITUATIONS, VARIANTS, following, pair, pairs, variant};
use crate::game::{Color, Direction, Rule};
use crate::threats::{Pattern, PatternTable, Star};

/// The sum of the value weights is divided by this, since hundreds of points add to it.
pub const VALUE_DIVISOR: i32 = 16;
const PATTERN_PAIRS: usize = pairs(Pattern::COUNT);

// Places among one variant's weights. A table of patterns has the mover's half, then the opponent's.
pub const VALUE: Range<usize> = 0..2 * PATTERN_PAIRS;
pub const BIASES: Range<usize> = following(VALUE, SITUATIONS);
pub const POLICY: Range<usize> = following(BIASES, 2 * PATTERN_PAIRS);
pub const LOCALITY: Range<usize> = following(POLICY, 2 * OFFSETS);
/// The weights of all variants.
pub const COUNT: usize = VARIANTS * LOCALITY.end;

/// The weights for this side to move.
#[inline]
pub fn of_variant(rule: Rule, mover: Color) -> Range<usize> {
    let start = variant(rule, mover) * LOCALITY.end;
    start..start + LOCALITY.end
}

/// The numbers of the four patterns that a stone of this colour would make at a point.
#[inline(always)]
pub fn made_by(color: Color, patterns: &PatternTable, star: Star) -> [usize; 4] {
    Direction::ALL.map(|direction| patterns.pattern(star.line(direction), color) as usize)
}

/// The places, in a table of patterns, that those patterns use.
#[inline(always)]
pub fn terms([a, b, c, d]: [usize; 4], is_mover: bool) -> [usize; 6] {
    let half = if is_mover { 0 } else { PATTERN_PAIRS };
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(one, other)| half + pair(one, other))
}
