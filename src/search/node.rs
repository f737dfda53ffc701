//! One alpha-beta node, as a list of steps.
//!
//! Scores are fail-soft. A proven win or loss comes only from the rules and from complete sets of defences:
//! whatever is pruned may hide a win, but cannot invent one.

use super::correction_history::CorrectionKeys;
use super::params::VCF_AT_NODE;
use super::query::{NodeType, Query};
use super::searcher::Searcher;
use super::sharpness::{Sharpness, scaled};
use super::transposition_table::{Bound, TableEntry};
use super::tt_cutoff::{refined_eval, tt_cutoff};
use crate::eval::Score;
use crate::game::Point;
use crate::threats::{Force, PointSet, Urgency, Vcf};

/// A node whose moves are being tried.
pub(super) struct Node {
    pub query: Query,
    /// The static evaluation, corrected and smoothed.
    pub eval: Score,
    pub sharpness: Sharpness,
    /// What correction history says of the evaluation, before that is scaled by the sharpness.
    pub correction: i32,
    /// The evaluation is better than at the mover's last turn.
    pub improving: bool,
    /// The opponent has an open three or the like.
    pub threatened: bool,
    pub best: Score,
    /// The last move that raised alpha.
    pub best_move: Option<Point>,
    pub searched: i32,
    pub tried: PointSet,
}

impl Node {
    /// Until one move is known to survive, none may be pruned as unpromising.
    pub fn is_lost_so_far(&self) -> bool {
        self.searched > 0 && self.best <= -Score::LIKELY_WIN
    }
}

impl Searcher<'_> {
    /// Searches the current position. A five that would come after the draw limit counts as a draw. The table keeps
    /// such a proof as it is, so its proofs hold under any limit.
    #[inline]
    pub(super) fn alpha_beta(&mut self, query: Query) -> Score {
        let score = self.search_node(query);
        if score.plies().is_some_and(|plies| plies > self.shared.draw_ply) { Score::DRAW } else { score }
    }

    fn search_node(&mut self, mut query: Query) -> Score {
        let ply = self.position.ply();
        self.seldepth = self.seldepth.max(ply);
        self.stack[ply].pv.clear();
        self.stack[ply].eval = None;

        match self.position.urgency() {
            Urgency::Win { point, plies } => {
                self.stack[ply].pv.push(point);
                return Score::win_in(ply + plies);
            }
            _ if ply >= self.last_ply || self.stopped => return Score::DRAW,
            Urgency::FacingFour => return self.answer_four(query),
            Urgency::Free => {}
        }

        // Mate distance pruning: nothing here can end sooner than this, so a quicker win found elsewhere stands.
        query.alpha = query.alpha.max(Score::loss_in(ply + 4));
        query.beta = query.beta.min(Score::win_in(ply + 3));
        if query.alpha >= query.beta {
            return query.alpha;
        }

        let entry = self.probe();
        if let Some(score) = entry.and_then(|entry| tt_cutoff(query, entry, self.params)) {
            return score;
        }

        // Every position in the table has had its VCF search.
        if entry.is_none()
            && let Some(score) = self.quiescence()
        {
            return score;
        }

        let (raw_eval, sharpness) =
            entry.map_or_else(|| self.evaluate(), |entry| (entry.eval, entry.sharpness));
        let keys = CorrectionKeys::of(self.position);
        let correction = self.corrections.correction(keys, self.params);
        let corrected = raw_eval.units() + scaled(correction, sharpness.mean(), self.params.correction_power);
        let eval = self.smoothed(Score::estimate(corrected));
        self.record_eval(eval);
        if entry.is_none() {
            self.reward_eval_gain(eval);
        }

        let mut node = Node { sharpness, correction, ..self.open(query, eval) };
        if let Some(score) = self.static_cutoff(&node, refined_eval(eval, entry)) {
            if entry.is_none() {
                self.store(TableEntry::unsearched(raw_eval, sharpness));
            }
            return score;
        }

        self.try_tt_move(&mut node, entry);
        self.try_other_moves(&mut node);
        node.best = self.blend_towards_window(&node);
        self.close(node, raw_eval, keys)
    }

    /// Facing a four, only a block avoids losing, so it costs no depth.
    fn answer_four(&mut self, mut query: Query) -> Score {
        let mut best = Score::loss_in(self.position.ply() + 2);
        for block in &self.position.blocks() {
            self.play(block);
            let score = -self.alpha_beta(query.reply(query.depth));
            self.position.undo();
            if score > best && query.node_type == NodeType::Pv {
                self.update_pv(block);
            }
            best = best.max(score);
            query.alpha = query.alpha.max(score);
            if score >= query.beta {
                break;
            }
        }
        best
    }

    /// Quiescence search is a VCF search: no evaluation is worth trusting while the mover can win by fours.
    fn quiescence(&mut self) -> Option<Score> {
        let win = self.with_vcf(VCF_AT_NODE, Vcf::find)?;
        let ply = self.position.ply();
        let score = Score::win_in(ply + win.plies);
        self.stack[ply].pv.push(win.point);
        let unsearched = TableEntry::unsearched(Score::estimate(i32::MAX), Sharpness::default());
        self.store(TableEntry { best: Some(win.point), score, bound: Bound::Lower, ..unsearched });
        Some(score)
    }

    pub(super) fn open(&self, query: Query, eval: Score) -> Node {
        let earlier = self.position.ply().checked_sub(2).and_then(|ply| self.stack[ply].eval);
        Node {
            query,
            eval,
            sharpness: Sharpness::default(),
            correction: 0,
            improving: earlier.is_none_or(|earlier| eval > earlier),
            threatened: self.position.can_make(Force::WinningFour, !self.position.turn()),
            best: -Score::INFINITE,
            best_move: None,
            searched: 0,
            tried: PointSet::default(),
        }
    }

    /// Updates the histories and the transposition table with what the node has found.
    fn close(&mut self, node: Node, raw_eval: Score, keys: CorrectionKeys) -> Score {
        if self.stopped {
            return Score::DRAW;
        }
        let Node { query, eval, sharpness, best, best_move, .. } = node;
        let bound = match best_move {
            _ if best >= query.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        if let (Bound::Lower, Some(point)) = (bound, best_move) {
            self.reward_cutoff(&node, point);
        }
        if bound.overrules(best, eval) {
            self.corrections.learn(keys, best.units() - eval.units(), query.depth, self.params);
        }
        self.store(TableEntry {
            best: best_move,
            score: best,
            eval: raw_eval,
            sharpness,
            depth: query.depth,
            bound,
        });
        best
    }
}
