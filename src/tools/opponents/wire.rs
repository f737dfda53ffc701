//! The lines that a manager sends, and what it makes of those that come back.

use crate::game::{Color, Game, Point, Size};
use crate::protocol::{pair, parse_pair};
use crate::record::printable;

#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    Move,
    Swap2,
}

impl Request {
    /// The points of a line that answers this request. None stands for `SWAP`.
    pub fn parse_reply(self, line: &str) -> Option<Vec<(i32, i32)>> {
        match self {
            Request::Move => Some(vec![parse_pair(line)?]),
            Request::Swap2 if line.eq_ignore_ascii_case("SWAP") => Some(Vec::new()),
            Request::Swap2 => line.split_whitespace().map(parse_pair).collect(),
        }
    }
}

pub fn start(size: Size) -> String {
    if size.is_square() {
        format!("START {}", size.width())
    } else {
        format!("RECTSTART {},{}", size.width(), size.height())
    }
}

/// The whole position, for the side to move.
pub fn board(game: &Game) -> Vec<String> {
    block("BOARD", owned_rows(game))
}

/// The protocol has bare points here, but some engines need the rows of `BOARD`.
pub fn swap2_board(game: &Game, with_owners: bool) -> Vec<String> {
    let bare_rows = game.placed().iter().copied().map(pair);
    if with_owners { block("SWAP2BOARD", owned_rows(game)) } else { block("SWAP2BOARD", bare_rows) }
}

/// Whether an engine can be asked about this position. The protocol names no colours: an engine counts the stones,
/// and is black if both sides have as many, and white if it has one fewer. Only in renju does it need to know.
pub fn can_tell(game: &Game) -> bool {
    let [black, white] = Color::BOTH.map(|color| stones_of(game, color).len());
    !game.rule().has_fouls(Color::Black) || black == white + usize::from(game.turn() == Color::White)
}

/// Any set-up stones, and then the rest in the order of play.
fn stones_of(game: &Game, color: Color) -> Vec<Point> {
    let points = game.start().stones().map(|(point, _)| point).chain(game.placed().iter().copied());
    points.filter(|&point| game.stone(point) == Some(color)).collect()
}

/// Many engines replay the rows as a game, so the owners take turns as far as the stones allow, and the
/// opponent has the last.
fn owned_rows(game: &Game) -> impl Iterator<Item = String> {
    let [own, other] = [game.turn(), !game.turn()].map(|color| stones_of(game, color));
    let row = |stones: &[Point], age: usize, owner| {
        Some(format!("{},{owner}", pair(*stones.iter().nth_back(age)?)))
    };
    let ages = (0..own.len().max(other.len())).rev();
    ages.flat_map(move |age| [row(&own, age, 1), row(&other, age, 2)]).flatten()
}

fn block(name: &str, rows: impl Iterator<Item = String>) -> Vec<String> {
    [name.to_owned()].into_iter().chain(rows).chain(["DONE".to_owned()]).collect()
}

/// The rest of a line that starts with this word, in any letter case.
pub fn after<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    first.eq_ignore_ascii_case(word).then(|| rest.trim_start())
}

/// Whether the line is only meant for a log.
pub fn is_remark(line: &str) -> bool {
    after("MESSAGE", line).or(after("DEBUG", line)).is_some()
}

pub fn is_complaint(line: &str) -> bool {
    after("ERROR", line).or(after("UNKNOWN", line)).is_some()
}

/// The name and version in an answer to `ABOUT`.
pub fn parse_about(line: &str) -> Option<String> {
    let value = |key: &str| Some(line.split_once(key)?.1.split_once('"')?.0);
    let about = format!("{} {}", value("name=\"")?, value("version=\"").unwrap_or_default());
    Some(printable(&about.chars().take(60).collect::<String>()))
}
