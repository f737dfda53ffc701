//! One step of negamax: a position's value and drop-out costs, from those of the positions after it.
//!
//! A search leaves its result in its own position, and in the one after each move that it rated. It also bounds the
//! moves that it did not rate. Those count as one more child, so a position whose best move is refuted is worth about
//! what its next best should be, and is not called lost until that bound is a proof too.

use std::cmp::Reverse;

use anyhow::Result;
use rusqlite::Connection;

use super::analysis::{MOST_NODES, Node, Value};
use super::key::{Canonical, successors};
use crate::eval::Score;
use crate::game::{Color, Game, Point};

/// How much worse than its bound the best of the unrated moves is expected to be, in score units.
const EXPECTED_GAP: i32 = 40;
/// The search under a move counts as effort behind the value if the move is within so many score units of the best.
const RIVAL_MARGIN: i32 = 100;
/// The drop-out cost of a ply, in score units. A higher one makes a book broader and less deep.
const PLY_COST: u32 = 24;
/// How many times as much an error costs if the book's own side would have to make it.
const OWN_ERROR_WEIGHT: u32 = 2;

/// A position with the moves from it that have an analysis, the best first.
pub(super) struct Fork {
    pub node: Node,
    /// The line of its analysis, as the game's board has it.
    pub own_line: Vec<Point>,
    pub children: Vec<Child>,
    turn: Color,
    is_over: bool,
}

pub(super) struct Child {
    pub point: Point,
    pub node: Node,
    /// Whether it is proven, or rests on about as much search as its parent's own analysis.
    pub is_trusted: bool,
    /// To the side that plays it. One that is not trusted counts for no more than an unrated move.
    pub score: Score,
    /// Whether the parent's own analysis chose it.
    is_expected: bool,
}

impl Fork {
    pub fn load(db: &Connection, game: &Game) -> Result<Option<Fork>> {
        let setup = game.setup();
        let here = Canonical::of(&setup);
        let Some(node) = Node::load(db, &here.key, game.size())? else { return Ok(None) };
        let own_line = here.restore_line(&node.analysis.line);
        let is_over = game.outcome().is_some();
        let mut fork = Fork { node, own_line, children: Vec::new(), turn: game.turn(), is_over };
        for (point, child) in successors(&setup) {
            // Another order of moves can reach a position to which this move would be a foul.
            let Some(node) = Node::load(db, &child.key, game.size())?.filter(|_| game.check(point).is_ok())
            else {
                continue;
            };
            let (value, own) = (node.value, &fork.node.analysis);
            // Searches with one limit differ by a few nodes.
            let is_trusted = value.score.plies().is_some()
                || value.depth + 1 >= own.depth
                || value.nodes >= own.nodes - own.nodes / 10;
            let score = value.of_move();
            let is_expected =
                fork.own_line.first().is_some_and(|&first| here.store(first) == here.store(point));
            fork.children.push(Child { point, node, is_trusted, score, is_expected });
        }
        // That the other moves lose says nothing of one that is rated.
        let cap = Some(fork.unrated()).filter(|score| score.plies().is_none()).unwrap_or(Score::LIKELY_WIN);
        for child in fork.children.iter_mut().filter(|child| !child.is_trusted) {
            child.score = child.score.min(cap);
        }
        fork.children.sort_by_key(|child| Reverse((child.score, child.is_trusted, child.node.value.nodes)));
        Ok(Some(fork))
    }

    /// What the best move that is not among the children is expected to be worth.
    pub fn unrated(&self) -> Score {
        let own = self.node.analysis.score;
        // Without a search of its own, the position's score is that of its expected move, and bounds the others.
        let is_rated = self.children.iter().any(|child| child.is_expected && child.is_trusted);
        match self.node.others.or(is_rated.then_some(own)) {
            Some(bound) if bound.is_estimate() => Score::estimate(bound.units() - EXPECTED_GAP),
            bound => bound.unwrap_or(own),
        }
    }

    /// The children's points, with all their mirror images in the position.
    pub fn rated(&self, position: &Canonical) -> Vec<Point> {
        self.children.iter().flat_map(|child| position.mirrors(child.point)).collect()
    }

    pub fn best(&self) -> Score {
        self.children.first().map_or(self.unrated(), |first| first.score.max(self.unrated()))
    }

    /// Whether the position's own search knows more than its children do.
    pub fn own_search_stands(&self) -> bool {
        let Some(first) = self.children.first() else { return true };
        match (self.node.analysis.score.plies(), self.best().plies()) {
            (Some(own), backed_up) => first.score != self.best() || backed_up.is_none_or(|plies| plies > own),
            (None, Some(_)) => false,
            (None, None) if self.node.others.is_none() => {
                let overrules = |child: &Child| child.is_expected || child.score >= self.node.analysis.score;
                !self.children.iter().any(|child| child.is_trusted && overrules(child))
            }
            // A refutation of some other move is no reason to doubt it.
            (None, None) => !self
                .children
                .iter()
                .any(|child| child.is_trusted && (child.is_expected || !child.score.is_loss())),
        }
    }

    /// The drop-out cost, to a book for `side`, of a move with this score where `best` was to be had.
    pub fn step_cost(&self, side: Color, best: Score, score: Score) -> Option<u32> {
        let error = (best.units() - score.units()).max(0) as u32;
        let weight = if side == self.turn { OWN_ERROR_WEIGHT } else { 1 };
        score.plies().is_none().then_some(PLY_COST + weight * error)
    }

    /// The node, with its value and costs worked out again.
    pub fn backed_up(&self) -> Node {
        let (own, best) = (&self.node.analysis, self.best());
        let is_rival = |child: &&Child| child.score.units() + RIVAL_MARGIN >= best.units();
        let searched = self.children.iter().filter(is_rival).filter(|child| child.node.others.is_some());
        let nodes = searched.fold(own.nodes, |sum, child| sum + child.node.value.nodes).min(MOST_NODES);
        let value = match self.children.first().filter(|_| !self.own_search_stands()) {
            Some(first) => Value { score: best, depth: own.depth.max(first.node.value.depth + 1), nodes },
            None => Value { score: own.score, depth: own.depth, nodes },
        };
        let cost = |side: Color| {
            let step = |score| self.step_cost(side, best, score);
            let through =
                |child: &Child| Some(step(child.score)?.saturating_add(child.node.costs[side.index()]?));
            match self.node.others {
                _ if self.is_over || value.score.plies().is_some() => None,
                None => Some(0),
                Some(_) => self.children.iter().filter_map(through).chain(step(self.unrated())).min(),
            }
        };
        Node { value, costs: Color::BOTH.map(cost), ..self.node.clone() }
    }
}
