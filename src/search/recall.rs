//! What nodes learn from each other: results through the table, good moves through killers and history, and
//! the static value's mistakes through corrections.

use super::depth::Depth;
use super::params::HISTORY_BASE;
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
    pub(super) fn close(&mut self, node: Node, raw_value: Score) -> Score {
        if self.stopped {
            return Score::DRAW;
        }
        let Node { query, value, best, best_move, .. } = node;
        let bound = match best_move {
            _ if best >= query.beta => {
                best_move.into_iter().for_each(|point| self.remember_cut(&node, point));
                Bound::Lower
            }
            None => Bound::Upper,
            Some(_) => Bound::Exact,
        };
        if bound.overrules(best, value) {
            self.corrections.learn(self.position, best.units() - value.units(), query.depth, self.params);
        }
        self.store(TableEntry { best: best_move, score: best, value: raw_value, depth: query.depth, bound });
        best
    }

    fn remember_cut(&mut self, node: &Node, cutter: Point) {
        let killers = &mut self.plies[self.position.height()].killers;
        if killers[0] != Some(cutter) {
            *killers = [Some(cutter), killers[0]];
        }
        self.history.set_counter(self.position, cutter);
        let reward = HISTORY_BASE + node.query.depth.max(Depth::ZERO).times(self.params.history_per_ply);
        let penalty = -reward * self.params.history_penalty / 100;
        for point in &node.tried {
            self.history.reward(self.position, point, if point == cutter { reward } else { penalty });
        }
    }

    /// Rates the points for this node, in the order in which to try them.
    pub(super) fn list_moves(&mut self, points: &PointSet) {
        let (ply, params) = (&mut self.plies[self.position.height()], self.params);
        let favourites = [
            (ply.killers[0], params.killer_bonus),
            (ply.killers[1], params.older_killer_bonus),
            (self.history.counter(self.position), params.counter_bonus),
        ];
        let records = self.history.records(self.position, params.history_bonus);
        ply.moves.fill(points, records, favourites, self.position, self.evaluator);
    }
}

/// An earlier search answers the question if it went as deep, or if it found a proof.
pub(super) fn table_cut(query: Query, entry: TableEntry) -> Option<Score> {
    let trusted = entry.depth >= query.depth && (query.kind != NodeKind::Pv || query.depth <= Depth::ZERO);
    let high = entry.bound.is_floor() && (trusted || entry.score.is_win()) && entry.score >= query.beta;
    let low = entry.bound.is_ceiling() && (trusted || entry.score.is_loss()) && entry.score <= query.alpha;
    (high || low).then_some(entry.score)
}

/// A searched score is a better guess than the static value, on the side that its bound vouches for.
pub(super) fn best_guess(value: Score, entry: Option<TableEntry>) -> Score {
    entry.filter(|entry| entry.bound.overrules(entry.score, value)).map_or(value, |entry| entry.score)
}
