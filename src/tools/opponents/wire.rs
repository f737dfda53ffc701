//! The lines that a manager sends, and what it makes of those that come back.

use crate::game::{Game, Size};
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

/// Any set-up stones, and then the rest in the order of play.
fn owned_rows(game: &Game) -> impl Iterator<Item = String> {
    let points = game.start().stones().map(|(point, _)| point).chain(game.placed().iter().copied());
    let owner = |point| if game.stone(point) == Some(game.turn()) { 1 } else { 2 };
    points.map(move |point| format!("{},{}", pair(point), owner(point)))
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
