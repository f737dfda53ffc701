//! One alpha-beta node, as a list of steps.
//!
//! Scores are fail-soft. A proven win or loss comes only from the rules and from complete sets of defences:
//! whatever is pruned may hide a win, but cannot invent one.

use super::correction::Likeness;
use super::depth::Depth;
use super::params::{FOURS_AT_NODE, MAX_LINE};
use super::query::{Node, NodeKind, Query};
use super::recall::{best_guess, table_cut};
use super::state::Search;
use super::table::{Bound, TableEntry};
use crate::eval::Score;
use crate::threats::{Force, PointSet, Urgency, Vcf};

impl Search<'_> {
    pub(super) fn node(&mut self, mut query: Query) -> Score {
        let height = self.position.height();
        self.greatest_height = self.greatest_height.max(height);
        self.plies[height].line.clear();
        self.plies[height].value = None;

        match self.position.urgency() {
            Urgency::Win { point, plies } => {
                self.plies[height].line.push(point);
                return Score::win_in(height + plies);
            }
            _ if height >= MAX_LINE || self.stopped => return Score::DRAW,
            Urgency::FacingFour => return self.answer_four(query),
            Urgency::Free => {}
        }

        // Nothing here can end sooner than this, so a quicker win found elsewhere stands.
        query.alpha = query.alpha.max(Score::loss_in(height + 4));
        query.beta = query.beta.min(Score::win_in(height + 3));
        if query.alpha >= query.beta {
            return query.alpha;
        }

        let entry = self.probe();
        if let Some(score) = entry.and_then(|entry| table_cut(query, entry, self.params)) {
            return score;
        }
        // Every position in the table has had its fours searched.
        if entry.is_none()
            && let Some(score) = self.win_by_fours()
        {
            return score;
        }

        let raw_value = entry.map_or_else(|| self.evaluator.value(self.position), |entry| entry.value);
        let likeness = Likeness::of(self.position);
        let value = self.steadied(self.corrections.apply(likeness, raw_value, self.params));
        self.note_value(value);
        if entry.is_none() {
            self.remember_gain(value);
        }
        let mut node = self.open(query, value);
        if let Some(score) = self.static_cut(&node, best_guess(value, entry)) {
            if entry.is_none() {
                self.store(TableEntry::unsearched(raw_value));
            }
            return score;
        }

        self.try_table_move(&mut node, entry);
        self.try_other_moves(&mut node);
        node.best = self.tempered(&node);
        self.close(node, raw_value, likeness)
    }

    /// Facing a four, only a block avoids losing, so it costs no depth.
    fn answer_four(&mut self, mut query: Query) -> Score {
        let mut best = Score::loss_in(self.position.height() + 2);
        for block in &self.position.blocks() {
            self.play(block);
            let score = -self.node(query.reply(query.depth));
            self.position.undo();
            if score > best && query.kind == NodeKind::Pv {
                self.extend_line(block);
            }
            best = best.max(score);
            query.alpha = query.alpha.max(score);
            if score >= query.beta {
                break;
            }
        }
        best
    }

    /// Quiescence. No static value is worth trusting while the mover can win by fours.
    fn win_by_fours(&mut self) -> Option<Score> {
        let win = self.with_vcf(FOURS_AT_NODE, Vcf::find)?;
        let height = self.position.height();
        let score = Score::win_in(height + win.plies);
        self.plies[height].line.push(win.point);
        let value = Score::estimate(i32::MAX);
        self.store(TableEntry {
            best: Some(win.point),
            score,
            value,
            depth: Depth::ZERO,
            bound: Bound::Lower,
        });
        Some(score)
    }

    pub(super) fn open(&self, query: Query, value: Score) -> Node {
        let earlier = self.position.height().checked_sub(2).and_then(|height| self.plies[height].value);
        Node {
            query,
            value,
            improving: earlier.is_none_or(|earlier| value > earlier),
            threatened: self.position.can_make(Force::WinningFour, !self.position.turn()),
            best: -Score::INFINITE,
            best_move: None,
            searched: 0,
            tried: PointSet::default(),
        }
    }
}
