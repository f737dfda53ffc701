//! The games of a file or a pasted text, checked and explained. Every command, and the board, opens them this way.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::loaded_game::LoadedGame;
use crate::game::{Color, IllegalMove, Outcome, Point, Size};
use crate::record::{Format, ReadOptions, Record, RecordDoubt, RecordError, RecordErrorKind, RecordFile};

/// Tells the user what to do about a file, in terms of one front end's flags or buttons.
pub trait Adviser: Sync {
    /// The doubt in words, with the way to settle it.
    fn on_doubt(&self, doubt: RecordDoubt) -> String;

    /// `record` is there if it could be read, but not played through.
    fn on_error(&self, _error: &RecordError, _record: Option<&Record>, _file: &RecordFile) -> Option<String> {
        None
    }
}

/// What the user adds to a file.
#[derive(Clone, Default)]
pub struct Given {
    pub options: ReadOptions,
    /// Set-up stones as they were typed, since a row from the bottom depends on the game's board.
    pub stones: Vec<(Point, Color)>,
    pub result: Option<Outcome>,
}

/// Some games that are ready to be read.
pub struct Document {
    name: String,
    path: Option<PathBuf>,
    /// Without one there is a single game, which has no moves.
    file: Option<RecordFile>,
    given: Given,
    count: usize,
    /// The fault that ends the file early.
    damage: Option<RecordError>,
    pub(super) adviser: &'static dyn Adviser,
}

impl Document {
    /// Errors call it by `name`. Without bytes it is one game, whose board is empty but for the stones that are given.
    pub fn new(
        name: &str,
        bytes: Option<Vec<u8>>,
        given: Given,
        adviser: &'static dyn Adviser,
    ) -> Result<Document> {
        let file = bytes
            .map(|bytes| RecordFile::new(bytes, &given.options))
            .transpose()
            .with_context(|| name.to_owned())?;
        let (mut count, mut damage) = (usize::from(file.is_none()), None);
        for game in file.iter().flat_map(RecordFile::records) {
            match game {
                Err(error) if error.is_fatal() => damage = Some(error),
                _ => count += 1,
            }
        }
        Ok(Document { name: name.to_owned(), path: None, file, given, count, damage, adviser })
    }

    /// Says which file it was read from.
    pub fn at(self, path: &Path) -> Document {
        Document { path: Some(path.to_owned()), ..self }
    }

    /// Why this is no game at all: it is damaged, or it is a single list that cannot be read.
    pub fn fault(&self) -> Option<RecordError> {
        let list = self.file.as_ref().filter(|file| file.format() == Format::List && self.count == 1);
        self.damage.clone().or_else(|| list?.records().next()?.err())
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file, if it came from one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The format, unless there were no bytes.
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
        let doubt = record.garbling().map(|doubt| self.adviser.on_doubt(doubt));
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

    /// What the file left open about a record, each with the way to settle it, and what was given in vain.
    pub fn notes_on(&self, record: &Record) -> Vec<String> {
        let given = &self.given.options;
        let doubts = record.doubts().iter().filter(|doubt| match doubt {
            RecordDoubt::Turn => given.first.is_none(),
            RecordDoubt::WinningSeat => record.outcome() == Ok(None),
            _ => true,
        });
        let mut notes: Vec<String> = doubts.map(|&doubt| self.adviser.on_doubt(doubt)).collect();
        let (rule, size) = (record.rule.unwrap_or_default(), record.board_size());
        if given.rule.is_some_and(|given| given != rule) {
            notes.push(format!("it is {rule}, which the rule that was given does not change"));
        }
        if given.size.is_some_and(|given| given != size) {
            notes.push(format!("it is {size}, which the size that was given does not change"));
        }
        notes
    }

    /// Plays a record through.
    pub fn check(&self, number: usize, record: Record) -> Result<LoadedGame, Box<Refusal>> {
        match record.replay() {
            Ok(replayed) => Ok(LoadedGame::new(self, number, record, replayed)),
            Err(error) => {
                use IllegalMove::{Forbidden, GameOver};
                let is_played_on =
                    matches!(error.kind(), RecordErrorKind::Illegal(_, GameOver | Forbidden(_)));
                let error = if self.file.is_some() { error.in_game(number) } else { error };
                Err(Box::new(Refusal { cause: self.explain(&error, Some(&record)), record, is_played_on }))
            }
        }
    }

    /// Adds what was given for the position and the result.
    fn complete(&self, mut record: Record) -> Result<Record> {
        let Given { options, stones, result } = &self.given;
        if !stones.is_empty() {
            ensure!(record.stones.is_empty(), "it has set-up stones of its own, so no others can be given");
            let size = record.board_size();
            record.stones =
                stones.iter().map(|&(point, color)| (options.rows.orient(size, point), color)).collect();
        }
        if let Some(color) = options.first.filter(|&color| color != record.first) {
            ensure!(
                record.main_line().next().is_none(),
                "its first move is {}'s, so {color} cannot be the side to move",
                record.first
            );
            record.first = color;
        }
        record.result = record.result.or(*result);
        Ok(record)
    }

    fn explain(&self, error: &RecordError, record: Option<&Record>) -> anyhow::Error {
        let size = record.map_or(Size::LARGEST, Record::board_size);
        let advice = self.file.as_ref().and_then(|file| self.adviser.on_error(error, record, file));
        let advice = advice.map(|advice| format!("; {advice}")).unwrap_or_default();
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
