//! One line of a typed list: its moves, and the numbers, colours and result around them.

use std::fmt;

use super::content::{Content, linked_moves};
use super::word::{ListEnding, Word, first_word};
use crate::game::{Color, Move, Outcome, Point, Rows, Size};
use crate::record::error::{RecordError, Result};
use crate::record::limits::MAX_LINE;
use crate::record::text::excerpt;

const SEPARATORS: &str = ",;_-+|>\"'()[]!?。→–—";

#[derive(Clone, Default)]
pub(super) struct ListLine {
    pub(super) number: usize,
    /// Each with its colour, where that is written before it.
    pub(super) moves: Vec<(Option<Color>, Move)>,
    /// The move number that it starts with.
    pub(super) numbered: Option<usize>,
    /// Each later move number, after how many of the line's moves come before it.
    pub(super) numbers: Vec<(usize, usize)>,
    /// Whether two points follow each other with nothing between, as programs write them.
    pub(super) runs_together: bool,
    /// Whether it is anything but names that run together: spaced, with colours, in numbers or from a link.
    pub(super) is_typed: bool,
    /// Whether it is only spaced names with a pass among them, which is how Sente once wrote such a game.
    pub(super) is_spaced_with_pass: bool,
    /// Each after how many of the line's moves come before it.
    pub(super) comments: Vec<(usize, String)>,
    pub(super) ending: Option<ListEnding>,
    /// Whether it follows a heading, and so begins a game.
    pub(super) is_headed: bool,
    /// The first thing wrong with it. The rest is read all the same, to tell which game it spoils.
    pub(super) fault: Option<RecordError>,
}

impl ListLine {
    /// It fails only if nothing after the line can be trusted either.
    pub(super) fn parse(content: Content, is_headed: bool, rows: Rows, size: Size) -> Result<ListLine> {
        let Content { number, text, comments } = content;
        let (mut line, link) = (ListLine { number, is_headed, ..ListLine::default() }, linked_moves(&text));
        let (moves, rows) = link.map_or((text.as_str(), rows), |moves| (moves, Rows::Bottom));
        let starts = line
            .fill(moves, rows, size)
            .map_err(|error| error.on_line(number).at_move(line.moves.len() + 1))?;
        let comments = comments.into_iter().filter(|(_, comment)| !comment.is_empty());
        line.comments.extend(
            comments.map(|(place, comment)| (starts.partition_point(|&start| start < place), comment)),
        );
        let is_pass = |word: &str| word.eq_ignore_ascii_case("pass");
        line.is_spaced_with_pass = line.moves.len() > 1
            && text.split_whitespace().all(|word| is_pass(word) || word.parse::<Point>().is_ok())
            && text.split_whitespace().any(is_pass);
        if link.is_some() {
            (line.is_typed, line.is_headed, line.ending) = (true, true, Some(ListEnding::Stated(None)));
        }
        Ok(line)
    }

    pub(super) fn says_nothing(&self) -> bool {
        self.moves.is_empty() && self.comments.is_empty() && self.ending.is_none() && self.fault.is_none()
    }

    fn spoil(&mut self, cause: impl fmt::Display) {
        let (number, made) = (self.number, self.moves.len());
        self.fault.get_or_insert_with(|| RecordError::bad_value(cause).on_line(number).at_move(made + 1));
    }

    /// Returns where in the text each move starts.
    fn fill(&mut self, text: &str, rows: Rows, size: Size) -> Result<Vec<usize>> {
        let is_separator = |c: char| c.is_whitespace() || SEPARATORS.contains(c) || c == '.' || c == ':';
        let (mut after, mut color, mut is_bracketed) = (text, None, false);
        let (mut starts, mut last_end) = (Vec::new(), None);
        while let rest = after.trim_start_matches(is_separator)
            && !rest.is_empty()
        {
            if let Some(bracket) = after[..after.len() - rest.len()].matches(['(', ')', '[', ']']).next_back()
            {
                is_bracketed = bracket == "(" || bracket == "[" && !self.moves.is_empty();
            }
            let word;
            (word, after) = match first_word(rest, rows, size) {
                Some(found) => found,
                None => {
                    let (shown, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
                    let cause = format!("{:?} is not a point such as h8", excerpt(shown));
                    if self.moves.is_empty() {
                        return Err(RecordError::malformed(cause));
                    }
                    self.spoil(cause);
                    (Word::Move(Move::Pass), after)
                }
            };
            match word {
                Word::Move(_) if self.moves.len() == MAX_LINE => {
                    return Err(RecordError::too_large(MAX_LINE, "moves in one line of play"));
                }
                Word::Move(_) if is_bracketed && rest.starts_with(char::is_alphabetic) => {
                    self.spoil("a list has no variations in brackets; SGF has")
                }
                Word::Move(_) if self.ending.is_some() => self.spoil("it follows the result"),
                Word::Move(made) => {
                    let start = text.len() - rest.len();
                    let is_apart = last_end.replace(text.len() - after.len()).is_some_and(|end| end < start);
                    self.is_typed |= is_apart || color.is_some() || !rest.starts_with(char::is_alphabetic);
                    starts.push(start);
                    self.moves.push((color.take(), made));
                    self.runs_together |= after.starts_with(|c: char| c.is_ascii_alphabetic());
                }
                Word::Number(number) if self.moves.is_empty() => self.numbered = Some(number),
                Word::Number(number) if self.numbers.len() < MAX_LINE => {
                    self.numbers.push((self.moves.len(), number))
                }
                Word::Number(_) | Word::Filler => {}
                Word::Color(named) => color = Some(named),
                Word::Wins => self.ending = Some(ListEnding::Stated(color.take().map(Outcome::Win))),
                Word::Ending(ListEnding::Resignation) if color.is_some() => {
                    self.ending = Some(ListEnding::Stated(color.take().map(|loser| Outcome::Win(!loser))));
                }
                Word::Ending(ListEnding::Resignation) if self.ending.is_some() => {}
                Word::Ending(ending) => self.ending = Some(ending),
            }
        }
        Ok(starts)
    }
}
