//! From a file, a pasted list or standard input to checked games, for every command that takes a game.

mod advice;
mod game;
mod source;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

pub use game::LoadedGame;
use source::Source;

use crate::game::{Color, IllegalMove, Outcome, Point, Size};
use crate::record::{Format, ReadOptions, Record, RecordError, RecordErrorKind, RecordFile};

/// What messages call a game that has no file.
const PASTED: &str = "the position";

/// What the user adds to a file.
#[derive(Clone, Default)]
pub struct Given {
    pub options: ReadOptions,
    /// Set-up stones as they were typed, since a row from the bottom depends on the game's board.
    pub stones: Vec<(Point, Color)>,
    pub result: Option<Outcome>,
}

/// Some games that are ready to be read.
pub struct Input {
    name: String,
    path: Option<PathBuf>,
    /// Without one there is a single game, which has no moves.
    file: Option<RecordFile>,
    given: Given,
    count: usize,
    /// The fault that ends the file early.
    damage: Option<RecordError>,
}

impl Input {
    /// `source` is `-` for standard input, or a file, or else the game itself. Without any, the board is
    /// empty but for the stones that are given.
    pub fn open(source: Option<&Path>, mut given: Given) -> Result<Input> {
        let Some(source) = source.filter(|source| !source.as_os_str().is_empty()) else {
            return Ok(Input { name: PASTED.into(), path: None, file: None, given, count: 1, damage: None });
        };
        let text = source.to_string_lossy();
        match Source::read(source)? {
            Source::StandardInput(bytes) => Input::of_bytes("standard input", bytes, given),
            Source::File(bytes) => {
                given.options.file_name = text.to_string();
                Ok(Input { path: Some(source.to_owned()), ..Input::of_bytes(&text, bytes, given)? })
            }
            Source::Pasted(missing_file) => {
                // Arguments in Unicode are so whatever encoding a pasted SGF names.
                given.options.encoding =
                    source.to_str().map(|_| "utf-8".to_owned()).or(given.options.encoding);
                // Only in a file are moves that run together taken for a manager's.
                given.options.run_together_rows = None;
                let pasted = Input::of_bytes(PASTED, source.as_os_str().as_encoded_bytes().to_vec(), given)?;
                let slip = || match &pasted.file {
                    Some(file) if file.format() == Format::List && pasted.count == 1 => {
                        file.records().next()?.err()
                    }
                    _ => None,
                };
                let Some(damage) = pasted.damage.clone().or_else(slip) else { return Ok(pasted) };
                Err(missing_file.unwrap_or_else(|| match damage.kind() {
                    RecordErrorKind::NoGame => anyhow!("{text:?} is neither a file nor a list of moves"),
                    _ => anyhow!("{PASTED} is neither a file nor a list of moves: {damage}"),
                }))
            }
        }
    }

