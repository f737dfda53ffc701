//! Every cut and reduction, and what each move costs. None of them ever returns a proven score of its own making.

use super::depth::Depth;
use super::order::ln;
use super::params::{CLOSE_CALL, DEFICIT, GREATEST_DOUBT, HALF_TEMPER, SHALLOW};
use super::query::{Node, NodeKind, Query};
use super::state::Search;
use crate::eval::{LOGIT, Score};
use crate::game::Point;
use crate::threats::{Force, Shape};

impl Search<'_> {
    /// Settles a node on its `guess` alone: at the horizon, or far enough outside the window.
    #[inline]
    pub(super) fn static_cut(&self, node: &Node, guess: Score) -> Option<Score> {
        let Query { alpha, beta, depth, kind } = node.query;
        if depth <= Depth::ZERO {
            return (!self.is_unquiet(node, guess)).then_some(guess);
        }
        if kind == NodeKind::Pv || !guess.is_estimate() {
            return None;
        }
        let futile = beta.is_estimate() && guess.minus(self.futility_margin(node)) >= beta;
        let razored = guess.plus(self.razor_margin(node)) <= alpha && alpha.is_estimate();
        (futile || razored).then_some(guess)
    }

    /// The value of a position with a three to answer is rough, so where it matters the answer is played out.
    fn is_unquiet(&self, node: &Node, guess: Score) -> bool {
        node.threatened
            && node.query.depth > Depth(-self.params.threat_overrun)
            && (guess.units() - node.query.beta.units()).abs() < CLOSE_CALL
    }

    /// Reverse futility: the mover is so far ahead that the remaining depth will not bring it back to beta.
    fn futility_margin(&self, node: &Node) -> i32 {
        let (params, depth) = (self.params, node.query.depth);
        let margin = params.futility_base
            + depth.times(params.futility_per_ply + depth.times(params.futility_per_square))
            - i32::from(node.improving) * params.futility_improving
            + i32::from(node.threatened) * params.futility_threatened;
        margin.max(0)
    }

    /// Razoring: this far behind and this near the horizon, only the fours, already searched, could help.
    fn razor_margin(&self, node: &Node) -> i32 {
        let (params, depth) = (self.params, node.query.depth);
        params.razor_base
            + depth.times(depth.times(params.razor_per_square))
            + i32::from(node.threatened) * params.razor_threatened
    }

    /// What is added to a move's surprise, because it must not only be best but also lift the value to alpha.
    #[inline]
    pub(super) fn handicap(&self, node: &Node) -> i32 {
        let deficit = node.query.alpha.units() - node.value.units();
        deficit.clamp(*DEFICIT.start(), *DEFICIT.end()) * self.params.surprise_behind / 100
    }

    /// Move-count and policy pruning: a node has room for few moves, and only for plausible ones.
    #[inline]
    pub(super) fn is_too_late(&self, node: &Node, surprise: i32) -> bool {
        if node.best <= -Score::LIKELY_WIN {
            return false;
        }
        let (params, depth) = (self.params, node.query.depth);
        let room =
            params.moves_base + depth.times(params.moves_per_ply + depth.times(params.moves_per_square));
        let room = room + i32::from(node.improving) * room * params.moves_improving / 100;
        node.searched * 100 >= room || surprise > params.surprise_base + depth.times(params.surprise_per_ply)
    }

    /// A three has few answers, so each is tried however late, unless it is very unlikely.
    #[inline]
    pub(super) fn is_plausible_defence(&self, node: &Node, surprise: i32) -> bool {
        surprise <= self.params.surprise_defence + node.query.depth.times(self.params.surprise_per_ply)
    }

    /// So many moves have lost that the rest are left until somebody asks for a proof.
    #[inline]
    pub(super) fn is_hopeless(&self, node: &Node) -> bool {
        node.is_lost_so_far()
            && node.query.alpha >= -Score::LIKELY_WIN
            && node.searched
                >= self.params.hopeless_base + node.query.depth.times(self.params.hopeless_per_ply)
    }

    /// A move costs less depth where there were few to choose from, or will be.
    #[inline]
    pub(super) fn cost(&self, node: &Node, point: Point) -> Depth {
        if self.makes_four(point) {
            Depth(self.params.four_cost)
        } else if node.threatened {
            Depth(self.params.defence_cost)
        } else if self.lines_making(Shape::OpenThree, point) > 0 {
            Depth(self.params.three_cost)
        } else {
            Depth::PLY
        }
    }

    pub(super) fn makes_four(&self, point: Point) -> bool {
        self.position.points_making(Force::Four, self.position.turn()).contains(point)
    }

    fn lines_making(&self, shape: Shape, point: Point) -> u32 {
        self.position.threats(point, self.position.turn()).at_least(shape)
    }

    /// Late and surprising moves are first searched less deeply.
    #[inline]
    pub(super) fn reduction(&self, node: &Node, point: Point, surprise: i32) -> Depth {
        let (params, query) = (self.params, node.query);
        let lateness = ln(query.depth.times(1).max(1) as u32) * ln(node.searched as u32 + 1) / LOGIT;
        let mut reduction = (lateness * params.reduce_late + surprise * params.reduce_surprise) / LOGIT
            - params.reduce_offset;
        reduction += i32::from(!node.improving) * params.reduce_worsening
            + i32::from(node.threatened) * params.reduce_threatened;
        reduction += match query.kind {
            NodeKind::Pv if self.position.height() == 0 => -params.reduce_pv - params.reduce_root,
            NodeKind::Pv => -params.reduce_pv,
            NodeKind::Cut => params.reduce_cut_node,
            NodeKind::All => 0,
        };
        if self.makes_four(point) {
            reduction += params.reduce_four
                + i32::from(node.threatened) * params.reduce_spite
                + i32::from(self.lines_making(Shape::OpenTwo, point) < 2) * params.reduce_idle;
        }
        Depth(reduction.max(0))
    }

    /// What a move must beat to be searched in full, after a search that lacked this much depth.
    #[inline]
    pub(super) fn bar(&self, query: Query, missing: Depth) -> Score {
        if query.kind == NodeKind::Pv || !query.alpha.is_estimate() {
            return query.alpha;
        }
        let bar = query.alpha.minus(missing.min(GREATEST_DOUBT).times(self.params.benefit_of_doubt));
        Score::estimate(bar.units()).min(query.alpha)
    }

    /// The first move to cut is more often overrated than underrated, and the more so the shallower its search.
    #[inline]
    pub(super) fn tempered(&self, node: &Node) -> Score {
        let Query { beta, depth, .. } = node.query;
        if node.best <= beta || !node.best.is_estimate() || !beta.is_estimate() {
            return node.best;
        }
        let percent = self.params.temper * HALF_TEMPER.0 / (HALF_TEMPER + depth.max(Depth::ZERO)).0;
        node.best.minus((node.best.units() - beta.units()) * percent / 100)
    }

    /// With a good move in hand, the rest are unlikely to be better.
    pub(super) fn depth_after_raise(&self, query: Query) -> Depth {
        if query.depth > SHALLOW && query.alpha.is_estimate() {
            query.depth - Depth(self.params.reduce_after_raise)
        } else {
            query.depth
        }
    }

    /// A deep node that earlier depths found no move for is probably not important.
    pub(super) fn depth_when_unknown(&self, query: Query) -> Depth {
        if query.depth > SHALLOW && query.kind != NodeKind::All {
            query.depth - Depth(self.params.reduce_unknown)
        } else {
            query.depth
        }
    }
}
