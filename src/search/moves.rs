//! Trying a node's moves: which, in what order, and how deep. Each leads to another node.

use super::depth::Depth;
use super::params::{FOURS_AT_NODE, LEAST_REDUCTION, SHARED_DEPTH};
use super::query::{Node, NodeKind, Query};
use super::state::Search;
use super::table::TableEntry;
use crate::eval::Score;
use crate::game::Point;
use crate::threats::{PointSet, threat_zone};

impl Search<'_> {
    /// Tries the move that was best before, which often saves rating the others.
    pub(super) fn try_table_move(&mut self, node: &mut Node, entry: Option<TableEntry>) {
        match entry.and_then(|entry| entry.best) {
            Some(point) => self.try_move(node, point, 0, Depth(self.params.table_cost)),
            None => node.query.depth = self.depth_when_unknown(node.query),
        }
    }

    pub(super) fn try_other_moves(&mut self, node: &mut Node) {
        if node.best >= node.query.beta || self.stopped {
            return;
        }
        let height = self.position.height();
        let mut defences = self.position.defences();
        let mut looked_for_threat = defences.is_some();
        self.list_moves(&defences.unwrap_or_else(|| self.position.nearby_points()).without(&node.tried));
        while node.best < node.query.beta && !self.stopped {
            if node.is_lost_so_far() && !std::mem::replace(&mut looked_for_threat, true) {
                defences = self.defences_against_fours(node);
                defences.iter().for_each(|defences| self.plies[height].moves.retain(defences));
            }
            let Some((point, surprise)) = self.plies[height].moves.pop() else { break };
            if self.is_hopeless(node) {
                break;
            }
            let surprise = surprise + self.handicap(node);
            let is_too_late = self.is_too_late(node, surprise);
            if is_too_late && !node.threatened {
                break;
            }
            let is_wanted =
                !is_too_late || !self.makes_four(point) && self.is_plausible_defence(node, surprise);
            if is_wanted && !self.puts_off(node, point, surprise) {
                self.try_move(node, point, surprise, Depth::ZERO);
            }
        }
        while let Some((point, surprise)) = self.take_up(node) {
            self.try_move(node, point, surprise, Depth::ZERO);
        }
        if node.best.is_loss() {
            self.confirm_loss(node, defences);
        }
    }

    /// When the first move loses, the opponent may be threatening to win by fours, which rules out most others.
    fn defences_against_fours(&mut self, node: &mut Node) -> Option<PointSet> {
        let (win, zone) = self.with_vcf(FOURS_AT_NODE, |vcf, position| threat_zone(position, vcf))?;
        node.best = node.best.max(Score::loss_in(self.position.height() + 1 + win.plies));
        Some(zone)
    }

    /// A loss is proven only once every possible defence has been tried, however far from the stones.
    /// That is dear, so it waits until the question asked is about a proof.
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
                Score::loss_in(self.position.height() + 4)
            };
        }
    }

    fn try_move(&mut self, node: &mut Node, point: Point, surprise: i32, extra_cost: Depth) {
        node.tried.insert(point);
        if !self.position.is_legal(point) {
            self.mind_foul_steps();
            return;
        }
        let depth = node.query.depth - self.cost(node, point) - extra_cost;
        let reduction = (node.searched > 0).then(|| self.reduction(node, point, surprise));
        let score = self.search_move(node.query, point, depth, reduction);
        node.searched += 1;
        node.best = node.best.max(score);
        if score > node.query.alpha {
            (node.query.alpha, node.best_move) = (score, Some(point));
            if node.query.kind == NodeKind::Pv {
                self.extend_line(point);
                if score < node.query.beta {
                    node.query.depth = self.depth_after_raise(node.query);
                }
            }
        }
    }

    /// Principal variation search. A move after the first comes with a reduction, and is given an open window
    /// only if it beats alpha in a closed one. If that last search is stopped, the closed one's score stands;
    /// after any other stop the move counts as no better than alpha.
    pub(super) fn search_move(
        &mut self,
        query: Query,
        point: Point,
        depth: Depth,
        reduction: Option<Depth>,
    ) -> Score {
        self.play(point);
        let is_shared = reduction.is_some() && query.depth >= SHARED_DEPTH;
        let _claim = is_shared.then(|| self.shared.claims.claim(self.position.key()));
        let scouted = reduction.map(|reduction| self.scout(query, depth, reduction));
        let floor = scouted.filter(|_| !self.stopped).unwrap_or(query.alpha);
        let score = match scouted {
            Some(score) if score <= query.alpha || score >= query.beta => score,
            _ => -self.node(query.reply(depth)),
        };
        self.position.undo();
        if self.stopped { floor } else { score }
    }

    /// Whether the move just made beats alpha: at a lesser depth first, and if it does, at the full one.
    #[inline]
    fn scout(&mut self, query: Query, depth: Depth, reduction: Depth) -> Score {
        let reduced = (depth - reduction).max(depth.min(Depth(-self.params.reduce_overrun)));
        if reduced + LEAST_REDUCTION < depth {
            let alpha = self.bar(query, depth - reduced);
            let score = -self.node(Query { alpha, ..query }.refutation(reduced));
            if score <= alpha {
                return score;
            }
        }
        -self.node(if query.kind == NodeKind::Pv { query.refutation(depth) } else { query.reply(depth) })
    }
}
