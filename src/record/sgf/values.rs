//! SGF's words for colours, points, moves and results.

use crate::game::{Act, Color, Ending, Move, OpeningRule, Outcome, Point, Size};
use crate::record::error::{RecordError, Result};
use crate::record::text::excerpt;

pub(super) fn letter(color: Color) -> &'static str {
    if color == Color::Black { "B" } else { "W" }
}

/// The colour whose move a property of this name is.
pub(super) fn mover(name: &str) -> Option<Color> {
    Color::BOTH.into_iter().find(|&color| letter(color) == name)
}

pub(super) fn read_color(value: &str) -> Option<Color> {
    match value.trim() {
        "1" => Some(Color::Black),
        "2" => Some(Color::White),
        name => name.parse().ok(),
    }
}

pub(super) fn letters(point: Point) -> String {
    [point.x(), point.y()].into_iter().map(|place| char::from(b'a' + place as u8)).collect()
}

pub(super) fn read_point(value: &str) -> Result<Point> {
    let place = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a');
    match *value.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => Ok(Point::new(place(x), place(y))),
        _ => Err(RecordError::bad_value(format!("{:?} is not a point such as hh", excerpt(value)))),
    }
}

/// A point, or a rectangle between two corners as in `aa:cc`. An empty value is no point.
pub(super) fn read_points(value: &str) -> Result<Vec<Point>> {
    if value.trim().is_empty() {
        return Ok(Vec::new());
    }
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (read_point(from)?, read_point(to)?);
    let between = |a: usize, b: usize| a.min(b)..=a.max(b);
    let row = |y| between(from.x(), to.x()).map(move |x| Point::new(x, y));
    Ok(between(from.y(), to.y()).flat_map(row).collect())
}

/// `tt` is a pass on a board too small to have that point.
pub(super) fn read_move(value: &str, size: Size) -> Result<Move> {
    let value = value.trim();
    let is_tt = value.eq_ignore_ascii_case("tt") && size.width().max(size.height()) < 20;
    if value.is_empty() || is_tt || value.eq_ignore_ascii_case("pass") {
        return Ok(Move::Pass);
    }
    read_point(value).map(Move::Stone)
}

pub(in crate::record) fn read_result(value: &str) -> Option<Outcome> {
    let value = value.to_ascii_lowercase();
    let (winner, manner) = value.split_once('+').unwrap_or((&value, ""));
    match (winner.trim(), manner.trim()) {
        ("0" | "d" | "draw" | "jigo" | "1/2-1/2", _) | (_, "draw") => Some(Outcome::Draw),
        ("b" | "black", _) => Some(Outcome::Win(Color::Black)),
        ("w" | "white", _) => Some(Outcome::Win(Color::White)),
        _ => None,
    }
}

/// The ending that `RE` gives for this result: after the `+` it may say `R`, `T` or `F`, or spell that out.
pub(in crate::record) fn read_ending(outcome: Outcome, value: &str) -> Ending {
    let manner =
        value.split_once('+').filter(|_| read_result(value) == Some(outcome)).map_or("", |parts| parts.1);
    match (outcome, manner.trim().to_ascii_lowercase().as_str()) {
        (Outcome::Win(winner), "r" | "resign") => Ending::Resignation(!winner),
        (Outcome::Win(winner), "t" | "time") => Ending::Time(!winner),
        (Outcome::Win(winner), "f" | "forfeit") => Ending::Forfeit(!winner),
        _ => Ending::Declared(outcome),
    }
}

pub(in crate::record) fn write_ending(ending: Ending) -> String {
    let manner = match ending {
        Ending::Resignation(_) => "R",
        Ending::Time(_) => "T",
        Ending::Forfeit(_) => "F",
        _ => "",
    };
    result_value(Some(ending.outcome()), "").to_owned() + manner
}

/// The value of `XO`, such as `swap2 h8 a1 o3 white`.
pub(super) fn read_opening(value: &str) -> Option<(OpeningRule, Vec<Act>)> {
    let mut words = value.split_whitespace();
    Some((words.next()?.parse().ok()?, words.map(|word| word.parse().ok()).collect::<Option<_>>()?))
}

pub(super) fn write_opening((rule, acts): &(OpeningRule, Vec<Act>)) -> String {
    acts.iter().fold(rule.to_string(), |text, act| format!("{text} {act}"))
}

/// The file's own words are kept while they are true and in SGF's form, since they may say how it was won.
pub(in crate::record) fn result_value(result: Option<Outcome>, as_read: &str) -> &str {
    let plain = match result {
        Some(Outcome::Win(Color::Black)) => "B+",
        Some(Outcome::Win(Color::White)) => "W+",
        Some(Outcome::Draw) => "0",
        None => "",
    };
    if read_result(as_read) == result && as_read.starts_with(plain) { as_read } else { plain }
}
