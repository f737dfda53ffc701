//! The two players, whatever their colours.

use std::ops::Not;

/// A player, as distinct from a colour, which may change hands in an opening. `!seat` is the other one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Starts with black.
    #[default]
    First,
    /// Starts with white.
    Second,
}

impl Seat {
    /// The first seat, then the second.
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    /// Its place in [`Seat::BOTH`].
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}
