//! The words of a typed list, which need no space between them.

use crate::game::{Color, Move, Outcome, PairOrder, Rows, Size, leading_number, leading_point};

#[derive(Clone, Copy)]
pub(super) enum Word {
    Move(Move),
    /// The number of a move, or of a pair of moves.
    Number(usize),
    Color(Color),
    /// After a colour.
    Wins,
    Ending(ListEnding),
    /// Says nothing, as in `Move 3: h7`.
    Filler,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ListEnding {
    Stated(Option<Outcome>),
    /// By the side to move.
    Resignation,
}

const RESULTS: [(&str, Option<Outcome>); 13] = [
    ("1-0", Some(Outcome::Win(Color::Black))),
    ("1:0", Some(Outcome::Win(Color::Black))),
    ("0-1", Some(Outcome::Win(Color::White))),
    ("0:1", Some(Outcome::Win(Color::White))),
    ("1/2-1/2", Some(Outcome::Draw)),
    ("1/2", Some(Outcome::Draw)),
    ("0.5-0.5", Some(Outcome::Draw)),
    ("½-½", Some(Outcome::Draw)),
    ("1–0", Some(Outcome::Win(Color::Black))),
    ("0–1", Some(Outcome::Win(Color::White))),
    ("½–½", Some(Outcome::Draw)),
    ("draw", Some(Outcome::Draw)),
    ("*", None),
];

/// Longer ones stand before those that they begin with.
const KEYWORDS: [(&str, Word); 20] = [
    ("黑方", Word::Color(Color::Black)),
    ("黑棋", Word::Color(Color::Black)),
    ("黑", Word::Color(Color::Black)),
    ("白方", Word::Color(Color::White)),
    ("白棋", Word::Color(Color::White)),
    ("白", Word::Color(Color::White)),
    ("胜", Word::Wins),
    ("勝", Word::Wins),
    ("和棋", Word::Ending(ListEnding::Stated(Some(Outcome::Draw)))),
    ("pass", Word::Move(Move::Pass)),
    ("black", Word::Color(Color::Black)),
    ("white", Word::Color(Color::White)),
    ("b:", Word::Color(Color::Black)),
    ("w:", Word::Color(Color::White)),
    ("wins", Word::Wins),
    ("resigned", Word::Ending(ListEnding::Resignation)),
    ("resigns", Word::Ending(ListEnding::Resignation)),
    ("resign", Word::Ending(ListEnding::Resignation)),
    ("moves", Word::Filler),
    ("move", Word::Filler),
];

/// The word that the text starts with, and the rest.
pub(super) fn first_word(text: &str, rows: Rows, size: Size) -> Option<(Word, &str)> {
    result(text).or_else(|| stone(text, rows, size)).or_else(|| move_number(text)).or_else(|| keyword(text))
}

fn stone(text: &str, rows: Rows, size: Size) -> Option<(Word, &str)> {
    let (point, rest) = leading_point(text, rows, size, PairOrder::Protocol)?;
    // After a pair, a third number would be a time or a player, from a format with another origin.
    let has_third = leading_number(text).is_some()
        && rest.strip_prefix(',').and_then(leading_number).is_some_and(|(_, rest)| !rest.starts_with(','));
    Some((Word::Move(Move::Stone(point.filter(|_| !has_third)?)), rest))
}

fn result(text: &str) -> Option<(Word, &str)> {
    let (result, rest) = RESULTS.into_iter().find_map(|(name, result)| Some((result, after(text, name)?)))?;
    (!rest.starts_with(char::is_alphanumeric)).then_some((Word::Ending(ListEnding::Stated(result)), rest))
}

/// A number with a mark after it, or a bare one before a point, as in a spreadsheet.
fn move_number(text: &str) -> Option<(Word, &str)> {
    let (number, rest) = leading_number(text)?;
    let is_marked = rest.strip_prefix(['.', ')', ':']).is_some_and(|rest| leading_number(rest).is_none());
    let next = rest.trim_start_matches([' ', '\t', ',', ';', '"']);
    (is_marked || next.starts_with(|c: char| c.is_ascii_alphabetic() || "黑白".contains(c)))
        .then_some((Word::Number(number as usize), rest))
}

fn keyword(text: &str) -> Option<(Word, &str)> {
    KEYWORDS.into_iter().find_map(|(name, word)| {
        let is_whole = |rest: &&str| {
            !name.is_ascii()
                || !rest.starts_with(char::is_alphabetic)
                || stone(rest, Rows::Top, Size::LARGEST).is_some()
                || after(rest, "pass").is_some()
        };
        Some((word, after(text, name).filter(is_whole)?))
    })
}

fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(start.len())?;
    head.eq_ignore_ascii_case(start).then_some(rest)
}
