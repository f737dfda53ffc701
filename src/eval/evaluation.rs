//! A static evaluation, with how far it can be trusted.

use super::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub value: Score,
    pub spread: Spread,
}

/// How far a search's score may lie from a value, in the units of a score. It is small in a quiet position and large
/// in a sharp one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread {
    /// The score is higher by more than this in 15% of such positions.
    pub upside: i32,
    /// It is lower by more than this in as many.
    pub downside: i32,
}

impl Spread {
    /// For weights that cannot tell.
    pub const USUAL: Spread = Spread { upside: 150, downside: 150 };

    #[inline]
    pub fn new(upside: i32, downside: i32) -> Spread {
        Spread { upside: upside.clamp(20, 1000), downside: downside.clamp(20, 1000) }
    }
}
