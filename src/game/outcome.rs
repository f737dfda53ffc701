//! How a game ends.

use std::fmt;

use super::Color;

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side has won.
    Win(Color),
    /// Neither side has.
    Draw,
}

impl Outcome {
    /// What `color` earns, in half points.
    pub(crate) fn half_points(self, color: Color) -> u8 {
        match self {
            Outcome::Win(winner) => 2 * u8::from(winner == color),
            Outcome::Draw => 1,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Outcome::Win(color) => write!(f, "{color} wins"),
            Outcome::Draw => write!(f, "draw"),
        }
    }
}
