//! How the threads of one search divide its work: simplified ABDADA.
//!
//! All threads search the same tree and share the table. A thread that starts on a move after a node's first marks
//! the position as busy. Another that comes to a busy move defers it to the end of its list, by when the answer is
//! usually in the table. A first move is never deferred, since the others are needed only if it fails.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::node::Node;
use super::params::ABDADA_DEPTH;
use super::report::Report;
use super::searcher::Searcher;
use crate::eval::Score;
use crate::game::Point;

const SLOTS: usize = 1024;

/// The keys of the positions being searched. A key that another overwrites only costs some repeated work.
pub(super) struct BusyPositions([AtomicU64; SLOTS]);

impl BusyPositions {
    pub fn new() -> BusyPositions {
        BusyPositions([const { AtomicU64::new(0) }; SLOTS])
    }

    #[inline]
    pub fn contains(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    /// Marks a position as busy until the result is dropped.
    #[inline]
    pub fn mark(&self, key: u64) -> BusyMark<'_> {
        self.slot(key).store(key, Relaxed);
        BusyMark(self.slot(key))
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % SLOTS]
    }
}

pub(super) struct BusyMark<'a>(&'a AtomicU64);

impl Drop for BusyMark<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

/// A move keeps its surprise and its place in the order, so that waiting does not add to its reduction.
pub(super) struct DeferredMove {
    point: Point,
    surprise: i32,
    searched: i32,
}

impl Searcher<'_> {
    /// Defers a move if another thread is searching it, and counts it as searched meanwhile.
    #[inline]
    pub(super) fn defers(&mut self, node: &mut Node, point: Point, surprise: i32) -> bool {
        let is_busy = node.query.depth >= ABDADA_DEPTH
            && node.best > -Score::LIKELY_WIN
            && self.shared.busy.contains(self.position.key_after(point));
        if is_busy {
            let deferred = DeferredMove { point, surprise, searched: node.searched };
            self.stack[self.position.ply()].deferred.push_back(deferred);
            node.searched += 1;
        }
        is_busy
    }

    /// The next deferred move that is still needed. The node's move count goes back to what it was at the deferral.
    #[inline]
    pub(super) fn next_deferred(&mut self, node: &mut Node) -> Option<(Point, i32)> {
        let deferred = &mut self.stack[self.position.ply()].deferred;
        if node.best >= node.query.beta || self.stopped {
            deferred.clear();
        }
        let DeferredMove { point, surprise, searched } = deferred.pop_front()?;
        node.searched = searched;
        Some((point, surprise))
    }
}

impl Report {
    /// Takes over a helper's line if it is a better proof, or from a greater depth and not known here to lose.
    /// A settled move stays as it is, and so do several lines, since their scores must be comparable.
    pub(crate) fn with_help(self, helper: Report) -> Report {
        let is_better = if helper.score().is_win() || self.score().is_win() {
            helper.score() > self.score()
        } else {
            helper.depth > self.depth && !self.losing.contains(&helper.best_move())
        };
        if is_better && !self.is_settled && self.lines.len() == 1 && helper.lines.len() == 1 {
            Report { depth: helper.depth.max(self.depth), lines: helper.lines, ..self }
        } else {
            self
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::eval::Weights;
    use crate::game::Rule;
    use crate::game::testing::{game, point};
    use crate::search::depth::Depth;
    use crate::search::query::{NodeType, Query};
    use crate::search::{Limits, Line, Params, SharedSearch, TranspositionTable, Worker};
    use crate::simd::Isa;
    use crate::threats::Position;

    #[test]
    fn a_mark_is_for_one_position_and_ends_with_its_holder() {
        let busy = BusyPositions::new();
        let mark = busy.mark(7);
        assert_eq!([7, 7 + SLOTS as u64].map(|key| busy.contains(key)), [true, false]);
        drop(mark);
        assert!(!busy.contains(7));
    }

    /// Runs `test` at a root whose nearby moves another thread seems to be searching, with no move pruned.
    fn with_busy_root(test: impl FnOnce(&mut Searcher)) {
        let (setup, limits) = (game(Rule::Freestyle, "h8i7").setup(), Limits::new());
        let table = TranspositionTable::new(1 << 20).unwrap();
        let params = Params { lmp_base: 9999, surprise_base: 9999, ..Params::default() };
        let (shared, position) = (SharedSearch::new(&table, &params, &setup, &limits), Position::new(&setup));
        let _marks: Vec<_> = position
            .nearby_points()
            .iter()
            .map(|point| shared.busy.mark(position.key_after(point)))
            .collect();
        test(&mut Searcher::new(
            &mut Worker::new(&setup, &Weights::shipped(), Isa::best()),
            &shared,
            &mut (),
        ));
    }

    #[test]
    fn a_busy_move_waits_unless_the_node_may_be_lost_and_keeps_its_place() {
        with_busy_root(|search| {
            let (alpha, beta) = (Score::DRAW, Score::estimate(1));
            let mut node =
                search.open(Query { alpha, beta, depth: ABDADA_DEPTH, node_type: NodeType::All }, alpha);
            (node.best, node.searched) = (Score::loss_in(8), 1);
            assert!(!search.defers(&mut node, point("h9"), 50));
            node.best = Score::estimate(-20);
            let waits = ["h9", "a1", "g7"].map(|name| search.defers(&mut node, point(name), 50));
            assert_eq!((waits, node.searched), ([true, false, true], 3));
            assert_eq!((search.next_deferred(&mut node), node.searched), (Some((point("h9"), 50)), 1));
            node.best = beta;
            assert_eq!(search.next_deferred(&mut node), None);
        });
    }

    #[test]
    fn every_deferred_move_is_searched_in_the_end() {
        with_busy_root(|search| {
            // No move can reach this window, so all must be tried.
            let (alpha, beta) = (Score::estimate(2900), Score::estimate(2901));
            let query = Query { alpha, beta, depth: ABDADA_DEPTH + Depth::PLY, node_type: NodeType::All };
            let mut node = search.open(query, alpha);
            search.try_other_moves(&mut node);
            assert_eq!(node.tried, search.position.nearby_points());
        });
    }

    #[test]
    fn a_helper_is_believed_for_a_proof_or_a_greater_depth_but_never_against_a_proof() {
        let report = |name, depth, score| Report {
            depth,
            seldepth: 20,
            nodes: 1000,
            probes: 0,
            hits: 0,
            elapsed: Duration::ZERO,
            lines: vec![Line { score, moves: vec![point(name)] }],
            losing: vec![point("c3")],
            is_settled: false,
        };
        let (level, good) = (Score::DRAW, Score::estimate(300));
        for (own, helper, expected) in [
            (level, report("b2", 9, good), "a1"),
            (good, report("b2", 10, level), "b2"),
            (level, report("c3", 10, good), "a1"),
            (good, report("b2", 5, Score::win_in(21)), "b2"),
            (Score::win_in(21), report("b2", 10, good), "a1"),
            (Score::win_in(21), report("b2", 10, Score::win_in(23)), "a1"),
        ] {
            assert_eq!(report("a1", 9, own).with_help(helper).best_move(), point(expected));
        }
        let settled = Report { is_settled: true, ..report("a1", 9, Score::win_in(21)) };
        assert_eq!(settled.with_help(report("b2", 10, Score::win_in(19))).best_move(), point("a1"));
    }
}
