//! Keeping a search's result, and backing values up from it to every position that leads there.
//!
//! A search leaves its result in its own position, and in the one after each move that it rated. It also bounds the
//! moves that it did not rate. Those count as one more child, so a position whose best move is refuted is worth about
//! what its next best should be, and is not called lost until that bound is a proof too.

use std::collections::BTreeSet;

use anyhow::Result;
use rusqlite::Connection;

use super::analysis::{Analysis, MOST_NODES, Node, Value};
use super::book::Book;
use super::key::{Canonical, Images, Key, predecessors, successors};
use crate::eval::Score;
use crate::game::{Cell, Color, Game, Point, Setup};
use crate::search::Report;

/// How much worse than its bound the best of the unrated moves is expected to be, in score units.
const EXPECTED_GAP: i32 = 40;
/// The drop-out cost of a ply, in score units. A higher one makes a book broader and less deep.
const PLY_COST: u32 = 12;
/// How many times as much an error costs if the book's own side would have to make it.
const OWN_ERROR_WEIGHT: u32 = 2;

/// A position with the moves from it that have an analysis, the best first.
pub(super) struct Fork {
    pub node: Node,
    pub children: Vec<(Point, Node)>,
    turn: Color,
    is_over: bool,
}

impl Fork {
    pub fn load(db: &Connection, game: &Game) -> Result<Option<Fork>> {
        let setup = game.setup();
        let Some(node) = Node::load(db, &Canonical::of(&setup).key, game.size())? else { return Ok(None) };
        let mut children = Vec::new();
        for (point, child) in successors(&setup) {
            let child = Node::load(db, &child.key, game.size())?;
            // Another order of moves can reach a position to which this move would be a foul.
            children.extend(child.filter(|_| game.check(point).is_ok()).map(|child| (point, child)));
        }
        children.sort_by_key(|(_, child)| (child.value.score, u64::MAX - child.value.nodes));
        Ok(Some(Fork { node, children, turn: game.turn(), is_over: game.outcome().is_some() }))
    }

    /// What the best move that is not among the children is expected to be worth.
    pub fn unrated(&self) -> Score {
        match self.node.others {
            Some(bound) if bound.is_estimate() => Score::estimate(bound.units() - EXPECTED_GAP),
            Some(bound) => bound,
            None => self.node.analysis.score,
        }
    }

    pub fn best(&self) -> Score {
        self.children.first().map_or(self.unrated(), |(_, child)| child.value.of_move().max(self.unrated()))
    }

    /// Whether the children know at least as much as the position's own search. Until then that stands.
    pub fn is_backed_up(&self) -> bool {
        let (own, Some((_, first))) = (&self.node.analysis, self.children.first()) else { return false };
        if own.score.plies().is_some() || self.best().plies().is_some() {
            return self.best().plies().is_some_and(|plies| own.score.plies().is_none_or(|own| plies <= own));
        }
        // Searches with one limit differ by a few nodes.
        let nodes: u64 = self.children.iter().map(|(_, child)| child.value.nodes).sum();
        first.value.depth + 1 >= own.depth || nodes >= own.nodes - own.nodes / 10
    }

    /// The drop-out cost, to a book for `side`, of a move with this score where `best` was to be had.
    pub fn step_cost(&self, side: Color, best: Score, score: Score) -> Option<u32> {
        let error = (best.units() - score.units()).max(0) as u32;
        let weight = if side == self.turn { OWN_ERROR_WEIGHT } else { 1 };
        score.plies().is_none().then_some(PLY_COST + weight * error)
    }

    /// The node, with its value and costs worked out again.
    fn backed_up(&self) -> Node {
        let own = &self.node.analysis;
        let searched = self.children.iter().filter(|(_, child)| child.others.is_some());
        let nodes = searched.fold(own.nodes, |sum, (_, child)| sum + child.value.nodes).min(MOST_NODES);
        let value = match self.children.first().filter(|_| self.is_backed_up()) {
            Some((_, first)) => {
                Value { score: self.best(), depth: own.depth.max(first.value.depth + 1), nodes }
            }
            None => Value { score: own.score, depth: own.depth, nodes },
        };
        let cost = |side: Color| {
            let step = |score| self.step_cost(side, self.best(), score);
            let through =
                |child: &Node| Some(step(child.value.of_move())?.saturating_add(child.costs[side.index()]?));
            match self.node.others {
                _ if self.is_over || value.score.plies().is_some() => None,
                None => Some(0),
                Some(_) => self
                    .children
                    .iter()
                    .filter_map(|(_, child)| through(child))
                    .chain(step(self.unrated()))
                    .min(),
            }
        };
        Node { value, costs: Color::BOTH.map(cost), ..self.node.clone() }
    }
}

/// Changes to `analyses` that have yet to be backed up.
#[derive(Default)]
pub(super) struct Changes(BTreeSet<(usize, Key)>);

impl Changes {
    /// Keeps the better of two analyses. `others` is given the bound that is there, and whether the new analysis won.
    pub fn offer(
        &mut self,
        db: &Connection,
        setup: &Setup,
        mut analysis: Analysis,
        others: impl FnOnce(Option<Score>, bool) -> Option<Score>,
    ) -> Result<()> {
        let canonical = Canonical::of(setup);
        analysis.line = canonical.store_line(&analysis.line);
        let node = match Node::load(db, &canonical.key, setup.size())? {
            None => Node::new(analysis, others(None, true)),
            Some(old) if analysis.outranks(&old.analysis) => Node::new(analysis, others(old.others, true)),
            Some(old) => Node::new(old.analysis, others(old.others, false)),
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
            self.offer(db, &setup.after(&[line.first_move()]), analysis, |others, _| others)?;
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
        let (score, line) = (report.score(), report.lines()[0].moves().to_vec());
        let analysis = Analysis { score, depth: report.depth(), nodes: report.nodes(), network, line };
        // Only a first line that loses shows that every move does. A later one may have been cut short.
        let scores = report.lines().iter().map(|line| line.score());
        let bound = scores.filter(|score| !score.is_loss()).min().unwrap_or(score);
        self.writing(|db| {
            let mut changes = Changes::default();
            changes.offer(db, setup, analysis, |old, is_better| match old {
                Some(old) if old.is_loss() || !is_better => Some(old),
                _ => Some(bound),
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
        let mut images = Images::of(&setup);
        let line = match fork.children.first() {
            Some((point, child)) if fork.is_backed_up() && child.value.of_move() >= fork.unrated() => {
                [vec![*point], images.after((*point).into()).restore_line(&child.analysis.line)].concat()
            }
            _ if fork.is_backed_up() && fork.node.others.is_some() => return Ok(None),
            _ => images.canonical().restore_line(&fork.node.analysis.line),
        };
        let is_sound = line.first().is_some_and(|&first| {
            let mirrors = images.canonical().mirrors(first);
            let loses =
                |(point, child): &(Point, Node)| mirrors.contains(point) && child.value.score.is_win();
            game.check(first).is_ok() && (fork.node.value.score.is_loss() || !fork.children.iter().any(loses))
        });
        Ok(is_sound.then_some((line, fork.node.value)))
    }
}

/// A key has no place for the points that a continuous game has taken out of play.
fn has_dead_points(setup: &Setup) -> bool {
    setup.size().points().any(|point| setup.board.get(point) == Cell::Dead)
}
