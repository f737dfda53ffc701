//! The two sides.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use super::NotationError;

/// The colour of a stone, and the side that plays it. `!color` is the other one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first, unless a set-up says otherwise.
    #[default]
    Black,
    /// Moves second.
    White,
}

impl Color {
    pub(crate) const BOTH: [Color; 2] = [Color::Black, Color::White];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Color::Black { "black" } else { "white" })
    }
}

/// Reads `black` or `white`, or its first letter.
impl FromStr for Color {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Color, NotationError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Color::Black),
            "w" | "white" => Ok(Color::White),
            _ => Err(NotationError::Color),
        }
    }
}
