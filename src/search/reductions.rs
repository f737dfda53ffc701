//! How deep each move is searched: fractional extensions, late move reductions (LMR), and reductions of a whole node.

use super::depth::Depth;
use super::move_picker::ln;
use super::node::Node;
use super::params::{MAX_RESEARCH_SHORTFALL, RESEARCH_LEAD, SHALLOW, USUAL_LEAD};
use super::query::{NodeType, Query};
use super::searcher::Searcher;
use crate::eval::{LOGIT, Score};
use crate::game::Point;
use crate::threats::{Force, Pattern};

impl Searcher<'_> {
    /// Fractional extensions: a threat, or the answer to one, uses less than a ply, since there are few such moves.
    /// Any move uses less in a sharp position than in a quiet one.
    #[inline]
    pub(super) fn cost(&self, node: &Node, point: Point) -> Depth {
        let cost = if self.position.makes(Force::Four, point) {
            Depth(self.params.four_cost)
        } else if node.threatened {
            Depth(self.params.defence_cost)
        } else if self.lines_making(Pattern::OpenThree, point) > 0 {
            Depth(self.params.three_cost)
        } else {
            Depth::PLY
        };
        cost - Depth(node.sharpness.mean() * self.params.sharp_discount / 100)
    }

    /// LMR: a move that comes late, or that the policy thinks unlikely, is first searched less deeply.
    #[inline]
    pub(super) fn late_move_reduction(&self, node: &Node, point: Point, surprise: i32) -> Depth {
        let (params, query) = (self.params, node.query);
        let lateness = ln(query.depth.times(1).max(1) as u32) * ln(node.searched as u32 + 1) / LOGIT;
        let mut reduction =
            (lateness * params.lmr_scale + surprise * params.lmr_surprise) / LOGIT - params.lmr_offset;
        reduction += i32::from(!node.improving) * params.lmr_not_improving
            + i32::from(node.threatened) * params.lmr_threatened;
        reduction += match query.node_type {
            NodeType::Pv if self.position.ply() == 0 => -params.lmr_pv - params.lmr_root,
            NodeType::Pv => -params.lmr_pv,
            NodeType::Cut => params.lmr_cut_node,
            NodeType::All => 0,
        };
        if self.position.makes(Force::Four, point) {
            reduction += params.lmr_four
                + i32::from(node.threatened) * params.lmr_spite_four
                + i32::from(self.lines_making(Pattern::OpenTwo, point) < 2) * params.lmr_idle_four;
        }
        Depth(reduction.max(0))
    }

    /// What a reduced move must beat to be searched again at full depth. Off the principal variation that is a
    /// little below alpha, and the more so the more depth was `missing`.
    #[inline]
    pub(super) fn research_threshold(&self, query: Query, missing: Depth) -> Score {
        if query.node_type == NodeType::Pv || !query.alpha.is_estimate() {
            return query.alpha;
        }
        let margin = missing.min(MAX_RESEARCH_SHORTFALL).times(self.params.lmr_research_margin);
        Score::estimate(query.alpha.minus(margin).units()).min(query.alpha)
    }

    /// The depth of that second search: more for a move whose reduced `score` was well above alpha, less for a near miss.
    #[inline]
    pub(super) fn research_depth(&self, query: Query, depth: Depth, score: Score) -> Depth {
        let lead = (score.units() - query.alpha.units()).clamp(*RESEARCH_LEAD.start(), *RESEARCH_LEAD.end());
        depth + Depth((lead - USUAL_LEAD) * self.params.lmr_deeper / 100)
    }

    /// Once a move has raised alpha, the rest are unlikely to be better, and get less depth.
    pub(super) fn depth_after_raise(&self, query: Query) -> Depth {
        if query.depth > SHALLOW && query.alpha.is_estimate() {
            query.depth - Depth(self.params.alpha_raise_reduction)
        } else {
            query.depth
        }
    }

    /// IIR: a deep node that the table has no move for is probably not important. Returns its new depth.
    pub(super) fn internal_iterative_reduction(&self, query: Query) -> Depth {
        if query.depth > SHALLOW && query.node_type != NodeType::All {
            query.depth - Depth(self.params.iir)
        } else {
            query.depth
        }
    }

    fn lines_making(&self, pattern: Pattern, point: Point) -> u32 {
        self.position.pattern_counts(point, self.position.turn()).at_least(pattern)
    }
}
