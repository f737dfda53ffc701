//! The root's moves, and what is known of each from one depth to the next.

use super::candidates::root_moves;
use super::params::VCF_AT_ROOT;
use super::report::Line;
use super::searcher::{Searcher, SharedSearch};
use crate::eval::Score;
use crate::game::Point;
use crate::threats::{Force, PointSet, Urgency, Vcf};

pub(super) struct RootMove {
    pub line: Line,
    pub surprise: i32,
    /// It has been the best move at some depth that was not shallow.
    pub was_best: bool,
    /// The move is proven to lose at least this fast.
    pub loss: Option<Score>,
}

impl RootMove {
    pub fn point(&self) -> Point {
        self.line.moves[0]
    }
}

/// Brings a line's first move to the front, or the mirror image that stands for it. Returns whether either is among `moves`.
pub(super) fn promote(moves: &mut [RootMove], line: Line, shared: &SharedSearch) -> bool {
    let first = line.first_move();
    let images = shared.mirrors.as_ref().map_or_else(|| vec![first], |mirrors| mirrors.images(first));
    let Some(place) = moves.iter().position(|root| images.contains(&root.point())) else { return false };
    moves[..=place].rotate_right(1);
    let point = moves[0].point();
    moves[0].line = if point == first { line } else { Line { moves: vec![point], ..line } };
    true
}

impl Searcher<'_> {
    pub(super) fn multi_pv(&self, moves: &[RootMove]) -> usize {
        moves.len().min(self.shared.limits.multi_pv.max(1))
    }

    pub(super) fn rated_root_moves(&mut self) -> Option<Vec<RootMove>> {
        let points = root_moves(self.position, &self.shared.limits.excluded);
        let eval = self.evaluator.value(self.position);
        self.record_eval(eval);
        let mut moves = Vec::new();
        self.add_root_moves(&mut moves, &points);
        (!moves.is_empty()).then_some(moves)
    }

    /// Adds the points in order of promise, leaving out the mirror images of moves that are there already.
    fn add_root_moves(&mut self, moves: &mut Vec<RootMove>, points: &PointSet) {
        self.list_moves(points);
        let (entry, mirrors) = (&mut self.stack[0], &self.shared.mirrors);
        while let Some((point, surprise)) = entry.moves.pop() {
            let images = mirrors.as_ref().map(|mirrors| mirrors.images(point));
            if images.is_some_and(|images| moves.iter().any(|root| images.contains(&root.point()))) {
                continue;
            }
            let line = Line { score: entry.eval.unwrap_or_default(), moves: vec![point] };
            moves.push(RootMove { line, surprise, was_best: false, loss: None });
        }
    }

    /// Orders the moves again, with the history of the depths so far. Those that have been best stay first.
    pub(super) fn rate_again(&mut self, moves: &mut [RootMove]) {
        self.list_moves(&moves.iter().map(RootMove::point).collect());
        let mut surprises = [0; Point::INDICES];
        while let Some((point, surprise)) = self.stack[0].moves.pop() {
            surprises[point.index()] = surprise;
        }
        for root in &mut *moves {
            root.surprise = surprises[root.point().index()];
        }
        let lines = self.multi_pv(moves);
        moves[lines..].sort_by_key(|root| (!root.was_best).then_some(root.surprise));
    }

    /// Deals with the positions that need no search: a five or winning four to make, or nothing but fouls.
    /// A longer VCF only goes to the front, since the search may find a quicker one.
    pub(super) fn settle_at_once(&mut self, moves: &mut Vec<RootMove>) -> bool {
        let first = moves[0].point();
        if self.position.makes(Force::Five, first) {
            moves.iter_mut().for_each(|root| root.line.score = Score::win_in(1));
            return true;
        }
        if !self.position.is_legal(first) {
            moves.truncate(1);
            moves[0].line.score = Score::loss_in(1);
            return true;
        }
        let win = self.with_vcf(VCF_AT_ROOT, Vcf::find);
        let Some(win) = win.filter(|win| win.plies <= self.shared.draw_ply) else { return false };
        let line = Line { score: Score::win_in(win.plies), moves: vec![win.point] };
        promote(moves, line, self.shared) && win.plies <= 3 && self.multi_pv(moves) == 1
    }

    /// Adds the points far from the stones, which must lose too before a loss is announced. Returns whether there were any.
    pub(super) fn widen(&mut self, moves: &mut Vec<RootMove>) -> bool {
        if self.position.urgency() != Urgency::Free || self.position.defences().is_some() {
            return false;
        }
        let known = moves.iter().map(RootMove::point).chain(self.shared.limits.excluded.iter().copied());
        let mut rest = self.position.empty_points().without(&known.collect());
        rest.retain(|point| self.position.is_legal(point));
        let before = moves.len();
        self.add_root_moves(moves, &rest);
        moves.len() > before
    }
}
