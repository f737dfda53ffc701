//! What nodes learn from each other: results through the table, good moves through killers and history, and
//! the static value's mistakes through corrections.

use super::correction::Likeness;
use super::depth::Depth;
use super::history::stance;
use super::params::{GREATEST_GAIN, GREATEST_JUMP, HISTORY_BASE, Params, TURN_WORTH};
use super::query::{Node, NodeKind, Query};
use super::state::Search;
use super::table::{Bound, TableEntry};
use crate::eval::Score;
use crate::game::Point;
use crate::threats::PointSet;

impl Search<'_> {
    pub(super) fn probe(&mut self) -> Option<TableEntry> {
        self.probes += 1;
        let entry = self.shared.table.probe(self.position.key())?;
        self.hits += 1;
        Some(TableEntry { score: entry.score.nearer(-(self.position.height() as i32)), ..entry })
    }

    pub(super) fn store(&self, entry: TableEntry) {
        let score = entry.score.nearer(self.position.height() as i32);
        self.shared.table.store(self.position.key(), TableEntry { score, ..entry });
    }

    /// Some of the difference between a static value and the one before it is only the network's noise.
    #[inline]
    pub(super) fn steadied(&self, value: Score) -> Score {
        let parent = self.plies[..self.position.height()].last();
        parent.and_then(|parent| parent.value).map_or(value, |before| drawn_back(before, value, self.params))
    }

    /// Keeps the static value for the nodes below.
    #[inline]
    pub(super) fn note_value(&mut self, value: Score) {
        let ply = &mut self.plies[self.position.height()];
        (ply.value, ply.stance) = (Some(value), stance(self.position));
    }

    /// Credits the last move with what it did for its player's static value. Most nodes are leaves, which would
    /// otherwise teach history nothing.
    #[inline]
    pub(super) fn remember_gain(&mut self, value: Score) {
        let Some(parent) = self.plies[..self.position.height()].last() else { return };
        let Some(before) = parent.value else { return };
        let gain = gain(before, value).clamp(-GREATEST_GAIN, GREATEST_GAIN);
        self.history.reward_last(
            self.position,
            parent.stance,
            gain * self.params.history_gain / 100,
            self.params,
        );
    }

    /// Records what the node has learned.
    pub(super) fn close(&mut self, node: Node, raw_value: Score, likeness: Likeness) -> Score {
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
            self.corrections.learn(likeness, best.units() - value.units(), query.depth, self.params);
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
        let reward = if node.searched == 1 { reward * self.params.history_first / 100 } else { reward };
        let penalty = -reward * self.params.history_penalty / 100;
        for point in &node.tried {
            self.history.reward(
                self.position,
                point,
                if point == cutter { reward } else { penalty },
                self.params,
            );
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
        let by_history = self.history.bonuses(self.position);
        let by_correction = self.corrections.bonuses(self.position, params);
        ply.moves.fill(
            points,
            |point| by_history(point) + by_correction(point),
            favourites,
            self.position,
            self.evaluator,
        );
    }
}

/// How much more than an ordinary move the last one did for its player, by the static values on either side of it.
#[inline]
fn gain(before: Score, after: Score) -> i32 {
    TURN_WORTH - after.units() - before.units()
}

/// The value after a move, drawn towards what an ordinary move would have left.
#[inline]
fn drawn_back(before: Score, after: Score, params: &Params) -> Score {
    let jump = gain(before, after).clamp(-GREATEST_JUMP, GREATEST_JUMP);
    Score::estimate(after.units() + jump * params.steadying / 100)
}

/// An earlier search answers the question if it went as deep, found a proof, or left no doubt.
pub(super) fn table_cut(query: Query, entry: TableEntry, params: &Params) -> Option<Score> {
    let trusted = entry.depth >= query.depth && (query.kind != NodeKind::Pv || query.depth <= Depth::ZERO);
    let high = entry.bound.is_floor() && (trusted || entry.score.is_win()) && entry.score >= query.beta;
    let low = entry.bound.is_ceiling() && (trusted || entry.score.is_loss()) && entry.score <= query.alpha;
    (high || low || is_beyond_doubt(query, entry, params)).then_some(entry.score)
}

/// A shallower search scored so far outside the window that the missing depth will not bring it back.
fn is_beyond_doubt(query: Query, entry: TableEntry, params: &Params) -> bool {
    let (score, missing) = (entry.score, query.depth - entry.depth);
    let is_shallower = entry.depth > Depth::ZERO && missing > Depth::ZERO;
    if !is_shallower || query.kind == NodeKind::Pv || !score.is_estimate() || !query.beta.is_estimate() {
        return false;
    }
    let above = score.units() - query.beta.units();
    let below = query.alpha.units() - score.units();
    entry.bound.is_floor() && above >= missing.times(params.table_above)
        || entry.bound.is_ceiling() && below >= missing.times(params.table_below)
}

/// A searched score is a better guess than the static value, on the side that its bound vouches for.
pub(super) fn best_guess(value: Score, entry: Option<TableEntry>) -> Score {
    entry.filter(|entry| entry.bound.overrules(entry.score, value)).map_or(value, |entry| entry.score)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_of_the_value_is_damped_but_only_so_far() {
        let params = Params { steadying: 10, ..Params::default() };
        let (before, foretold) = (Score::estimate(100), TURN_WORTH - 100);
        let left_of = |jump| drawn_back(before, Score::estimate(foretold + jump), &params).units() - foretold;
        assert_eq!([0, 100, -100].map(left_of), [0, 90, -90]);
        assert_eq!(left_of(2 * GREATEST_JUMP), 2 * GREATEST_JUMP - GREATEST_JUMP / 10);
    }

    #[test]
    fn a_shallower_result_cuts_only_far_outside_a_closed_window() {
        let params = Params { table_above: 100, table_below: 150, ..Params::default() };
        let cuts = |kind, bound, units| {
            let score = Score::estimate(units);
            let query = Query { alpha: Score::estimate(-1), beta: Score::DRAW, depth: Depth::plies(5), kind };
            let entry = TableEntry { best: None, score, value: score, depth: Depth::plies(3), bound };
            table_cut(query, entry, &params).is_some()
        };
        assert_eq!(
            [199, 200, -999].map(|units| cuts(NodeKind::Cut, Bound::Lower, units)),
            [false, true, false]
        );
        assert_eq!(
            [-300, -301, 999].map(|units| cuts(NodeKind::All, Bound::Upper, units)),
            [false, true, false]
        );
        assert!(!cuts(NodeKind::Pv, Bound::Exact, 999));
    }
}
