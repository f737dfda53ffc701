//! Adding games and trees, in batches. Adding the same again changes nothing, so a run that was cut short is repeated.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

use anyhow::{Error, Result};

use super::book::Book;
use super::games::{FoundGame, NewGame};
use super::key::{Canonical, Images};
use super::notes::Notes;
use super::opinion::Opinion;
use super::records::legal_part;
use super::visits::{self, RUN_LENGTH};
use crate::game::{Game, Move, Outcome, Point, Rule, Setup, Size};
use crate::record::{Format, Record, RecordNode, counted};
use crate::study::{Document, LoadedGame};

/// A position's notes take about as much memory and time as so many visits.
const NOTES_WEIGHT: usize = 5;

/// The SGF property by which an exported branch says that it is no game.
pub(super) const TREE_MARK: &str = "XT";

/// What is in the book so far, of all that was given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Added {
    pub games: u64,
    pub known_games: u64,
    /// Of trees and databases.
    pub positions: u64,
    pub known_positions: u64,
    /// Branches of trees that begin on an occupied point or off the board, and were left out.
    pub impossible: u64,
}

impl fmt::Display for Added {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let part = |new: u64, known: u64, noun: &str| {
            let known = if known > 0 { format!(" ({known} more it had)") } else { String::new() };
            (new > 0 || !known.is_empty()).then(|| format!("{}{known}", counted(new, &format!("new {noun}"))))
        };
        let parts = [
            part(self.games, self.known_games, "game"),
            part(self.positions, self.known_positions, "position"),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        f.write_str(&if parts.is_empty() { "no games or notes".to_owned() } else { parts.join(", ") })?;
        if self.impossible > 0 {
            write!(
                f,
                "; left out {} with a stone on another or off the board",
                counted(self.impossible, "variation")
            )?;
        }
        Ok(())
    }
}

/// Collects what is to be added, and commits it whenever there is enough. [`commit`](Importer::commit) writes the rest.
pub struct Importer<'a> {
    /// Whether all records are trees, or all are games. Otherwise each is judged by what it holds.
    pub as_trees: Option<bool>,
    book: &'a Book,
    games: Vec<NewGame>,
    notes: Vec<(Canonical, Size, Notes)>,
    weight: usize,
    added: Added,
    leagues: Vec<(Rule, Size)>,
}

