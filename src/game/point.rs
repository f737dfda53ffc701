//! Colours, points, directions and board sizes, with their notation.

use std::fmt;
use std::num::NonZeroU16;
use std::ops::Not;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    Black,
    White,
}

impl Color {
    pub const BOTH: [Color; 2] = [Color::Black, Color::White];

    /// Whose turn it is after this many moves.
    pub fn after(moves: usize) -> Color {
        Color::BOTH[moves % 2]
    }

    pub const fn index(self) -> usize {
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
        f.pad(["black", "white"][self.index()])
    }
}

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
/// It is stored as an index into a grid with a margin all round, so that fast code can step along a line
/// by addition and never fall off the array.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(NonZeroU16);

impl Point {
    pub const STRIDE: usize = 32;
    pub const MARGIN: usize = 5;
    /// Every index of a point is below this.
    pub const INDICES: usize = 1024;

    /// # Panics
    /// If a coordinate is beyond the largest board. [`Size::point`] is the checked way.
    pub fn new(x: usize, y: usize) -> Point {
        assert!(x < Size::MAX && y < Size::MAX);
        Point::from_index((y + Point::MARGIN) * Point::STRIDE + x + Point::MARGIN)
    }

    #[inline]
    pub fn from_index(index: usize) -> Point {
        Point(NonZeroU16::new(index as u16).expect("index 0 lies in the margin"))
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get()) % Point::INDICES
    }

    pub fn x(self) -> usize {
        self.index() % Point::STRIDE - Point::MARGIN
    }

    pub fn y(self) -> usize {
        self.index() / Point::STRIDE - Point::MARGIN
    }

    /// The number of king's moves to `other`.
    pub fn distance(self, other: Point) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }

    /// The line that this point shares with another, if any.
    pub fn direction_to(self, other: Point) -> Option<Direction> {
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

/// Reads points in pos notation, in either letter case, run together or separated by spaces or commas.
pub fn parse_points(text: &str) -> Result<Vec<Point>> {
    let is_separator = |c: char| c.is_whitespace() || c == ',';
    let mut points = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while let Some(letter) = rest.chars().next() {
        let tail = &rest[letter.len_utf8()..];
        let digits = tail.bytes().take_while(u8::is_ascii_digit).count();
        let row = tail[..digits].parse::<usize>().ok().filter(|row| (1..=Size::MAX).contains(row));
        let row = row.filter(|_| letter.is_ascii_alphabetic()).with_context(|| {
            let shown: String = rest.chars().take(digits.clamp(1, 11) + 1).collect();
            format!("move {}: {shown:?} is not a point such as h8", points.len() + 1)
        })?;
        points.push(Point::new(usize::from(letter.to_ascii_lowercase() as u8 - b'a'), row - 1));
        rest = tail[digits..].trim_start_matches(is_separator);
    }
    Ok(points)
}

pub fn format_points(points: &[Point], separator: &str) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(separator)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub const MIN: usize = 5;
    pub const MAX: usize = 26;
    pub const LARGEST: Size = Size { width: Size::MAX as u8, height: Size::MAX as u8 };
    pub const STANDARD: Size = Size { width: 15, height: 15 };

    pub fn new(width: usize, height: usize) -> Result<Size> {
        let allowed = Size::MIN..=Size::MAX;
        ensure!(
            allowed.contains(&width) && allowed.contains(&height),
            "each side of the board must be {} to {}",
            Size::MIN,
            Size::MAX
        );
        Ok(Size { width: width as u8, height: height as u8 })
    }

    pub fn width(self) -> usize {
        self.width.into()
    }

    pub fn height(self) -> usize {
        self.height.into()
    }

    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    pub fn is_square(self) -> bool {
        self.width == self.height
    }

    pub fn centre(self) -> Point {
        Point::new(self.width() / 2, self.height() / 2)
    }

    pub fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    /// The point at these coordinates, if it is on the board.
    pub fn point(self, x: i32, y: i32) -> Option<Point> {
        let inside = (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y);
        inside.then(|| Point::new(x as usize, y as usize))
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Point::new(x, y)))
    }

    /// The point `steps` along a line (backwards if negative), if it is on the board.
    pub fn step(self, from: Point, direction: Direction, steps: i32) -> Option<Point> {
        let (dx, dy) = direction.delta();
        self.point(from.x() as i32 + dx * steps, from.y() as i32 + dy * steps)
    }

    /// The other points of a line that lie within `reach` steps of `centre`.
    pub fn around(self, centre: Point, direction: Direction, reach: i32) -> impl Iterator<Item = Point> {
        (-reach..=reach).filter(|&n| n != 0).filter_map(move |n| self.step(centre, direction, n))
    }

    /// How many ways the board maps onto itself.
    pub fn symmetries(self) -> usize {
        if self.is_square() { 8 } else { 4 }
    }

    /// The image of a point under one of the [`symmetries`](Size::symmetries); number 0 changes nothing.
    pub fn reflect(self, point: Point, symmetry: usize) -> Point {
        let x = if symmetry & 1 == 0 { point.x() } else { self.width() - 1 - point.x() };
        let y = if symmetry & 2 == 0 { point.y() } else { self.height() - 1 - point.y() };
        if symmetry & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Reads `15`, or a width and a height as in `24x7`, `24,7`, `24:7` or `24 7`.
impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Size> {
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
    fn notation_counts_rows_from_the_top() {
        assert_eq!(
            parse_points(" H8, i7z26 ").unwrap(),
            [(7, 7), (8, 6), (25, 25)].map(|(x, y)| Point::new(x, y))
        );
    }

    #[test]
    fn notation_survives_a_round_trip() {
        let all: Vec<Point> = Size::new(26, 26).unwrap().points().collect();
        for separator in ["", " ", ", "] {
            assert_eq!(parse_points(&format_points(&all, separator)).unwrap(), all);
        }
    }

    #[test]
    fn bad_notation_names_the_move() {
        for bad in ["h8h", "h8a0", "h8a27", "h8 7", "h8é3", "h8a99999999999999999999999"] {
            assert!(parse_points(bad).unwrap_err().to_string().starts_with("move 2: "), "{bad}");
        }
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
