//! Game records and opening lists, in the formats that other programs use. `docs/records.md` describes them.

mod pos;
mod psq;
mod sgf;
pub mod tree;

use std::path::Path;

use super::printable;
use super::text::numbered_lines;
use anyhow::{Result, bail, ensure};
pub use sgf::{read_header, read_move, write_header, write_move};

use crate::game::{Color, Game, Illegal, Outcome, Point, Rule, Size};

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub point: Point,
    pub milliseconds: Option<u64>,
    pub comment: String,
    /// Marked as a mistake.
    pub is_bad: bool,
}

impl From<Point> for Move {
    fn from(point: Point) -> Move {
        Move { point, milliseconds: None, comment: String::new(), is_bad: false }
    }
}

/// One game as a file tells it. Nothing has been checked against the rules yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub rule: Option<Rule>,
    /// A rule that the file names but that Sente does not know.
    pub foreign_rule: Option<String>,
    pub size: Option<Size>,
    /// Black's, then white's; empty if unknown.
    pub names: [String; 2],
    pub moves: Vec<Move>,
    pub result: Option<Outcome>,
    /// Why the game ended, or any other remark on the whole of it.
    pub remark: String,
    /// What else the file held, which no conversion keeps.
    pub extras: Vec<String>,
}

/// What to assume where a file does not say.
#[derive(Clone, Copy, Default)]
pub struct Assumed {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
}

/// A record played through.
pub struct Replayed {
    pub game: Game,
    pub outcome: Option<Outcome>,
    /// A forbidden last move, which lost the game and is not on its board.
    pub foul: Option<(Point, Illegal)>,
}

impl Replayed {
    /// The result in words.
    pub fn ending(&self) -> String {
        let outcome = self.outcome.map_or("unfinished".to_owned(), |outcome| outcome.to_string());
        match self.foul {
            Some((point, foul)) => format!("{outcome}, as black's {point} is {foul}"),
            None if self.outcome != self.game.outcome() => format!("{outcome}, as the record states"),
            None => outcome,
        }
    }
}

impl Record {
    pub fn of(game: &Game, names: [String; 2]) -> Record {
        let moves = game.placed().iter().map(|&point| point.into()).collect();
        Record {
            rule: Some(game.rule()),
            size: Some(game.size()),
            names,
            moves,
            result: game.outcome(),
            ..Record::default()
        }
    }

    pub fn points(&self) -> Vec<Point> {
        self.moves.iter().map(|entry| entry.point).collect()
    }

    /// Checks the moves. The board has the last word on the result; the file's counts if the board gives none.
    pub fn replay(&self) -> Result<Replayed> {
        if let (None, Some(name)) = (self.rule, &self.foreign_rule) {
            bail!("its rule {name:?} is unknown; name one with --rule");
        }
        let mut game = Game::new(self.rule.unwrap_or_default(), self.size.unwrap_or(Size::STANDARD));
        for (number, point) in (1..).zip(self.points()) {
            match game.play(point) {
                Ok(()) => {}
                Err(foul @ Illegal::Forbidden(_)) if number == self.moves.len() => {
                    return Ok(Replayed {
                        game,
                        outcome: Some(Outcome::Win(Color::White)),
                        foul: Some((point, foul)),
                    });
                }
                Err(Illegal::OffBoard) if self.size.is_none() => {
                    bail!("move {number} ({point}): off the 15x15 board; give the size with --size")
                }
                Err(Illegal::GameOver) if self.rule.is_none() => bail!(
                    "move {number} ({point}): played after a five; if that was no win, give the rule with --rule"
                ),
                Err(cause) => bail!("move {number} ({point}): {cause}"),
            }
        }
        Ok(Replayed { outcome: game.outcome().or(self.result), game, foul: None })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Sgf,
    Psq,
    Pos,
}

impl Format {
    /// The format that a file name asks for. SGF is the default, since it alone holds the rule.
    pub fn of_path(path: &Path) -> Format {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("psq") => Format::Psq,
            Some("pos" | "txt") => Format::Pos,
            _ => Format::Sgf,
        }
    }

    pub fn write(self, record: &Record) -> String {
        match self {
            Format::Sgf => sgf::write(record),
            Format::Psq => psq::write(record),
            Format::Pos => pos::write(record),
        }
    }

    /// What writing the record in this format would leave out.
    pub fn losses(self, record: &Record) -> Vec<String> {
        let (not_sgf, is_pos) = (self != Format::Sgf, self == Format::Pos);
        let has_comments = !record.remark.is_empty()
            || record.moves.iter().any(|entry| !entry.comment.is_empty() || entry.is_bad);
        let parts = [
            (not_sgf && record.rule.is_some(), "the rule"),
            (is_pos && record.size.is_some(), "the board size"),
            (is_pos && record.names.iter().any(|name| !name.is_empty()), "the players' names"),
            (not_sgf && record.result.is_some(), "the stated result"),
            (is_pos && record.moves.iter().any(|entry| entry.milliseconds.is_some()), "move times"),
            (not_sgf && has_comments, "comments"),
        ];
        parts
            .into_iter()
            .filter(|part| part.0)
            .map(|part| part.1.to_owned())
            .chain(record.extras.iter().cloned())
            .collect()
    }
}

/// Reads every game of a text, whose format is told by its content.
pub fn parse_records(text: &str, assumed: Assumed) -> Result<Vec<Record>> {
    let is_psq = || {
        numbered_lines(text)
            .take_while(|(_, line)| !line.starts_with('('))
            .any(|(_, line)| psq::is_header(line))
    };
    let mut records = match () {
        () if is_psq() => psq::parse(text)?,
        () if tree::find_start(text).is_some() => sgf::parse(text)?,
        () => pos::parse(text)?,
    };
    ensure!(!records.is_empty(), "it holds no game in SGF, psq or pos form");
    for record in &mut records {
        (record.rule, record.size) = (record.rule.or(assumed.rule), record.size.or(assumed.size));
    }
    Ok(records)
}
