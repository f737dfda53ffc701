//! What the protocol asks of a book, and the commands with which Yixin-Board reads and edits one.

// Only `sente engine` has a book.
#![cfg_attr(not(feature = "tools"), allow(dead_code))]

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::inbox::Inbox;
use super::notation::{excerpt, parse_pair, parse_point};
use super::output::Output;
use crate::game::{Game, Move, Point, Setup};
use crate::search::{Limits, Report};

/// A book, as far as the protocol needs to know it. No fault of its own may cost the game.
pub trait Database {
    /// What the book says to a request for a move, which would be searched on this many threads. It must not wait long.
    fn advise(&mut self, setup: &Setup, limits: &Limits, threads: usize, gui: &mut dyn Gui) -> Advice;

    /// Takes a search whose move has been sent. It must not wait.
    fn keep(&mut self, setup: &Setup, limits: &Limits, threads: usize, report: &Report);

    /// Carries out a command. `game` is the engine's, after `START`.
    fn obey(&mut self, command: DatabaseCommand, game: Option<Game>, gui: &mut dyn Gui);
}

/// The manager, as a book sees it.
pub trait Gui {
    /// Sends a `MESSAGE`.
    fn say(&mut self, message: &str);

    /// Whether it has since asked for a move, or for the end.
    fn is_waiting(&mut self) -> bool;
}

pub(super) struct Manager<'a, W> {
    pub inbox: &'a mut Inbox,
    pub output: &'a mut Output<W>,
}

impl<W: Write> Gui for Manager<'_, W> {
    fn say(&mut self, message: &str) {
        self.output.line(format!("MESSAGE {message}"));
    }

    fn is_waiting(&mut self) -> bool {
        self.inbox.has_urgent_mail()
    }
}

#[derive(Default)]
pub struct Advice {
    /// A move to play without a search, and the message that says why.
    pub play: Option<(Point, String)>,
    /// Moves to leave out of the search.
    pub avoid: Vec<Point>,
}

#[derive(Debug, PartialEq)]
pub enum DatabaseCommand {
    Use(bool),
    ReadOnly(bool),
    Open(PathBuf),
    Save,
    Merge(PathBuf),
    /// Copies the branch under the engine's position to a `.db`.
    Split(PathBuf),
    /// The same to a RenLib file.
    ToLib(PathBuf),
    /// About the position after these moves.
    At(Vec<Move>, Action),
    /// One that cannot be carried out, and why.
    Refused(String),
}

#[derive(Debug, PartialEq)]
pub enum Action {
    QueryMoves,
    QueryMovesAndComment,
    QueryValue,
    QueryComment,
    /// Sets the parts that are given.
    EditValue {
        label: Option<u8>,
        score: Option<i16>,
        depth: Option<i16>,
    },
    EditComment(String),
    /// An empty text removes the label.
    EditLabel(Point, String),
    Delete,
    /// With the name of a filter, or none.
    DeleteBelow(String),
}

impl DatabaseCommand {
    /// Reads what follows `INFO`, if it is about the database.
    pub(super) fn setting(text: &str) -> Option<DatabaseCommand> {
        let (key, value) = text.split_once(char::is_whitespace)?;
        let command = match key.to_ascii_lowercase().as_str() {
            "usedatabase" => DatabaseCommand::Use,
            "database_readonly" => DatabaseCommand::ReadOnly,
            _ => return None,
        };
        Some(match value.trim() {
            "0" => command(false),
            "1" => command(true),
            other => {
                DatabaseCommand::Refused(format!("ignored INFO {key}: {} is not 0 or 1", excerpt(other)))
            }
        })
    }

    /// The command with this upper-case word and a file's name.
    pub(super) fn with_path(word: &str, path: &str) -> DatabaseCommand {
        let command = match word {
            "YXSETDATABASE" => DatabaseCommand::Open,
            "YXDBMERGE" | "YXLIBTODB" => DatabaseCommand::Merge,
            "YXDBSPLIT" => DatabaseCommand::Split,
            "YXDBTOLIB" => DatabaseCommand::ToLib,
            _ => return DatabaseCommand::Refused(unsupported(word)),
        };
        let path =
            intact(path).and_then(|path| (!path.is_empty()).then_some(path).context("no file is named"));
        path.map_or_else(|error| DatabaseCommand::refusal(word, &error), |path| command(path.into()))
    }

    /// The command with this word, the rest of its line, and a block.
    pub(super) fn with_block(word: &str, rest: Result<String>, moves: Result<Vec<Move>>) -> DatabaseCommand {
        let command = || Ok(DatabaseCommand::At(moves?, Action::parse(word, &rest?)?));
        command().unwrap_or_else(|error| DatabaseCommand::refusal(word, &error))
    }

    fn refusal(word: &str, error: &anyhow::Error) -> DatabaseCommand {
        DatabaseCommand::Refused(format!("ignored {}: {error}", excerpt(word)))
    }
}

impl Action {
    pub fn is_query(&self) -> bool {
        matches!(
            self,
            Action::QueryMoves | Action::QueryMovesAndComment | Action::QueryValue | Action::QueryComment
        )
    }

    fn parse(word: &str, rest: &str) -> Result<Action> {
        Ok(match word {
            "YXQUERYDATABASEALL" => Action::QueryMoves,
            "YXQUERYDATABASEALLT" => Action::QueryMovesAndComment,
            "YXQUERYDATABASEONE" => Action::QueryValue,
            "YXQUERYDATABASETEXT" => Action::QueryComment,
            "YXEDITTVDDATABASE" => {
                Action::edit_value(rest).context("it takes a mask, a label, a score and a depth")?
            }
            "YXEDITTEXTDATABASE" => Action::EditComment(intact(rest)?.to_owned()),
            "YXEDITLABELDATABASE" => {
                let (point, text) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                Action::EditLabel(parse_point(point)?, intact(text.trim())?.to_owned())
            }
            "YXDELETEDATABASEONE" => Action::Delete,
            "YXDELETEDATABASEALL" => Action::DeleteBelow(rest.to_ascii_lowercase()),
            _ => bail!("Sente has no such command"),
        })
    }

    fn edit_value(text: &str) -> Option<Action> {
        let numbers: Option<Vec<i16>> = text.split_whitespace().map(|number| number.parse().ok()).collect();
        let [mask, label, score, depth] = numbers?.try_into().ok()?;
        let label = i8::try_from(label).ok()? as u8;
        let has = |bit: i16| mask & bit != 0;
        Some(Action::EditValue {
            label: has(1).then_some(label),
            score: has(2).then_some(score),
            depth: has(4).then_some(depth),
        })
    }
}

pub(super) fn unsupported(word: &str) -> String {
    format!("ignored {}: Sente has no such command", excerpt(word))
}

/// Reads a row of a block, in which `-1,-1` is a pass.
pub(super) fn parse_move(text: &str) -> Result<Move> {
    if parse_pair(text) == Some((-1, -1)) { Ok(Move::Pass) } else { parse_point(text).map(Move::Stone) }
}

/// Bytes that are not UTF-8 arrive as the replacement character, and must not be stored so.
fn intact(text: &str) -> Result<&str> {
    ensure!(!text.contains(char::REPLACEMENT_CHARACTER), "its text is not UTF-8");
    Ok(text)
}
