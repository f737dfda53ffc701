//! What people wrote about a position: the rows of `notes`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use rusqlite::{Connection, OptionalExtension, params};

use super::book::Book;
use super::key::Canonical;
use super::opinion::Opinion;
use crate::game::{Point, Setup, Size};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub opinion: Option<Opinion>,
    pub comment: String,
    /// The texts on points of the board. An empty one is a mark. Points that are the same move have the same.
    pub labels: BTreeMap<Point, String>,
}

impl Notes {
    /// Adds what `other` says. No text is lost, and none that is there already is repeated.
    pub fn absorb(&mut self, other: Notes) {
        join(&mut self.comment, &other.comment, "\n\n");
        for (point, label) in other.labels {
            join(self.labels.entry(point).or_default(), &label, "/");
        }
        let is_outranked = |new: &Opinion| self.opinion.as_ref().is_some_and(|old| old.outranks(new));
        if let Some(opinion) = other.opinion.filter(|new| !is_outranked(new)) {
            self.opinion = Some(opinion);
        }
    }

    pub(super) fn load(db: &Connection, position: &Canonical, size: Size) -> Result<Option<Notes>> {
        let mut select =
            db.prepare_cached("SELECT comment, labels, opinion FROM notes WHERE position = ?")?;
        let row = select.query_row([&position.key], |row| row.try_into()).optional()?;
        let Some((comment, labels, opinion)): Option<(String, String, Option<String>)> = row else {
            return Ok(None);
        };
        let damaged = "it is damaged: a position's notes cannot be read";
        let stored: Vec<(Point, String)> = serde_json::from_str(&labels).context(damaged)?;
        let mut labels = BTreeMap::new();
        for (point, label) in stored.into_iter().filter(|&(point, _)| size.contains(point)) {
            labels.extend(position.restore(point).into_iter().map(|point| (point, label.clone())));
        }
        let opinion = opinion.as_deref().map(serde_json::from_str).transpose().context(damaged)?;
        Ok(Some(Notes { opinion, comment, labels }))
    }

    pub(super) fn save(&self, db: &Connection, position: &Canonical) -> Result<()> {
        let mut labels = BTreeMap::<Point, String>::new();
        for (&point, label) in &self.labels {
            join(labels.entry(position.store(point)).or_default(), label, "/");
        }
        let labels = serde_json::to_string(&Vec::from_iter(labels))?;
        let opinion = self.opinion.as_ref().map(serde_json::to_string).transpose()?;
        let mut insert = db.prepare_cached("REPLACE INTO notes VALUES (?, ?, ?, ?)")?;
        insert.execute(params![position.key, self.comment, labels, opinion])?;
        Ok(())
    }
}

impl Book {
    /// Changes a position's notes. A label that is set or removed is so on the point's mirror images too.
    pub fn edit(&self, setup: &Setup, change: impl FnOnce(&mut Notes)) -> Result<()> {
        let position = Canonical::of(setup);
        self.writing(|db| {
            let mut notes = Notes::load(db, &position, setup.size())?.unwrap_or_default();
            let before = notes.labels.clone();
            change(&mut notes);
            let after = notes.labels.clone();
            for &point in
                before.keys().chain(after.keys()).filter(|&point| before.get(point) != after.get(point))
            {
                for mirror in position.mirrors(point) {
                    notes.labels.remove(&mirror);
                    notes.labels.extend(after.get(&point).map(|label| (mirror, label.clone())));
                }
            }
            notes.save(db, &position)
        })
    }
}

/// Appends the parts of `more` that `text` lacks.
pub(super) fn join(text: &mut String, more: &str, separator: &str) {
    if text.is_empty() {
        return text.push_str(more);
    }
    let known: std::collections::HashSet<&str> = text.split(separator).collect();
    let new: Vec<&str> =
        more.split(separator).filter(|part| !part.is_empty() && !known.contains(part)).collect();
    for part in new {
        text.extend([separator, part]);
    }
}
