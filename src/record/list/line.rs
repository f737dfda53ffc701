//! One line of a typed list: its moves, and the numbers, colours and result around them.

use super::word::{Ending, Word, first_word};
use crate::game::{Color, Move, Outcome, Rows, Size};
use crate::record::error::{RecordError, Result};
use crate::record::limits::MAX_LINE;
use crate::record::text::{excerpt, numbered_lines};

const SEPARATORS: &str = ",;_-|>\"'()[]!?，、；。→–—";
#[derive(Clone, Default)]
pub(super) struct Line {
    pub(super) number: usize,
    /// Each with its colour, where that is written before it.
    pub(super) moves: Vec<(Option<Color>, Move)>,
    /// The move number that it starts with.
    pub(super) numbered: Option<usize>,
    /// Each later move number, after how many of the line's moves come before it.
    pub(super) numbers: Vec<(usize, usize)>,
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
            let (word, after) = first_word(rest, rows, size).ok_or_else(|| {
                let shown = rest.split(char::is_whitespace).next().unwrap_or_default();
                RecordError::malformed(format!("{:?} is not a point such as h8", excerpt(shown)))
            })?;
            let before = text[..text.len() - rest.len()].trim_end();
            let is_bracketed = before.ends_with('(') || before.ends_with('[') && !self.moves.is_empty();
            match word {
                Word::Move(_) if is_bracketed && rest.starts_with(char::is_alphabetic) => {
                    return Err(RecordError::malformed("a list has no variations in brackets; SGF has"));
                }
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
                Word::Number(number) if self.numbers.len() < MAX_LINE => {
                    self.numbers.push((self.moves.len(), number))
                }
                Word::Number(_) | Word::Filler => {}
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
    while let Some((word, after)) = first_word(rest, Rows::Top, Size::LARGEST) {
        rest = after.trim_start_matches([' ', '\t', '.', ':', ',']);
        match word {
            Word::Move(_) => return false,
            Word::Number(_) | Word::Color(_) | Word::Filler => {}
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
    let has_wide_point = pairs(|a, b| matches!((a, b), ('ａ'..='ｚ' | 'Ａ'..='Ｚ', '０'..='９'))) > 0;
    !starts_like_moves
        && !has_wide_point
        && moves < 2
        && (has_word || !chars.iter().any(char::is_ascii_digit))
}
