//! The names of points, with rows counted from either side.

use std::fmt;
use std::str::FromStr;

use super::{Point, Size};

/// Text that does not name what it should.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// This text, cut short if it was long, is not a letter and a row number.
    #[error("{0:?} is not a point such as h8")]
    Point(String),
    /// The board has no point of that name.
    #[error("{name} is off the {size} board")]
    OffBoard {
        /// The name that was read.
        name: String,
        /// The board that lacks it.
        size: Size,
    },
    /// No rule has that name or number.
    #[error("the rule must be freestyle (0), standard (1), renju (4), caro (9) or caro6 (8)")]
    Rule,
    /// It is neither `black` nor `white`.
    #[error("the colour must be black or white")]
    Color,
    /// No opening rule has that name.
    #[error("the opening rule must be swap2, soosyrv-8 or taraguchi-10")]
    OpeningRule,
    /// No act has that name.
    #[error("an act must be a point, pass, a colour, a number, two-more or ten-offers")]
    Act,
    /// It is neither `top` nor `bottom`.
    #[error("rows count from the top or the bottom")]
    Rows,
}

/// Reads a name such as `h8`, in either letter case, with rows from the top.
impl FromStr for Point {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Point, NotationError> {
        let text = text.trim();
        let read = leading_point(text, Rows::Top, Size::LARGEST, PairOrder::Protocol);
        let named = read.filter(|(_, rest)| rest.is_empty() && text.starts_with(char::is_alphabetic));
        named
            .and_then(|(point, _)| point)
            .ok_or_else(|| NotationError::Point(text.chars().take(12).collect()))
    }
}

/// Which edge of the board row 1 lies on. It changes only the names of points.
///
/// ```
/// use sente::{Rows, Size};
///
/// let corner = Rows::Bottom.parse(Size::STANDARD, "a1")?;
/// assert_eq!((corner.x(), corner.y()), (0, 14));
/// assert_eq!(Rows::Top.name(Size::STANDARD, corner), "a15");
/// # Ok::<(), sente::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rows {
    /// As tournament managers count, and as [`Point`] itself reads and prints.
    #[default]
    Top,
    /// As players, their books and their sites count.
    Bottom,
}

impl Rows {
    /// The name of a point. One that lies below the board has only its name from the top.
    pub fn name(self, size: Size, point: Point) -> String {
        self.orient(size, point).to_string()
    }

    /// The point of this board that has this name.
    pub fn parse(self, size: Size, name: &str) -> Result<Point, NotationError> {
        let named: Point = name.parse()?;
        if !size.contains(named) {
            return Err(NotationError::OffBoard { name: named.to_string(), size });
        }
        Ok(self.orient(size, named))
    }

    /// The names of several points.
    pub fn names(self, size: Size, points: &[Point], separator: &str) -> String {
        points.iter().map(|&point| self.name(size, point)).collect::<Vec<_>>().join(separator)
    }

    /// Turns a point that was read as if from the top into the point that was meant, and back.
    /// A row beyond the board stays as it is, so that its refusal can name it as it was typed.
    pub(crate) fn orient(self, size: Size, point: Point) -> Point {
        match (self, size.height().checked_sub(point.y() + 1)) {
            (Rows::Bottom, Some(y)) => Point::new(point.x(), y),
            _ => point,
        }
    }
}

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Rows::Top { "top" } else { "bottom" })
    }
}

/// Reads `top` or `bottom`.
impl FromStr for Rows {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Rows, NotationError> {
        let is_named = |rows: &Rows| rows.to_string().eq_ignore_ascii_case(text.trim());
        [Rows::Top, Rows::Bottom].into_iter().find(is_named).ok_or(NotationError::Rows)
    }
}

/// What two numbers mean.
#[derive(Clone, Copy, PartialEq)]
pub enum PairOrder {
    /// `x,y` from 0 at the top left, as in the protocol, and so in a list of moves.
    Protocol,
    /// A row and a column as the terminal's board labels them, from 1. A space may stand for the comma.
    #[cfg(feature = "tools")]
    Labels,
}

/// The one reader of a typed move: the name such as `h8` or the pair of numbers that the text starts with, and the
/// rest. There is a rest but no point if it lies beyond even the largest board.
pub fn leading_point(text: &str, rows: Rows, size: Size, order: PairOrder) -> Option<(Option<Point>, &str)> {
    let labelled = |column: i32, row: i32| {
        Size::LARGEST.point(column - 1, row - 1).map(|point| rows.orient(size, point))
    };
    if let Some(letter) = text.bytes().next().filter(u8::is_ascii_alphabetic) {
        let (row, rest) = leading_number(&text[1..])?;
        return Some((labelled(i32::from(letter.to_ascii_lowercase() - b'a') + 1, row), rest));
    }
    let (first, rest) = leading_number(text)?;
    let is_protocol = order == PairOrder::Protocol;
    let rest = rest.trim_start().strip_prefix(',').or(Some(rest).filter(|_| !is_protocol))?;
    let (second, rest) = leading_number(rest.trim_start())?;
    Some((if is_protocol { Size::LARGEST.point(first, second) } else { labelled(second, first) }, rest))
}

/// The number that the text starts with, and the rest. One too large for the type counts as the largest.
pub fn leading_number(text: &str) -> Option<(i32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(i32::MAX), rest))
}

/// Reads points in pos notation, in either letter case, run together or separated by spaces or commas.
pub fn parse_points(text: &str) -> anyhow::Result<Vec<Point>> {
    let is_separator = |c: char| c.is_whitespace() || c == ',';
    let mut points = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while let Some(letter) = rest.chars().next() {
        let digits = rest[letter.len_utf8()..].bytes().take_while(u8::is_ascii_digit).count();
        let (name, tail) = rest.split_at(letter.len_utf8() + digits);
        points.push(name.parse().map_err(|error| anyhow::anyhow!("move {}: {error}", points.len() + 1))?);
        rest = tail.trim_start_matches(is_separator);
    }
    Ok(points)
}

#[cfg(any(test, feature = "tools"))]
pub fn format_points(points: &[Point], separator: &str) -> String {
    Rows::Top.names(Size::LARGEST, points, separator)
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
    fn a_name_is_one_letter_and_a_row() {
        for bad in ["", "h", "8", "h+8", "h-8", "h8h9", "é8", "h0", "h27", "h 8"] {
            assert_eq!(bad.parse::<Point>(), Err(NotationError::Point(bad.to_owned())));
        }
    }

    #[test]
    fn every_name_leads_back_to_its_point_or_is_off_the_board() {
        let size = Size::new(9, 12).unwrap();
        assert_eq!(Rows::Bottom.name(size, Point::new(2, 0)), "c12");
        for rows in [Rows::Top, Rows::Bottom] {
            for point in Size::LARGEST.points() {
                let name = rows.name(size, point);
                let refusal = NotationError::OffBoard { name: name.clone(), size };
                assert_eq!(rows.parse(size, &name), size.contains(point).then_some(point).ok_or(refusal));
            }
        }
    }
}
