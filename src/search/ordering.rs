//! Move ordering: the policy plus killers, a counter move and history, and how the last three are learned.

use super::depth::Depth;
use super::node::Node;
use super::params::{HISTORY_BASE, MAX_EVAL_GAIN};
use super::searcher::Searcher;
use super::static_eval::eval_gain;
use crate::eval::Score;
use crate::game::Point;
use crate::threats::PointSet;

impl Searcher<'_> {
    /// Fills this ply's move picker with the points.
    pub(super) fn list_moves(&mut self, points: &PointSet) {
        let (entry, params) = (&mut self.stack[self.position.ply()], self.params);
        let favourites = [
            (entry.killers[0], params.killer_bonus),
            (entry.killers[1], params.older_killer_bonus),
            (self.history.counter(self.position), params.counter_bonus),
        ];
        let by_history = self.history.bonuses(self.position);
        let by_correction = self.corrections.bonuses(self.position, params);
        let bonus = |point| by_history(point) + by_correction(point);
        entry.moves.fill(points, bonus, favourites, self.position, self.evaluator);
    }

    /// The move that failed high becomes a killer and a counter move, and gains history. Those tried before it lose some.
    pub(super) fn reward_cutoff(&mut self, node: &Node, best: Point) {
        let killers = &mut self.stack[self.position.ply()].killers;
        if killers[0] != Some(best) {
            *killers = [Some(best), killers[0]];
        }
        self.history.set_counter(self.position, best);
        let bonus = HISTORY_BASE + node.query.depth.max(Depth::ZERO).times(self.params.history_per_ply);
        let bonus = if node.searched == 1 { bonus * self.params.history_first / 100 } else { bonus };
        let malus = -bonus * self.params.history_penalty / 100;
        for point in &node.tried {
            self.history.reward(self.position, point, if point == best { bonus } else { malus }, self.params);
        }
    }

    /// Gives the last move history for what it did to its player's evaluation. Most nodes are leaves, which would
    /// otherwise teach history nothing.
    #[inline]
    pub(super) fn reward_eval_gain(&mut self, eval: Score) {
        let Some(parent) = self.stack[..self.position.ply()].last() else { return };
        let Some(before) = parent.eval else { return };
        let gain = eval_gain(before, eval).clamp(-MAX_EVAL_GAIN, MAX_EVAL_GAIN);
        self.history.reward_last(
            self.position,
            parent.bucket,
            gain * self.params.history_gain / 100,
            self.params,
        );
    }
}
