//! One line of a typed list: its moves, and the numbers, colours and result around them.

use crate::game::{Color, Move, Outcome, Point, Rows, Size};
use crate::record::error::{RecordError, Result};
use crate::record::limits::MAX_LINE;
use crate::record::text::{excerpt, numbered_lines};

const SEPARATORS: &str = ",;_-|>\"'()[]!?，、；。→–—";
const RESULTS: [(&str, Option<Outcome>); 10] = [
    ("1-0", Some(Outcome::Win(Color::Black))),
    ("1:0", Some(Outcome::Win(Color::Black))),
    ("0-1", Some(Outcome::Win(Color::White))),
    ("0:1", Some(Outcome::Win(Color::White))),
    ("1/2-1/2", Some(Outcome::Draw)),
    ("1/2", Some(Outcome::Draw)),
    ("0.5-0.5", Some(Outcome::Draw)),
    ("½-½", Some(Outcome::Draw)),
    ("draw", Some(Outcome::Draw)),
    ("*", None),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Stated(Option<Outcome>),
    /// By the side to move.
    Resignation,
}

#[derive(Clone, Default)]
pub(super) struct Line {
    pub(super) number: usize,
    /// Each with its colour, where that is written before it.
    pub(super) moves: Vec<(Option<Color>, Move)>,
    /// The move number that it starts with.
    pub(super) numbered: Option<usize>,
    /// Whether two points follow each other with nothing between, as programs write them.
    pub(super) runs_together: bool,
    pub(super) ending: Option<Ending>,
}

impl Line {
    pub(super) fn parse(number: usize, text: &str, rows: Rows, size: Size) -> Result<Line> {
        let mut line = Line { number, ..Line::default() };
        match line.fill(text, rows, size) {
            Ok(()) => Ok(line),
            Err(error) => Err(error.on_line(number).at_move(line.moves.len() + 1)),
        }
    }

    fn fill(&mut self, text: &str, rows: Rows, size: Size) -> Result<()> {
        let is_separator = |c: char| c.is_whitespace() || SEPARATORS.contains(c) || c == '.' || c == ':';
        let (mut rest, mut color) = (text.trim_start_matches(is_separator), None);
        while !rest.is_empty() {
            let (word, after) = word(rest, rows, size).ok_or_else(|| {
                let shown = rest.split(char::is_whitespace).next().unwrap_or_default();
                RecordError::malformed(format!("{:?} is not a point such as h8", excerpt(shown)))
            })?;
            match word {
                Word::Move(_) if self.ending.is_some() => {
                    return Err(RecordError::malformed("it follows the result"));
                }
                Word::Move(_) if self.moves.len() == MAX_LINE => {
                    return Err(RecordError::too_large(MAX_LINE, "moves in one line of play"));
                }
                Word::Move(made) => {
                    self.moves.push((color.take(), made));
                    self.runs_together |= after.starts_with(|c: char| c.is_ascii_alphabetic());
                }
                Word::Number(number) if self.moves.is_empty() => self.numbered = Some(number),
                Word::Number(_) => {}
                Word::Color(named) => color = Some(named),
                Word::Wins => self.ending = Some(Ending::Stated(color.take().map(Outcome::Win))),
                Word::Ending(Ending::Resignation) if color.is_some() => {
                    self.ending = Some(Ending::Stated(color.take().map(|loser| Outcome::Win(!loser))));
                }
                Word::Ending(Ending::Resignation) if self.ending.is_some() => {}
                Word::Ending(ending) => self.ending = Some(ending),
            }
            rest = after.trim_start_matches(is_separator);
        }
        Ok(())
    }
}

enum Word {
    Move(Move),
    Number(usize),
    Color(Color),
    Wins,
    Ending(Ending),
}

