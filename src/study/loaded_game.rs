//! A game as the commands get it.

use super::Document;
use crate::game::Outcome;
use crate::record::{Record, Replayed};

/// A game that has been checked against the rules.
#[derive(Clone)]
pub struct LoadedGame {
    pub record: Record,
    pub replayed: Replayed,
    /// Its place in the file, from 1.
    pub number: usize,
    pub games_in_file: usize,
    /// What the file left open, each with the way to settle it, and whatever else the user should know.
    pub notes: Vec<String>,
    is_rule_in_doubt: bool,
}

impl LoadedGame {
    pub(super) fn new(document: &Document, number: usize, record: Record, replayed: Replayed) -> LoadedGame {
        let rule_doubt = record.rule_doubt(&replayed);
        let mut notes = document.notes_on(&record);
        notes.extend(rule_doubt.map(|doubt| document.adviser.on_doubt(doubt)));
        let (games_in_file, is_rule_in_doubt) = (document.count(), rule_doubt.is_some());
        LoadedGame { record, replayed, number, games_in_file, notes, is_rule_in_doubt }
    }

    /// The outcome, unless it depends on a rule that is only assumed.
    pub fn certain_outcome(&self) -> Option<Outcome> {
        self.replayed.outcome().filter(|_| !self.is_rule_in_doubt)
    }
}
