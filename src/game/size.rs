//! The size of a board, and which points it has.

use std::fmt;
use std::str::FromStr;

use super::{Direction, Point};

/// A board cannot have the size that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("each side of the board must be {} to {}", Size::MIN, Size::MAX)]
#[non_exhaustive]
pub struct SizeError;

/// The width and height of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The shortest side that a board can have.
    pub const MIN: usize = 5;
    /// The longest side that a board can have.
    pub const MAX: usize = Point::MAX_SIDE;
    pub(crate) const LARGEST: Size = Size { width: Size::MAX as u8, height: Size::MAX as u8 };
    /// 15x15, the board of renju and of most gomoku.
    pub const STANDARD: Size = Size { width: 15, height: 15 };

    /// A board of this many columns and rows.
    pub fn new(width: usize, height: usize) -> Result<Size, SizeError> {
        let allowed = Size::MIN..=Size::MAX;
        if !allowed.contains(&width) || !allowed.contains(&height) {
            return Err(SizeError);
        }
        Ok(Size { width: width as u8, height: height as u8 })
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    pub(crate) fn area(self) -> usize {
        self.width() * self.height()
    }

    pub(crate) fn is_square(self) -> bool {
        self.width == self.height
    }

    /// The middle point. On an even side it is the later of the two.
    pub fn centre(self) -> Point {
        Point::new(self.width() / 2, self.height() / 2)
    }

    /// Whether the point is on this board.
    pub fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    /// The point in column `x` and row `y`, both from 0 at the top left, if it is on the board.
    pub fn point_at(self, x: usize, y: usize) -> Option<Point> {
        (x < self.width() && y < self.height()).then(|| Point::new(x, y))
    }

    /// [`Size::point_at`] for coordinates that may be negative.
    pub(crate) fn point(self, x: i32, y: i32) -> Option<Point> {
        self.point_at(x.try_into().ok()?, y.try_into().ok()?)
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Point::new(x, y)))
    }

    /// The point `steps` along a line (backwards if negative), if it is on the board.
    pub(crate) fn step(self, from: Point, direction: Direction, steps: i32) -> Option<Point> {
        let (dx, dy) = direction.delta();
        self.point(from.x() as i32 + dx * steps, from.y() as i32 + dy * steps)
    }

    /// The other points of a line that lie within `reach` steps of `centre`.
    pub(crate) fn around(
        self,
        centre: Point,
        direction: Direction,
        reach: i32,
    ) -> impl Iterator<Item = Point> {
        (-reach..=reach).filter(|&n| n != 0).filter_map(move |n| self.step(centre, direction, n))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Reads `15`, or a width and a height as in `24x7`, `24,7`, `24:7` or `24 7`.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let text = text.trim();
        let sides = text.split_once(['x', 'X', ',', ':']).or_else(|| text.split_once(char::is_whitespace));
        let (width, height) = sides.unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().unwrap_or(0);
        Size::new(side(width), side(height))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coordinates_lead_back_to_their_point_and_nowhere_off_the_board() {
        let size = Size::new(9, 6).unwrap();
        assert!(size.points().all(|point| size.point_at(point.x(), point.y()) == Some(point)));
        assert_eq!([size.point_at(9, 0), size.point_at(0, 6), size.point_at(usize::MAX, 0)], [None; 3]);
        assert_eq!(size.point(-1, 0), None);
    }

    #[test]
    fn sizes_are_read_in_each_form_and_checked() {
        for text in ["24x7", "24, 7", "24 7", "24:7"] {
            assert_eq!(text.parse::<Size>().unwrap(), Size::new(24, 7).unwrap());
        }
        for bad in ["", "4", "27", "-15", "15,", "15,15,15", "x"] {
            assert!(bad.parse::<Size>().is_err(), "{bad}");
        }
    }
}
