//! A game as the commands get it.

use super::Document;
use crate::game::Outcome;
use crate::record::{Record, RecordDoubt, Replayed};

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
        let (given, games_in_file) = (&document.given.options, document.count());
        let mut doubts = record.doubts().to_vec();
        doubts.retain(|doubt| match doubt {
            RecordDoubt::Turn => given.first.is_none(),
            RecordDoubt::WinningSeat => replayed.outcome().is_none(),
            _ => true,
        });
        doubts.extend(record.rule_doubt(&replayed));
        let (rule, size) = (replayed.game.rule(), replayed.game.size());
        let mut notes: Vec<String> = doubts.iter().map(|&doubt| document.adviser.on_doubt(doubt)).collect();
        if given.rule.is_some_and(|given| given != rule) {
            notes.push(format!("it is {rule}, which the rule that was given does not change"));
        }
        if given.size.is_some_and(|given| given != size) {
            notes.push(format!("it is {size}, which the size that was given does not change"));
        }
        let is_rule_in_doubt = doubts.iter().any(|doubt| matches!(doubt, RecordDoubt::Rule(..)));
        LoadedGame { record, replayed, number, games_in_file, notes, is_rule_in_doubt }
    }

    /// The outcome, unless it depends on a rule that is only assumed.
    pub fn certain_outcome(&self) -> Option<Outcome> {
        self.replayed.outcome().filter(|_| !self.is_rule_in_doubt)
    }
}
