//! The move loop. Trying a node's moves: which, in what order, and how deep. Each leads to another node.

use super::depth::Depth;
use super::node::Node;
use super::params::{ABDADA_DEPTH, MIN_COST, MIN_REDUCTION, VCF_AT_NODE};
use super::query::{NodeType, Query};
use super::searcher::Searcher;
use super::transposition_table::TableEntry;
use crate::eval::Score;
use crate::game::Point;
use crate::threats::{Force, PointSet, threat_zone};

impl Searcher<'_> {
    /// Tries the transposition table's move, which often saves running the policy for the others.
    pub(super) fn try_tt_move(&mut self, node: &mut Node, entry: Option<TableEntry>) {
        match entry.and_then(|entry| entry.best) {
            Some(point) => self.try_move(node, point, 0, Depth(self.params.tt_move_cost)),
            None => node.query.depth = self.internal_iterative_reduction(node.query),
        }
    }

    pub(super) fn try_other_moves(&mut self, node: &mut Node) {
        if node.best >= node.query.beta || self.stopped {
            return;
        }
        let ply = self.position.ply();
        let mut defences = self.position.defences();
        let mut looked_for_threat = defences.is_some();
        self.list_moves(&defences.unwrap_or_else(|| self.position.nearby_points()).without(&node.tried));
        while node.best < node.query.beta && !self.stopped {
            if node.is_lost_so_far() && !std::mem::replace(&mut looked_for_threat, true) {
                defences = self.defences_against_vcf(node);
                if let Some(defences) = &defences {
                    self.stack[ply].moves.retain(defences);
                }
            }
            let Some((point, surprise)) = self.stack[ply].moves.pop() else { break };
            if self.is_hopeless(node) {
                break;
            }
            let surprise = surprise + self.handicap(node);
            let is_pruned_late = self.is_pruned_late(node, surprise);
            if is_pruned_late && !node.threatened {
                break;
            }
            let is_wanted = !is_pruned_late
                || !self.position.makes(Force::Four, point) && self.is_plausible_defence(node, surprise);
            if is_wanted && !self.defers(node, point, surprise) {
                self.try_move(node, point, surprise, Depth::ZERO);
            }
        }
        while let Some((point, surprise)) = self.next_deferred(node) {
            self.try_move(node, point, surprise, Depth::ZERO);
        }
        if node.best.is_loss() {
            self.confirm_loss(node, defences);
        }
    }

    /// When the first move loses, the opponent may be threatening a VCF, which rules out every move outside its zone.
    fn defences_against_vcf(&mut self, node: &mut Node) -> Option<PointSet> {
        let (win, zone) = self.with_vcf(VCF_AT_NODE, threat_zone)?;
        node.best = node.best.max(Score::loss_in(self.position.ply() + 1 + win.plies));
        Some(zone)
    }

    /// A loss is proven only once every possible defence has been tried, however far from the stones.
    /// That is expensive, so it is done only when alpha is low enough for a proof to matter.
    fn confirm_loss(&mut self, node: &mut Node, defences: Option<PointSet>) {
        let untried = defences.unwrap_or(*self.position.empty_points()).without(&node.tried);
        for point in &untried {
            if !node.best.is_loss() || node.best >= node.query.beta || self.stopped {
                return;
            }
            if node.query.alpha >= -Score::LIKELY_WIN {
                node.best = -Score::LIKELY_WIN;
                return;
            }
            self.try_move(node, point, 0, Depth::ZERO);
        }
        // There is no passing: with nothing but fouls to play the game is lost, and only a full board is a draw.
        if node.best == -Score::INFINITE {
            node.best = if self.position.empty_points().is_empty() {
                Score::DRAW
            } else {
                Score::loss_in(self.position.ply() + 4)
            };
        }
    }

    fn try_move(&mut self, node: &mut Node, point: Point, surprise: i32, extra_cost: Depth) {
        node.tried.insert(point);
        if !self.position.is_legal(point) {
            self.poll_foul_steps();
            return;
        }
        let depth = node.query.depth - (self.cost(node, point) + extra_cost).max(MIN_COST);
        let reduction = (node.searched > 0).then(|| self.late_move_reduction(node, point, surprise));
        let score = self.search_move(node.query, point, depth, reduction);
        node.searched += 1;
        node.best = node.best.max(score);
        if score > node.query.alpha {
            node.query.alpha = score;
            node.best_move = Some(point);
            if node.query.node_type == NodeType::Pv {
                self.update_pv(point);
                if score < node.query.beta {
                    node.query.depth = self.depth_after_raise(node.query);
                }
            }
        }
    }

    /// Principal variation search (PVS). Every move but the first comes with a reduction and a null window, and gets
    /// the full window only if it beats alpha. If the search is stopped during that re-search, the null window's
    /// score stands; after any other stop the move counts as no better than alpha.
    pub(super) fn search_move(
        &mut self,
        query: Query,
        point: Point,
        depth: Depth,
        reduction: Option<Depth>,
    ) -> Score {
        self.play(point);
        let is_shared = reduction.is_some() && query.depth >= ABDADA_DEPTH;
        let _mark = is_shared.then(|| self.shared.busy.mark(self.position.key()));
        let scouted = reduction.map(|reduction| self.scout(query, depth, reduction));
        let floor = scouted.filter(|_| !self.stopped).unwrap_or(query.alpha);
        let score = match scouted {
            Some(score) if score <= query.alpha || score >= query.beta => score,
            _ => -self.alpha_beta(query.reply(depth)),
        };
        self.position.undo();
        if self.stopped { floor } else { score }
    }

    /// The null-window search of the move just made: at reduced depth first, and at full depth if that comes near alpha.
    #[inline]
    fn scout(&mut self, query: Query, mut depth: Depth, reduction: Depth) -> Score {
        let reduced = (depth - reduction).max(depth.min(Depth(-self.params.lmr_overrun)));
        if reduced + MIN_REDUCTION < depth {
            let alpha = self.research_threshold(query, depth - reduced);
            let score = -self.alpha_beta(Query { alpha, ..query }.null_window(reduced));
            if score <= alpha {
                return score;
            }
            depth = self.research_depth(query, depth, score);
        }
        -self.alpha_beta(if query.node_type == NodeType::Pv {
            query.null_window(depth)
        } else {
            query.reply(depth)
        })
    }
}