    /// For content that is at hand. Errors call it by `name`.
    pub fn of_bytes(name: &str, bytes: Vec<u8>, given: Given) -> Result<Input> {
        let file = RecordFile::new(bytes, &given.options).with_context(|| name.to_owned())?;
        let (mut count, mut damage) = (0, None);
        for game in file.records() {
            match game {
                Err(error) if error.is_fatal() => damage = Some(error),
                _ => count += 1,
            }
        }
        Ok(Input { name: name.to_owned(), path: None, file: Some(file), given, count, damage })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file, if it came from one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn format(&self) -> Option<Format> {
        self.file.as_ref().map(RecordFile::format)
    }

    /// How many games there are, before any damage that ends the file.
    pub fn count(&self) -> usize {
        self.count
    }

    /// An error if the file is cut short or damaged past reading.
    pub fn require_whole(&self) -> Result<()> {
        self.damage.as_ref().map_or(Ok(()), |damage| Err(self.explain(damage, None)))
    }

    /// An error if the record has text that did not decode, which writing it would destroy.
    pub fn require_decoded(&self, record: &Record) -> Result<()> {
        let doubt = record.garbling().map(advice::on_doubt);
        doubt.map_or(Ok(()), |doubt| Err(anyhow!("{}: {doubt}; until then nothing is written", self.name)))
    }

    /// The game with this number, from 1.
    pub fn game(&self, number: usize) -> Result<LoadedGame> {
        self.games(Some(number))?.next().context("there is no such game")?
    }

    /// All the games of a whole file, or only the one with this number, each read when it is asked for.
    pub fn games(&self, only: Option<usize>) -> Result<impl Iterator<Item = Result<LoadedGame>>> {
        self.require_whole()?;
        Ok(self
            .records(only)?
            .map(|(number, record)| self.check(number, record?).map_err(|refusal| refusal.cause)))
    }

    /// The same before any check against the rules, and up to any damage.
    pub fn records(&self, only: Option<usize>) -> Result<impl Iterator<Item = (usize, Result<Record>)>> {
        let numbers = 1..=self.count;
        ensure!(
            only.is_none_or(|only| numbers.contains(&only)),
            "{}: its games are numbered 1 to {}",
            self.name,
            self.count
        );
        let empty = self.file.is_none().then(|| {
            let mut record = Record::default();
            (record.rule, record.size) = (self.given.options.rule, self.given.options.size);
            Ok(record)
        });
        let records = numbers.zip(self.file.iter().flat_map(RecordFile::records).chain(empty));
        let wanted = records.skip(only.map_or(0, |only| only - 1)).take(only.map_or(usize::MAX, |_| 1));
        Ok(wanted.map(|(number, record)| {
            let record = record.map_err(|error| self.explain(&error, None));
            let blame = |cause| anyhow!("{}: game {number}: {cause}", self.name);
            (number, record.and_then(|record| self.complete(record).map_err(blame)))
        }))
    }

    /// Plays a record through.
    pub fn check(&self, number: usize, record: Record) -> Result<LoadedGame, Box<Refusal>> {
        match record.replay() {
            Ok(replayed) => Ok(LoadedGame::new(record, replayed, (number, self.count), &self.given.options)),
            Err(error) => {
                let is_played_on = matches!(
                    error.kind(),
                    RecordErrorKind::Illegal(_, IllegalMove::GameOver | IllegalMove::Forbidden(_))
                );
                let error = if self.file.is_some() { error.in_game(number) } else { error };
                Err(Box::new(Refusal { cause: self.explain(&error, Some(&record)), record, is_played_on }))
            }
        }
    }

    /// Adds what was given for the position and the result.
    fn complete(&self, mut record: Record) -> Result<Record> {
        let Given { options, stones, result } = &self.given;
        if !stones.is_empty() {
            ensure!(
                record.stones.is_empty(),
                "it has set-up stones of its own; leave out --black-stones and --white-stones"
            );
            let size = record.board_size();
            record.stones =
                stones.iter().map(|&(point, color)| (options.rows.orient(size, point), color)).collect();
        }
        if let Some(color) = options.first.filter(|&color| color != record.first) {
            ensure!(
                record.main_line().next().is_none(),
                "its first move is {}'s, so --to-move cannot be {color}",
                record.first
            );
            record.first = color;
        }
        record.result = record.result.or(*result);
        Ok(record)
    }

    fn explain(&self, error: &RecordError, record: Option<&Record>) -> anyhow::Error {
        let size = record.map_or(Size::LARGEST, Record::board_size);
        let doubt = self.file.as_ref().and_then(RecordFile::encoding_doubt);
        let advice = advice::on_error(error, record, self.format(), doubt)
            .map(|advice| format!("; {advice}"))
            .unwrap_or_default();
        anyhow!("{}: {}{advice}", self.name, error.describe(self.given.options.rows, size))
    }
}

/// A record that breaks the rules.
pub struct Refusal {
    pub record: Record,
    pub cause: anyhow::Error,
    /// Whether it only goes on after a five or a foul, as people do who have not noticed one.
    pub is_played_on: bool,
}
