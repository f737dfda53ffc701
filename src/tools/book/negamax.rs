//! Keeping a search's result, and backing values up from it to every position that leads there.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::Connection;

use super::analysis::{Analysis, Node, Value};
use super::book::Book;
use super::fork::Fork;
use super::key::{Canonical, Key, predecessors};
use crate::eval::Score;
use crate::game::{Cell, Game, Point, Setup};
use crate::search::Report;

/// Changes to `analyses` that have yet to be backed up.
#[derive(Default)]
pub(super) struct Changes(BTreeSet<(usize, Key)>);

impl Changes {
    /// Keeps the better of two analyses. `others` is given the node that is there, and whether the new analysis won.
    pub fn offer(
        &mut self,
        db: &Connection,
        setup: &Setup,
        mut analysis: Analysis,
        others: impl FnOnce(Option<&Node>, bool) -> Option<Score>,
    ) -> Result<()> {
        let canonical = Canonical::of(setup);
        analysis.line = canonical.store_line(&analysis.line);
        let node = match Node::load(db, &canonical.key, setup.size())? {
            None => Node::new(analysis, others(None, true)),
            Some(old) if analysis.outranks(&old.analysis) => Node::new(analysis, others(Some(&old), true)),
            Some(old) => Node { others: others(Some(&old), false), ..Node::new(old.analysis, None) },
        };
        self.save(db, &node, canonical.key)
    }

    /// Gives each of a search's lines to the position after its first move.
    pub fn offer_lines(
        &mut self,
        db: &Connection,
        setup: &Setup,
        report: &Report,
        network: u32,
    ) -> Result<()> {
        for line in report.lines() {
            let analysis = Analysis {
                score: (-line.score()).nearer(1),
                depth: report.depth() - 1,
                nodes: report.nodes() / report.lines().len() as u64,
                network,
                line: line.moves()[1..].to_vec(),
            };
            self.offer(db, &setup.after(&[line.first_move()]), analysis, |old, _| old?.others)?;
        }
        Ok(())
    }

    /// Changes the bound on a position's unrated moves, if it has an analysis.
    pub fn bound(
        &mut self,
        db: &Connection,
        key: Key,
        others: impl FnOnce(Option<Score>) -> Option<Score>,
    ) -> Result<()> {
        match Node::load(db, &key, key.setup()?.size())? {
            Some(old) => self.save(db, &Node::new(old.analysis, others(old.others)), key),
            None => Ok(()),
        }
    }

    fn save(&mut self, db: &Connection, node: &Node, key: Key) -> Result<()> {
        node.save(db, &key)?;
        self.0.insert((key.stone_count(), key));
        Ok(())
    }

    /// Negamax, from the positions with the most stones to those with the fewest, so each is worked out once.
    pub fn back_up(mut self, db: &Connection) -> Result<()> {
        while let Some((stones, key)) = self.0.pop_last() {
            let setup = key.setup()?;
            let Some(fork) = Fork::load(db, &Game::from_setup(setup.clone()))? else { continue };
            let node = fork.backed_up();
            if node != fork.node {
                node.save(db, &key)?;
                self.0.extend(predecessors(&setup).map(|parent| (stones - 1, parent)));
            }
        }
        Ok(())
    }
}

impl Book {
    /// Keeps what a search found, unless the book knows better. The search must have left out no move.
    pub fn keep(&self, setup: &Setup, report: &Report, network: u32) -> Result<()> {
        if report.depth() == 0 || has_dead_points(setup) {
            return Ok(());
        }
        // Only a first line that loses shows that every move does. A later one may have been cut short.
        let scores = report.lines().iter().map(|line| line.score());
        let bound = scores.filter(|score| !score.is_loss()).min().unwrap_or(report.score());
        self.writing(|db| {
            let mut changes = Changes::default();
            changes.offer(db, setup, Analysis::of(report, network), |old, is_better| {
                match old.and_then(|old| old.others) {
                    Some(old) if old.is_loss() || !is_better => Some(old),
                    _ => Some(bound),
                }
            })?;
            changes.offer_lines(db, setup, report, network)?;
            changes.back_up(db)
        })
    }

    /// Forgets the analysis and the notes of these positions. Their games stay.
    pub fn remove(&self, positions: &[Setup]) -> Result<()> {
        self.writing(|db| {
            let mut changes = Changes::default();
            for setup in positions {
                let key = Canonical::of(setup).key;
                db.execute("DELETE FROM notes WHERE position = ?", [&key])?;
                if db.execute("DELETE FROM analyses WHERE position = ?", [&key])? > 0 {
                    // The move is unrated again, and no bound covers it.
                    predecessors(setup).try_for_each(|parent| changes.bound(db, parent, |_| None))?;
                }
            }
            changes.back_up(db)
        })
    }

    /// The move that the position's value rests on, with the moves expected after it, and that value. There is none
    /// if the book has no analysis here, or expects more of a move that it has not rated.
    pub fn best_move(&self, game: &Game) -> Result<Option<(Vec<Point>, Value)>> {
        let setup = game.setup();
        let fork = self.reading(|db| Fork::load(db, game))?.filter(|_| !has_dead_points(&setup));
        let Some(fork) = fork else { return Ok(None) };
        let line = match fork.children.first() {
            _ if fork.own_search_stands() => fork.own_line,
            Some(first) if first.is_trusted && first.score >= fork.unrated() => {
                let later =
                    Canonical::of(&setup.after(&[first.point])).restore_line(&first.node.analysis.line);
                [vec![first.point], later].concat()
            }
            _ => Vec::new(),
        };
        Ok(line.first().is_some_and(|&first| game.check(first).is_ok()).then_some((line, fork.node.value)))
    }
}

/// A key has no place for the points that a continuous game has taken out of play.
fn has_dead_points(setup: &Setup) -> bool {
    setup.size().points().any(|point| setup.board.get(point) == Cell::Dead)
}
