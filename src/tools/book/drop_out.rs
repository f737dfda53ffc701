//! Drop-out expansion (Lincke, 2000): which position to search next.
//!
//! A line costs a little for each ply, and more for each error, so the book goes deep where both sides play well and
//! stays shallow where one has gone wrong. The book's own side can choose not to err, so its errors cost more. Each
//! position stores its least cost for either side, which guides an A* search straight to the cheapest open one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use anyhow::Result;
use rusqlite::Connection;

use super::analysis::Node;
use super::fork::Fork;
use super::key::{Canonical, Key};
use crate::game::{Color, Game, Point};
use crate::tools::jobs::JobShare;

/// Shards all work on the positions nearer to the root than this, and divide those at this depth with all below them.
const SHARED_PLIES: usize = 3;

/// A search that the book needs.
pub(super) struct Task {
    pub game: Game,
    pub key: Key,
    /// If the position has been searched before, the moves that have a value. The task is to find the next best.
    pub rated: Option<Vec<Point>>,
}

/// The part of a book that is to grow.
pub(super) struct Frontier<'a> {
    pub roots: &'a [Game],
    /// So many of a root's moves are treated as if each were the best.
    pub root_moves: usize,
    pub shard: JobShare,
    /// A position on the way that was searched with far fewer nodes is searched again.
    pub nodes_each: u64,
    /// The positions that this run has searched, which it does not search again however few nodes they took.
    pub fresh: &'a HashSet<Key>,
}

/// A line from a root, ordered by the least that a task at or below its end can cost, and then deepest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    least: Reverse<u32>,
    cost: u32,
    /// The task is in the line's last position, and not below it.
    is_task: bool,
    root: Reverse<usize>,
    side: usize,
    moves: Vec<Point>,
}

impl Frontier<'_> {
    /// The cheapest task in a position that is not `taken`.
    pub fn next_task(&self, db: &Connection, taken: &HashSet<Key>) -> Result<Option<Task>> {
        let (mut open, mut seen) = (BinaryHeap::new(), HashSet::new());
        for (root, side) in (0..self.roots.len()).flat_map(|root| [(root, 0), (root, 1)]) {
            open.push(Path {
                least: Reverse(0),
                cost: 0,
                is_task: false,
                root: Reverse(root),
                side,
                moves: Vec::new(),
            });
        }
        while let Some(path) = open.pop() {
            let mut game = self.roots[path.root.0].clone();
            path.moves.iter().try_for_each(|&point| game.play(point))?;
            let position = Canonical::of(&game.setup());
            let is_ours = path.moves.len() != SHARED_PLIES
                || self.shard.contains(crc32fast::hash(position.key.bytes()).into());
            if !is_ours
                || game.outcome().is_some()
                || !seen.insert((position.key.clone(), path.side, path.is_task))
            {
                continue;
            }
            let rated = match Fork::load(db, &game)? {
                Some(fork) if self.is_stale(&fork.node) && !self.fresh.contains(&position.key) => None,
                Some(fork) if fork.node.others.is_some() && !path.is_task => {
                    self.extend(&path, &fork, &mut open);
                    continue;
                }
                Some(fork) if fork.node.others.is_some() => Some(fork.rated(&position)),
                _ => None,
            };
            if !taken.contains(&position.key) {
                return Ok(Some(Task { game, key: position.key, rated }));
            }
        }
        Ok(None)
    }

    fn is_stale(&self, node: &Node) -> bool {
        node.value.score.plies().is_none() && node.analysis.falls_short_of(self.nodes_each)
    }

    /// Adds the paths through each rated move, and the task of finding another.
    fn extend(&self, path: &Path, fork: &Fork, open: &mut BinaryHeap<Path>) {
        let wanted = if path.moves.is_empty() { self.root_moves } else { 1 };
        if wanted == 1 && fork.node.value.score.plies().is_some() {
            return;
        }
        let side = Color::BOTH[path.side];
        let last_wanted = fork.children.get(wanted - 1).or(fork.children.last());
        let best = last_wanted.map_or(fork.unrated(), |child| child.score.max(fork.unrated()));
        let mut push = |step: u32, below: u32, next: Option<Point>| {
            let (cost, moves) =
                (path.cost.saturating_add(step), path.moves.iter().copied().chain(next).collect());
            open.push(Path {
                least: Reverse(cost.saturating_add(below)),
                cost,
                is_task: next.is_none(),
                moves,
                ..*path
            });
        };
        for child in &fork.children {
            if let Some((step, below)) =
                fork.step_cost(side, best, child.score).zip(child.node.costs[path.side])
            {
                push(step, if self.is_stale(&child.node) { 0 } else { below }, Some(child.point));
            }
        }
        if fork.children.len() < wanted && !fork.unrated().is_loss() {
            push(0, 0, None);
        } else if let Some(step) = fork.step_cost(side, best, fork.unrated()) {
            push(step, 0, None);
        }
    }
}