impl<'a> Importer<'a> {
    pub fn new(book: &'a Book) -> Importer<'a> {
        Importer {
            as_trees: None,
            book,
            games: Vec::new(),
            notes: Vec::new(),
            weight: 0,
            added: Added::default(),
            leagues: Vec::new(),
        }
    }

    /// What has been committed.
    pub fn added(&self) -> Added {
        self.added
    }

    /// The same in words, with the rules and sizes, since a file that names none may not go where the user expects.
    pub fn summary(&self) -> String {
        let leagues: Vec<String> = self.leagues.iter().map(|(rule, size)| format!("{rule} {size}")).collect();
        let place =
            if leagues.is_empty() { String::new() } else { format!(", filed under {}", leagues.join(", ")) };
        format!("{}{place}", self.added)
    }

    /// Whether a record is somebody's study, whose every variation and comment belongs to the positions. Otherwise it
    /// is a game: its main line counts, and the rest stays in its record.
    pub(super) fn is_tree(record: &Record, format: Option<Format>) -> bool {
        let is_annotated = || record.nodes().any(|node| notes_of(node) != Notes::default());
        let was_played = FoundGame::of(record, record.result) != FoundGame::default()
            || record.main_line().any(|node| node.time().is_some());
        format == Some(Format::RenLib)
            || record.property(TREE_MARK).is_some()
            || !was_played
                && (record.has_variations() || is_annotated() || record.main_line().next().is_none())
    }

    /// Adds one of a document's records, as a tree or a game, or returns why it is left out. Only trouble with the book
    /// is an error. `on_legal` sees a record that keeps the rules.
    pub fn add_record(
        &mut self,
        document: &Document,
        (number, record): (usize, Result<Record>),
        on_legal: impl FnOnce(&LoadedGame),
    ) -> Result<Option<Error>> {
        let record = match record.and_then(|record| document.require_decoded(&record).map(|()| record)) {
            Ok(record) => record,
            Err(fault) => return Ok(Some(fault)),
        };
        let is_tree = self.as_trees.unwrap_or_else(|| Importer::is_tree(&record, document.format()));
        let source =
            document.path().and_then(Path::file_name).map_or(document.name().into(), OsStr::to_string_lossy);
        match document.check(number, record).inspect(on_legal) {
            Ok(game) if is_tree => self.add_tree(&game.record, &source)?,
            Ok(game) => self.add_game(&game.record, &game.replayed.game, game.replayed.outcome())?,
            Err(refusal) if refusal.is_played_on && is_tree => self.add_tree(&refusal.record, &source)?,
            // The federation's games go on after fouls and fives that nobody noticed. Without a rule, it is more
            // likely that the game was not freestyle.
            Err(refusal) if refusal.is_played_on && refusal.record.rule.is_some() => {
                self.add_game(&refusal.record, &legal_part(&refusal.record)?, refusal.record.result)?
            }
            Err(refusal) => return Ok(Some(refusal.cause)),
        }
        Ok(None)
    }

    /// `game` is the record's main line, as far as that is legal.
    pub(super) fn add_game(&mut self, record: &Record, game: &Game, outcome: Option<Outcome>) -> Result<()> {
        self.note_league(game.start());
        let mut stored = record.clone();
        (stored.rule, stored.size) = (Some(game.rule()), Some(game.size()));
        self.push_game(NewGame::new(FoundGame::of(record, outcome), game, stored.to_sgf()))
    }

    pub(super) fn push_game(&mut self, game: NewGame) -> Result<()> {
        self.weight += game.weight();
        self.games.push(game);
        self.commit_if_full()
    }

    /// Players' trees go on after fouls and fives, and are taken as they are. A move's label that states a value becomes
    /// the opinion of `source`.
    pub(super) fn add_tree(&mut self, record: &Record, source: &str) -> Result<()> {
        let mut setup = record.root().game()?.setup();
        self.note_league(&setup);
        let mut images = Images::of(&setup);
        let mut notes = Notes { comment: record.remark.clone(), ..Notes::default() };
        notes.absorb(notes_of(record.root()));
        self.push_notes(images.canonical(), setup.size(), notes)?;
        let mut path = vec![(Move::Pass, record.root().first_child())];
        while let Some((arrival, next)) = path.last_mut() {
            let Some(node) = *next else {
                images.unmake(*arrival);
                arrival.point().and_then(|point| setup.remove(point));
                path.pop();
                continue;
            };
            *next = node.next_sibling();
            let made = node.made().unwrap_or(Move::Pass);
            if made
                .point()
                .is_some_and(|point| setup.stone(point).is_some() || setup.put(point, !node.turn()).is_err())
            {
                self.added.impossible += 1;
                continue;
            }
            images.make(made);
            let mut labels = node.parent().into_iter().flat_map(RecordNode::labels);
            let label = labels.find(|&(point, _)| made == point.into());
            let opinion = label.and_then(|(_, text)| Opinion::from_label(text, source));
            self.push_notes(images.canonical(), setup.size(), Notes { opinion, ..notes_of(node) })?;
            path.push((made, node.first_child()));
        }
        Ok(())
    }

    /// Joins these notes to the position's.
    pub fn add_notes(&mut self, setup: &Setup, notes: Notes) -> Result<()> {
        self.note_league(setup);
        self.push_notes(Canonical::of(setup), setup.size(), notes)
    }

    fn note_league(&mut self, setup: &Setup) {
        if !self.leagues.contains(&(setup.rule(), setup.size())) {
            self.leagues.push((setup.rule(), setup.size()));
        }
    }

    fn push_notes(&mut self, position: Canonical, size: Size, notes: Notes) -> Result<()> {
        self.weight += NOTES_WEIGHT + notes.comment.len() / 100 + notes.labels.len();
        self.notes.push((position, size, notes));
        self.commit_if_full()
    }

    fn commit_if_full(&mut self) -> Result<()> {
        if self.weight >= RUN_LENGTH { self.commit() } else { Ok(()) }
    }

    pub fn commit(&mut self) -> Result<()> {
        let (games, mut notes) = (std::mem::take(&mut self.games), std::mem::take(&mut self.notes));
        notes.sort_by(|(one, ..), (other, ..)| one.key.cmp(&other.key));
        self.weight = 0;
        self.added = self.book.writing(|db| {
            let (mut added, mut visits) = (self.added, Vec::new());
            for game in games {
                *if game.save(db, &mut visits)? { &mut added.games } else { &mut added.known_games } += 1;
            }
            visits::save(db, visits)?;
            let mut last = None;
            for (position, size, more) in notes {
                let known = Notes::load(db, &position, size)?;
                if last.replace(position.key.clone()).as_ref() != Some(&position.key) {
                    *if known.is_none() { &mut added.positions } else { &mut added.known_positions } += 1;
                }
                let mut joined = known.clone().unwrap_or_default();
                joined.absorb(more);
                if known.as_ref() != Some(&joined) {
                    joined.save(db, &position)?;
                }
            }
            Ok(added)
        })?;
        Ok(())
    }
}

fn notes_of(node: RecordNode) -> Notes {
    let marks = node.marks().map(|point| (point, String::new()));
    let is_value = |&(point, text): &(Point, &str)| {
        Opinion::from_label(text, "").is_some() && node.child(point.into()).is_some()
    };
    let labels = node.labels().filter(|label| !is_value(label)).map(|(point, text)| (point, text.to_owned()));
    let labels = marks.chain(labels).collect();
    Notes { opinion: None, comment: node.comment(), labels }
}
