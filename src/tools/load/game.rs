//! A game as the commands get it.

use super::advice;
use crate::game::Outcome;
use crate::record::{ReadOptions, Record, RecordDoubt, Replayed};

/// A game that has been checked against the rules.
#[derive(Clone)]
pub struct LoadedGame {
    pub record: Record,
    pub replayed: Replayed,
    /// Its place in the file, from 1.
    pub number: usize,
    pub games_in_file: usize,
    doubts: Vec<RecordDoubt>,
    /// What else the user should know of it.
    notes: Vec<String>,
}

impl LoadedGame {
    pub(super) fn new(
        record: Record,
        replayed: Replayed,
        (number, games_in_file): (usize, usize),
        given: &ReadOptions,
    ) -> LoadedGame {
        let mut doubts = record.doubts().to_vec();
        doubts.retain(|doubt| match doubt {
            RecordDoubt::Turn => given.first.is_none(),
            RecordDoubt::WinningSeat => replayed.outcome.is_none(),
            _ => true,
        });
        doubts.extend(record.rule_doubt(&replayed));
        let (rule, size) = (replayed.game.rule(), replayed.game.size());
        let overruled = |stated: String, flag| format!("it is {stated}, which {flag} does not change");
        let mut notes = Vec::new();
        notes
            .extend(given.rule.filter(|&given| given != rule).map(|_| overruled(rule.to_string(), "--rule")));
        notes
            .extend(given.size.filter(|&given| given != size).map(|_| overruled(size.to_string(), "--size")));
        LoadedGame { record, replayed, number, games_in_file, doubts, notes }
    }

    /// What the file left open, each with the flag that settles it, and the flags that it overruled.
    pub fn notes(&self) -> Vec<String> {
        self.doubts.iter().map(|&doubt| advice::on_doubt(doubt)).chain(self.notes.clone()).collect()
    }

    pub fn add_note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// The outcome, unless it depends on a rule that is only assumed.
    pub fn certain_outcome(&self) -> Option<Outcome> {
        self.replayed
            .outcome
            .filter(|_| !self.doubts.iter().any(|doubt| matches!(doubt, RecordDoubt::Rule(..))))
    }
}
