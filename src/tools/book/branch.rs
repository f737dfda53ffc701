//! What lies under a position, as single entries or as a tree of moves.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use rusqlite::Connection;

use super::book::Book;
use super::fork::Fork;
use super::games::Filter;
use super::import::TREE_MARK;
use super::key::{Canonical, Images, Key, successors};
use super::page::{Entry, book_moves};
use crate::game::{Game, Move, Setup};
use crate::record::{MAX_LINE, NodeId, Record, RecordNodeMut};

/// Of a tree that is written.
const MAX_MOVES: usize = 5_000_000;

impl Book {
    /// Hands over each position that has an entry, in its canonical form. With a `root`, only those of its rule and
    /// size that hold all its stones, in one image or another.
    pub fn each_entry(
        &self,
        root: Option<&Setup>,
        mut take: impl FnMut(Setup, Entry) -> Result<()>,
    ) -> Result<()> {
        for key in self.keys_under(root)? {
            let setup = key.setup()?;
            if let Some(entry) = self.entry(&setup)? {
                take(setup, entry)?;
            }
        }
        Ok(())
    }

    /// How many positions have an analysis.
    pub fn analysed(&self) -> Result<u32> {
        self.reading(|db| Ok(db.query_row("SELECT count(*) FROM analyses", [], |row| row.get(0))?))
    }

    /// The game, and after it the book's moves, the best first, with their comments and labels. A value is a label on
    /// its move's point, where there is no other. A position that is reached again is not continued again. Also returns how
    /// many entries under the position none of these moves lead to.
    pub fn branch(&self, game: &Game, filter: &Filter, least_games: u32) -> Result<(Record, usize)> {
        let unreached: HashSet<Key> = self.keys_under(Some(&game.setup()))?.into_iter().collect();
        let mut walk = Walk {
            record: Record::from(game),
            game: game.clone(),
            stone_counts: unreached.iter().map(Key::stone_count).collect(),
            entries: unreached,
            seen: HashSet::new(),
            filter,
            least_games: least_games.max(1),
            moves: 0,
        };
        walk.record.result = None;
        walk.record.add_property(TREE_MARK, "1");
        let end = walk.record.add_line(game.moves()).id();
        self.reading(|db| walk.continue_from(db, end))?;
        Ok((walk.record, walk.entries.difference(&walk.seen).count()))
    }

    pub(super) fn keys(&self, table: &'static str) -> Result<Vec<Key>> {
        self.reading(|db| {
            let mut select = db.prepare(&format!("SELECT position FROM {table}"))?;
            Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    fn keys_under(&self, root: Option<&Setup>) -> Result<Vec<Key>> {
        let keys = self.keys("analyses UNION SELECT position FROM notes")?;
        let Some(root) = root else { return Ok(keys) };
        let (league, stones, mut under) =
            (Key::league(root.rule(), root.size()), Images::of(root), Vec::new());
        for key in keys.into_iter().filter(|key| key.bytes().starts_with(&league)) {
            if Images::of(&key.setup()?).contains(&stones) {
                under.push(key);
            }
        }
        Ok(under)
    }
}

struct Walk<'a> {
    record: Record,
    game: Game,
    entries: HashSet<Key>,
    /// Of the entries. Most positions of games are far beyond them, and need not try every point.
    stone_counts: HashSet<usize>,
    seen: HashSet<Key>,
    filter: &'a Filter,
    least_games: u32,
    moves: usize,
}

impl Walk<'_> {
    fn continue_from(&mut self, db: &Connection, node: NodeId) -> Result<()> {
        let (setup, size) = (self.game.setup(), self.game.size());
        let here = Canonical::of(&setup);
        if self.game.moves().len() >= MAX_LINE || !self.seen.insert(here.key.clone()) {
            return Ok(());
        }
        let (entry, moves) =
            (Entry::load(db, &here, size)?.unwrap_or_default(), self.next_moves(db, &setup, &here)?);
        write_notes(self.record.node_mut(node), &entry, &moves, &here);
        for (made, ..) in moves {
            self.moves += 1;
            ensure!(
                self.moves <= MAX_MOVES,
                "the branch has over {MAX_MOVES} moves; take a later position, or a higher --min-games"
            );
            let child = self.record.node_mut(node).then(made).id();
            self.game.make(made)?;
            self.continue_from(db, child)?;
            self.game.undo();
        }
        Ok(())
    }

    fn next_moves(&self, db: &Connection, setup: &Setup, here: &Canonical) -> Result<Vec<(Move, Entry)>> {
        let (fork, visits) = (Fork::load(db, &self.game)?, self.filter.visits(db, &here.key, setup)?);
        let next = self.stone_counts.contains(&(here.key.stone_count() + 1)).then(|| successors(setup));
        let with_entries = next.into_iter().flatten().filter(|(_, child)| self.entries.contains(&child.key));
        let mut found = book_moves(db, &self.game, fork.as_ref(), &visits, with_entries)?;
        found.retain(|found| found.entry.is_some() || found.tally.games() >= self.least_games);
        let mut moves: Vec<(Move, Entry)> =
            found.into_iter().map(|found| (found.point.into(), found.entry.unwrap_or_default())).collect();
        let passed = Images::of(setup).after(Move::Pass).key;
        if self.game.outcome().is_none() && self.entries.contains(&passed) && !self.seen.contains(&passed) {
            moves.push((Move::Pass, Entry::default()));
        }
        Ok(moves)
    }
}

fn write_notes(mut node: RecordNodeMut, entry: &Entry, moves: &[(Move, Entry)], here: &Canonical) {
    node.set_comment(&entry.notes.comment);
    for (made, child) in moves {
        let own = child.value.map(|value| value.of_move().describe());
        // Somebody else's result is not to pass for Sente's.
        let theirs = || Some(format!("({})", child.notes.opinion.as_ref()?.verdict()?));
        if let Some((point, verdict)) = made.point().zip(own.or_else(theirs)) {
            node.set_label(point, &verdict.replace("win in ", "W").replace("loss in ", "L"));
        }
    }
    for (&point, label) in entry.notes.labels.iter().filter(|&(&point, _)| here.mirrors(point)[0] == point) {
        if label.is_empty() {
            node.set_mark(point, true)
        } else {
            node.set_label(point, label)
        };
    }
}
