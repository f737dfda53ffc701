//! A turn, and why one can be refused.

use std::fmt;

use super::{Act, Foul, Point, Rows, Size};

/// What a side does with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// It lays a stone here.
    Stone(Point),
    /// It lays none.
    Pass,
}

impl Move {
    /// Where the stone goes, unless this is a pass.
    pub fn point(self) -> Option<Point> {
        match self {
            Move::Stone(point) => Some(point),
            Move::Pass => None,
        }
    }

    /// The name of its point, or `pass`.
    pub(crate) fn name(self, rows: Rows, size: Size) -> String {
        Act::from(self).name(rows, size)
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Move {
        Move::Stone(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Act::from(*self).fmt(f)
    }
}

/// Why a move was refused. The message names no point, and completes "h8 is ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The board has no such point.
    #[error("off the board")]
    OffBoard,
    /// A stone stands there.
    #[error("occupied")]
    Occupied,
    /// Renju forbids the point to black.
    #[error("forbidden ({0})")]
    Forbidden(Foul),
    /// The game has ended.
    #[error("played after the end of the game")]
    GameOver,
}
