//! Points, and the lines through them.

use std::fmt;
use std::num::NonZeroU16;

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Row,
    Column,
    Falling,
    Rising,
}

impl Direction {
    pub const ALL: [Direction; 4] =
        [Direction::Row, Direction::Column, Direction::Falling, Direction::Rising];

    /// One step forward, as (x, y).
    pub const fn delta(self) -> (i32, i32) {
        match self {
            Direction::Row => (1, 0),
            Direction::Column => (0, 1),
            Direction::Falling => (1, 1),
            Direction::Rising => (-1, 1),
        }
    }
}

/// An intersection. Column `x` and row `y` count from 0 at the top left.
///
/// A point comes from its name, or from [`Size::point_at`](super::Size::point_at). Names here count rows
/// from the top; [`Rows`](super::Rows) reads and writes them either way.
///
/// ```
/// let point: sente::Point = "c10".parse()?;
/// assert_eq!((point.x(), point.y()), (2, 9));
/// assert_eq!(point.to_string(), "c10");
/// # Ok::<(), sente::NotationError>(())
/// ```
// It is stored as an index into a grid with a margin all round, so that fast code can step along a line
// by addition and never fall off the array.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(NonZeroU16);

impl Point {
    /// As many columns as there are letters.
    pub(crate) const MAX_SIDE: usize = 26;
    pub(crate) const STRIDE: usize = 32;
    pub(crate) const MARGIN: usize = 5;
    /// Every index of a point is below this.
    pub(crate) const INDICES: usize = 1024;

    /// # Panics
    /// If a coordinate is beyond the largest board. `Size::point_at` is the checked way.
    pub(crate) fn new(x: usize, y: usize) -> Point {
        assert!(x < Point::MAX_SIDE && y < Point::MAX_SIDE);
        Point::from_index((y + Point::MARGIN) * Point::STRIDE + x + Point::MARGIN)
    }

    #[inline]
    pub(crate) fn from_index(index: usize) -> Point {
        Point(NonZeroU16::new(index as u16).expect("index 0 lies in the margin"))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0.get()) % Point::INDICES
    }

    /// The column, from 0 at the left.
    pub fn x(self) -> usize {
        self.index() % Point::STRIDE - Point::MARGIN
    }

    /// The row, from 0 at the top.
    pub fn y(self) -> usize {
        self.index() / Point::STRIDE - Point::MARGIN
    }

    /// The number of king's moves to `other`.
    pub(crate) fn distance(self, other: Point) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }

    /// The line that this point shares with another, if any.
    pub(crate) fn direction_to(self, other: Point) -> Option<Direction> {
        match (other.x() as i32 - self.x() as i32, other.y() as i32 - self.y() as i32) {
            (_, 0) => Some(Direction::Row),
            (0, _) => Some(Direction::Column),
            (dx, dy) if dx == dy => Some(Direction::Falling),
            (dx, dy) if dx == -dy => Some(Direction::Rising),
            _ => None,
        }
    }
}

/// Pos notation: `h8` is x = 7, y = 7. The letter `i` is not skipped, and rows count from the top.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.x() as u8), self.y() + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
