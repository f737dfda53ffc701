//! Remaining depth, in fractions of a ply: many adjustments are worth less than a whole one.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(pub i32);

impl Depth {
    pub const ZERO: Depth = Depth(0);
    pub const PLY: Depth = Depth(100);

    pub const fn plies(plies: i32) -> Depth {
        Depth(plies * Depth::PLY.0)
    }

    /// An amount that grows by `per_ply` with each ply of this depth.
    #[inline]
    pub fn times(self, per_ply: i32) -> i32 {
        self.0 * per_ply / Depth::PLY.0
    }
}

impl Add for Depth {
    type Output = Depth;

    #[inline]
    fn add(self, other: Depth) -> Depth {
        Depth(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Depth;

    #[inline]
    fn sub(self, other: Depth) -> Depth {
        Depth(self.0 - other.0)
    }
}
