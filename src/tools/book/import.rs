//! Adding games and trees, in batches. Adding the same again changes nothing, so a run that was cut short is repeated.

use std::fmt;

use anyhow::Result;

use super::book::Book;
use super::games::{FoundGame, NewGame, legal_part};
use super::key::{Canonical, Images};
use super::notes::Notes;
use super::visits::{self, RUN_LENGTH};
use crate::game::{Game, Move, Outcome, Setup, Size};
use crate::record::{Format, Record, RecordNode, counted};

/// A position's notes take about as much memory and time as so many visits.
const NOTES_WEIGHT: usize = 5;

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
    book: &'a Book,
    games: Vec<NewGame>,
    notes: Vec<(Canonical, Size, Notes)>,
    weight: usize,
    added: Added,
}

impl<'a> Importer<'a> {
    pub fn new(book: &'a Book) -> Importer<'a> {
        Importer { book, games: Vec::new(), notes: Vec::new(), weight: 0, added: Added::default() }
    }

    /// What has been committed.
    pub fn added(&self) -> Added {
        self.added
    }

    /// Whether a record is somebody's study, whose every variation and comment belongs to the positions. Otherwise it
    /// is a game: its main line counts, and the rest stays in its record.
    pub fn is_tree(record: &Record, format: Option<Format>) -> bool {
        let is_annotated = || record.nodes().any(|node| notes_of(node) != Notes::default());
        let is_anonymous = record.names.iter().all(String::is_empty) && record.result.is_none();
        format == Some(Format::RenLib)
            || is_anonymous
                && record.main_line().all(|node| node.time().is_none())
                && (record.has_variations() || is_annotated() || record.main_line().next().is_none())
    }

    /// `game` is the record's main line.
    pub fn add_game(&mut self, record: &Record, game: &Game, outcome: Option<Outcome>) -> Result<()> {
        let mut stored = record.clone();
        (stored.rule, stored.size) = (Some(game.rule()), Some(game.size()));
        self.push_game(NewGame::new(FoundGame::of(record, outcome), game, stored.to_sgf()))
    }

    /// For a game that goes on after a five or a foul that nobody noticed. It is found by its positions up to there.
    pub fn add_played_on(&mut self, record: &Record) -> Result<()> {
        self.add_game(record, &legal_part(record)?, record.result)
    }

    pub(super) fn push_game(&mut self, game: NewGame) -> Result<()> {
        self.weight += game.weight();
        self.games.push(game);
        self.commit_if_full()
    }

    /// Players' trees go on after fouls and fives, and are taken as they are.
    pub fn add_tree(&mut self, record: &Record) -> Result<()> {
        let mut setup = record.root().game()?.setup();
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
            self.push_notes(images.canonical(), setup.size(), notes_of(node))?;
            path.push((made, node.first_child()));
        }
        Ok(())
    }

    /// Joins these notes to the position's.
    pub fn add_notes(&mut self, setup: &Setup, notes: Notes) -> Result<()> {
        self.push_notes(Canonical::of(setup), setup.size(), notes)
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
    let labels = marks.chain(node.labels().map(|(point, label)| (point, label.to_owned()))).collect();
    Notes { opinion: None, comment: node.comment(), labels }
}