/// What the text starts with, and the rest.
fn word(text: &str, rows: Rows, size: Size) -> Option<(Word, &str)> {
    let after = |start: &str| {
        text.split_at_checked(start.len())
            .filter(|(head, _)| head.eq_ignore_ascii_case(start))
            .map(|(_, rest)| rest)
    };
    let as_point = || {
        let (_, rest) = leading_number(text.get(1..)?)?;
        let named: Point = text[..text.len() - rest.len()].parse().ok()?;
        Some((Word::Move(rows.orient(size, named).into()), rest))
    };
    let as_result = || {
        let (result, rest) = RESULTS.into_iter().find_map(|(name, result)| Some((result, after(name)?)))?;
        (!rest.starts_with(char::is_alphanumeric)).then_some((Word::Ending(Ending::Stated(result)), rest))
    };
    // The protocol's coordinates, which count from 0 at the top left.
    let as_pair = || {
        let (x, rest) = leading_number(text)?;
        let (y, rest) = leading_number(rest.trim_start().strip_prefix([',', '，'])?.trim_start())?;
        // A third number would be a time or a player, from a format with another origin.
        let has_third =
            rest.strip_prefix(',').and_then(leading_number).is_some_and(|(_, rest)| !rest.starts_with(','));
        let point = Size::LARGEST.point(x.try_into().ok()?, y.try_into().ok()?).filter(|_| !has_third)?;
        Some((Word::Move(point.into()), rest))
    };
    let as_number = || {
        let (number, rest) = leading_number(text)?;
        let next = rest.trim_start_matches([' ', '\t', ',', ';', '、', '"']);
        let is_marked =
            rest.starts_with(['.', ')', ':']) && !rest[1..].starts_with(|c: char| c.is_ascii_digit());
        (is_marked || next.starts_with(|c: char| c.is_ascii_alphabetic()))
            .then_some((Word::Number(number), rest))
    };
    let as_keyword = || {
        let keywords = [
            ("pass", Word::Move(Move::Pass)),
            ("black", Word::Color(Color::Black)),
            ("white", Word::Color(Color::White)),
            ("b:", Word::Color(Color::Black)),
            ("w:", Word::Color(Color::White)),
            ("wins", Word::Wins),
            ("resigned", Word::Ending(Ending::Resignation)),
            ("resigns", Word::Ending(Ending::Resignation)),
            ("resign", Word::Ending(Ending::Resignation)),
        ];
        keywords.into_iter().find_map(|(name, word)| Some((word, after(name)?)))
    };
    as_point().or_else(as_result).or_else(as_pair).or_else(as_number).or_else(as_keyword)
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// The lines that hold moves. `#` starts a comment, lines of prose at the top are a title, and a line of
/// separators alone is a spreadsheet's empty row.
pub(in crate::record) fn move_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let content = move |line| str::split(line, '#').next().unwrap_or_default().trim_matches(is_separator);
    let lines = numbered_lines(text).map(move |(number, line)| (number, content(line)));
    lines.filter(|(_, line)| !line.is_empty()).skip_while(|(_, line)| is_title(line))
}

/// A title has a word or no digit. But a line that starts like a list, or has several moves in it, is taken
/// for one, so that a slip of the pen is reported rather than skipped.
fn is_title(line: &str) -> bool {
    let mut rest = line;
    while let Some((word, after)) = word(rest, Rows::Top, Size::LARGEST) {
        rest = after.trim_start_matches([' ', '\t', '.', ':', ',']);
        match word {
            Word::Move(Move::Pass)
                if after.starts_with(char::is_alphabetic)
                    && leading_number(after.get(1..).unwrap_or("")).is_none() =>
            {
                break;
            }
            Word::Move(_) => return false,
            Word::Number(_) | Word::Color(_) => {}
            Word::Wins | Word::Ending(_) => break,
        }
    }
    let chars: Vec<char> = line.chars().take(200).collect();
    let pairs = |is_wanted: fn(char, char) -> bool| {
        chars.windows(2).filter(|pair| is_wanted(pair[0], pair[1])).count()
    };
    let starts_like_moves =
        rest.as_bytes().first_chunk().is_some_and(|[a, b]| a.is_ascii_alphabetic() && b.is_ascii_digit());
    let moves =
        pairs(|a, b| (a.is_ascii_alphabetic() || a == ',') && (b.is_ascii_digit() || a == ',' && b == '-'));
    let has_word = pairs(|a, b| a.is_alphabetic() && b.is_alphabetic()) > 0;
    !starts_like_moves && moves < 2 && (has_word || !chars.iter().any(char::is_ascii_digit))
}
