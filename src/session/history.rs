//! Undo and redo, to any depth.
//!
//! A step is a memento: it restores a state, and knows nothing of the edit that left it. So no kind of edit can lack an
//! undo. A record can be huge, so a step holds only the part of its SGF that differs.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::stored::Place;

#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
}

/// Two stacks, each with its nearest step last.
#[derive(Default, Serialize, Deserialize)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
}

/// The way to another state of one of a file's games.
#[derive(Serialize, Deserialize)]
pub struct Step {
    pub game: usize,
    pub place: Place,
    /// There is none if the record is the same.
    splice: Option<Splice>,
}

impl History {
    pub fn next(&self, direction: Direction) -> Option<&Step> {
        match direction {
            Direction::Undo => self.undo.last(),
            Direction::Redo => self.redo.last(),
        }
    }

    pub fn stack(&mut self, direction: Direction) -> &mut Vec<Step> {
        match direction {
            Direction::Undo => &mut self.undo,
            Direction::Redo => &mut self.redo,
        }
    }

    pub fn has_other_records(&self) -> bool {
        self.undo.iter().chain(&self.redo).any(|step| step.splice.is_some())
    }

    /// Follows a change of a game's record, so that its nearest steps lead where they did.
    pub fn rebase(&mut self, game: usize, old: &str, new: &str) {
        for stack in [&mut self.undo, &mut self.redo] {
            if let Some(step) = stack.iter_mut().rfind(|step| step.game == game)
                && let Some(target) = step.record_from(old)
            {
                step.splice = Splice::between(new, &target);
            }
        }
    }
}

impl Step {
    /// To this place, with the record as it is now.
    pub fn new(game: usize, place: Place) -> Step {
        Step { game, place, splice: None }
    }

    /// The record that it leads to, unless it was made for another than `sgf`.
    pub fn record_from(&self, sgf: &str) -> Option<String> {
        self.splice.as_ref().map_or_else(|| Some(sgf.to_owned()), |splice| splice.apply(sgf))
    }

    pub fn between(self, from: &str, to: &str) -> Step {
        Step { splice: Splice::between(from, to), ..self }
    }
}

/// What turns one text into another.
#[derive(Serialize, Deserialize)]
struct Splice {
    /// Of the text that it applies to. A crash, or another program, can leave a different one in the store.
    checksum: u32,
    replaced: Range<usize>,
    with: String,
}

impl Splice {
    fn between(from: &str, to: &str) -> Option<Splice> {
        fn shared_bytes(pairs: impl Iterator<Item = (char, char)>) -> usize {
            pairs.take_while(|(one, other)| one == other).map(|(letter, _)| letter.len_utf8()).sum()
        }
        let start = shared_bytes(from.chars().zip(to.chars()));
        let tail = shared_bytes(from[start..].chars().rev().zip(to[start..].chars().rev()));
        (from != to).then(|| Splice {
            checksum: crc32fast::hash(from.as_bytes()),
            replaced: start..from.len() - tail,
            with: to[start..to.len() - tail].to_owned(),
        })
    }

    fn apply(&self, text: &str) -> Option<String> {
        let parts = [text.get(..self.replaced.start)?, &self.with, text.get(self.replaced.end..)?];
        (crc32fast::hash(text.as_bytes()) == self.checksum).then(|| parts.concat())
    }
}
