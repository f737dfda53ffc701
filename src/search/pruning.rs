//! Forward pruning, of whole nodes and of moves. None of it ever returns a proven score of its own making.

use super::depth::Depth;
use super::node::Node;
use super::params::{CLOSE_CALL, DEFICIT, HALF_BLEND_DEPTH, MAX_DOUBTED_CORRECTION, USUAL_CORRECTION};
use super::query::{NodeType, Query};
use super::searcher::Searcher;
use super::sharpness::scaled;
use crate::eval::Score;

impl Searcher<'_> {
    /// Settles a node on its evaluation alone: standing pat at the horizon, reverse futility pruning, or razoring.
    #[inline]
    pub(super) fn static_cutoff(&self, node: &Node, eval: Score) -> Option<Score> {
        let Query { alpha, beta, depth, node_type } = node.query;
        if depth <= Depth::ZERO {
            return (!self.is_unquiet(node, eval)).then_some(eval);
        }
        if node_type == NodeType::Pv || !eval.is_estimate() {
            return None;
        }
        let futile = beta.is_estimate() && eval.minus(self.rfp_margin(node)) >= beta;
        let razored = eval.plus(self.razor_margin(node)) <= alpha && alpha.is_estimate();
        (futile || razored).then_some(eval)
    }

    /// The evaluation is rough while there is a three to answer, so near the window the answer is played out.
    fn is_unquiet(&self, node: &Node, eval: Score) -> bool {
        node.threatened
            && node.query.depth > Depth(-self.params.threat_overrun)
            && (eval.units() - node.query.beta.units()).abs() < CLOSE_CALL
    }

    /// Reverse futility pruning (RFP): the mover is so far ahead that the remaining depth will not bring it back to beta.
    /// The margin follows the downside, and is wider where the evaluation has needed much correction.
    fn rfp_margin(&self, node: &Node) -> i32 {
        let (params, depth) = (self.params, node.query.depth);
        let margin = params.rfp_base + depth.times(params.rfp_per_ply + depth.times(params.rfp_per_square))
            - i32::from(node.improving) * params.rfp_improving
            + i32::from(node.threatened) * params.rfp_threatened;
        let doubt = node.correction.abs().min(MAX_DOUBTED_CORRECTION) - USUAL_CORRECTION;
        (scaled(margin, node.sharpness.down, params.rfp_power) + doubt * params.rfp_correction / 100).max(0)
    }

    /// Razoring: this far behind and this near the horizon, only the fours, already searched, could help.
    fn razor_margin(&self, node: &Node) -> i32 {
        let (params, depth) = (self.params, node.query.depth);
        params.razor_base
            + depth.times(depth.times(params.razor_per_square))
            + i32::from(node.threatened) * params.razor_threatened
    }

    /// Added to every move's surprise: the further the evaluation is below alpha, the less likely any move is to reach it.
    #[inline]
    pub(super) fn handicap(&self, node: &Node) -> i32 {
        let deficit = node.query.alpha.units() - node.eval.units();
        deficit.clamp(*DEFICIT.start(), *DEFICIT.end()) * self.params.surprise_behind / 100
    }

    /// Late move pruning (LMP) and policy pruning: a node tries few moves, and only plausible ones.
    #[inline]
    pub(super) fn is_pruned_late(&self, node: &Node, surprise: i32) -> bool {
        if node.best <= -Score::LIKELY_WIN {
            return false;
        }
        let (params, depth) = (self.params, node.query.depth);
        let room = params.lmp_base + depth.times(params.lmp_per_ply + depth.times(params.lmp_per_square));
        let room = room + i32::from(node.improving) * room * params.lmp_improving / 100;
        node.searched * 100 >= room || surprise > params.surprise_base + depth.times(params.surprise_per_ply)
    }

    /// A three has few answers, so each is tried however late, unless it is very unlikely.
    #[inline]
    pub(super) fn is_plausible_defence(&self, node: &Node, surprise: i32) -> bool {
        surprise <= self.params.surprise_defence + node.query.depth.times(self.params.surprise_per_ply)
    }

    /// So many moves have lost that the node counts as likely lost. The rest are tried only if the window needs a proof.
    #[inline]
    pub(super) fn is_hopeless(&self, node: &Node) -> bool {
        node.is_lost_so_far()
            && node.query.alpha >= -Score::LIKELY_WIN
            && node.searched
                >= self.params.hopeless_base + node.query.depth.times(self.params.hopeless_per_ply)
    }

    /// Fail-high blending: a score above beta is drawn back towards it. The first move to fail high is more often
    /// overrated than underrated, and the more so the shallower its search. A score below alpha is drawn up likewise,
    /// since moves were pruned.
    #[inline]
    pub(super) fn blend_towards_window(&self, node: &Node) -> Score {
        let Query { alpha, beta, depth, .. } = node.query;
        let (edge, blend) = if node.best > beta {
            (beta, self.params.fail_high_blend)
        } else {
            (alpha, self.params.fail_low_blend)
        };
        if !node.best.is_estimate() || !edge.is_estimate() {
            return node.best;
        }
        let percent = blend * HALF_BLEND_DEPTH.0 / (HALF_BLEND_DEPTH + depth.max(Depth::ZERO)).0;
        node.best.minus((node.best.units() - edge.units()) * percent / 100)
    }
}
