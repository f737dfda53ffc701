//! What nodes learn from each other: results through the table, good moves through killers and history.

use super::depth::Depth;
use super::params::{HISTORY_BASE, HISTORY_PER_PLY, Params};
use super::query::{Node, NodeKind, Query};
use super::state::Search;
use super::table::{Bound, TableEntry};
use crate::eval::Score;
use crate::game::Point;
use crate::threats::PointSet;

impl Search<'_> {
    pub(super) fn probe(&self) -> Option<TableEntry> {
        let entry = self.shared.table.probe(self.position.key())?;
        Some(TableEntry { score: entry.score.nearer(-(self.position.height() as i32)), ..entry })
    }

    pub(super) fn store(&self, entry: TableEntry) {
        let score = entry.score.nearer(self.position.height() as i32);
        self.shared.table.store(self.position.key(), TableEntry { score, ..entry });
    }

    /// Records what the node has learned.
    pub(super) fn close(&mut self, node: Node, value: Score) -> Score {
        if self.stopped {
            return Score::DRAW;
        }
        let Node { query, best, best_move, .. } = node;
        let bound = match best_move {
            _ if best >= query.beta => {
                best_move.into_iter().for_each(|point| self.remember_cut(&node, point));
                Bound::Lower
            }
            None => Bound::Upper,
            Some(_) => Bound::Exact,
        };
        self.store(TableEntry { best: best_move, score: best, value, depth: query.depth, bound });
        best
    }

    fn remember_cut(&mut self, node: &Node, cutter: Point) {
        self.plies[self.position.height()].killer = Some(cutter);
        let amount = HISTORY_BASE + node.query.depth.times(HISTORY_PER_PLY);
        for point in &node.tried {
            self.history.reward(
                self.position.turn(),
                point,
                if point == cutter { amount } else { -amount / 2 },
            );
        }
    }

    /// Rates the points for this node, in the order in which to try them.
    pub(super) fn list_moves(&mut self, points: &PointSet) {
        let (ply, turn) = (&mut self.plies[self.position.height()], self.position.turn());
        let (killer, history) = (ply.killer, &*self.history);
        let Params { history_bonus, killer_bonus, .. } = *self.params;
        let bonus = move |point| {
            history.get(turn, point, history_bonus) + i32::from(killer == Some(point)) * killer_bonus
        };
        ply.moves.fill(points, bonus, self.position, self.evaluator);
    }
}

/// An earlier search answers the question if it went as deep, or if it found a proof.
pub(super) fn table_cut(query: Query, entry: TableEntry) -> Option<Score> {
    let trusted = entry.depth >= query.depth && (query.kind != NodeKind::Pv || query.depth <= Depth::ZERO);
    let high = entry.bound != Bound::Upper && (trusted || entry.score.is_win()) && entry.score >= query.beta;
    let low = entry.bound != Bound::Lower && (trusted || entry.score.is_loss()) && entry.score <= query.alpha;
    (high || low).then_some(entry.score)
}

/// A searched score is a better guess than the static value, on the side that its bound vouches for.
pub(super) fn best_guess(value: Score, entry: Option<TableEntry>) -> Score {
    match entry {
        Some(entry) if entry.bound != if entry.score > value { Bound::Upper } else { Bound::Lower } => {
            entry.score
        }
        _ => value,
    }
}
