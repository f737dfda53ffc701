//! Joining one book to another.

use anyhow::Result;

use super::analysis::Node;
use super::book::Book;
use super::games::{NewGame, legal_part, load_record};
use super::import::{Added, Importer};
use super::key::Key;
use super::negamax::Changes;
use super::notes::Notes;
use super::opinion::Opinion;

impl Book {
    /// Adds all that `other` holds. With a `source`, its values become that source's opinions, and not Sente's own.
    /// Returns what was added, and how many analyses.
    pub fn merge(&self, other: &Book, source: Option<&str>) -> Result<(Added, usize)> {
        // The two books are never locked at once, or two merges in opposite directions would wait for each other.
        let (mut importer, nodes) = (Importer::new(self), other.nodes()?);
        for key in other.keys("notes")? {
            let setup = key.setup()?;
            importer.add_notes(&setup, other.entry(&setup)?.unwrap_or_default().notes)?;
        }
        let count =
            other.reading(|db| Ok(db.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?))?;
        for id in 1..=count {
            let (header, record) = other.reading(|db| load_record(db, id))?;
            importer.push_game(NewGame::new(header, &legal_part(&record)?, record.to_sgf()))?;
        }
        if let Some(source) = source {
            for (key, node) in &nodes {
                let opinion = Some(Opinion::from_value(node.value, source));
                importer.add_notes(&key.setup()?, Notes { opinion, ..Notes::default() })?;
            }
        }
        importer.commit()?;
        Ok((importer.added(), if source.is_some() { 0 } else { self.merge_nodes(nodes)? }))
    }

    /// One transaction, since a bound on the unrated moves holds only beside the moves that were rated.
    fn merge_nodes(&self, nodes: Vec<(Key, Node)>) -> Result<usize> {
        self.writing(|db| {
            let (mut changes, mut taken) = (Changes::default(), 0);
            for (key, node) in nodes {
                changes.offer(db, &key.setup()?, node.analysis, |ours, is_better| {
                    taken += usize::from(is_better);
                    ours.into_iter().chain(node.others).min()
                })?;
            }
            changes.back_up(db)?;
            Ok(taken)
        })
    }

    fn nodes(&self) -> Result<Vec<(Key, Node)>> {
        self.reading(|db| {
            let mut nodes = Vec::new();
            for key in
                db.prepare("SELECT position FROM analyses")?.query_map([], |row| row.get::<_, Key>(0))?
            {
                let key = key?;
                nodes.extend(Node::load(db, &key, key.setup()?.size())?.map(|node| (key, node)));
            }
            Ok(nodes)
        })
    }
}
