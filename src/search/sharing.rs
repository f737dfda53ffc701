//! How the threads of one search divide its work.
//!
//! All of them search the same tree and share the table. A thread that starts on a move after a node's first
//! *claims* it. Another that comes to a claimed move puts it off until the end of its list, by when the answer
//! is usually in the table. A first move is never claimed: the others are needed only if it fails.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::report::Report;

const SLOTS: usize = 1024;

/// The keys of the positions being searched. A claim that is lost to another only costs some repeated work.
pub(super) struct Claims([AtomicU64; SLOTS]);

impl Claims {
    pub fn new() -> Claims {
        Claims([const { AtomicU64::new(0) }; SLOTS])
    }

    #[inline]
    pub fn contains(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    /// Claims a position for as long as the result is kept.
    #[inline]
    pub fn claim(&self, key: u64) -> Claim<'_> {
        self.slot(key).store(key, Relaxed);
        Claim(self.slot(key))
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % SLOTS]
    }
}

pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl Report {
    /// Takes over a helper's line if it is a better proof, or from a greater depth and not known here to lose.
    /// Several lines stay as they are, since their scores must be comparable.
    pub(crate) fn with_help(self, helper: Report) -> Report {
        let is_better = if helper.score().is_win() || self.score().is_win() {
            helper.score() > self.score()
        } else {
            helper.depth > self.depth && !self.losing.contains(&helper.best_move())
        };
        if is_better && self.lines.len() == 1 && helper.lines.len() == 1 {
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
    use crate::eval::{Model, Score};
    use crate::game::Rule;
    use crate::game::testing::{game, point};
    use crate::search::params::SHARED_DEPTH;
    use crate::search::query::{NodeKind, Query};
    use crate::search::state::Search;
    use crate::search::{Line, Params, Request, SharedSearch, TranspositionTable, Worker};
    use crate::threats::Position;

    #[test]
    fn a_claim_is_for_one_position_and_ends_with_its_holder() {
        let claims = Claims::new();
        let claim = claims.claim(7);
        assert_eq!([7, 7 + SLOTS as u64].map(|key| claims.contains(key)), [true, false]);
        drop(claim);
        assert!(!claims.contains(7));
    }

    /// Runs `test` on a search to the depth from which moves are shared, and perhaps with the root's moves claimed.
    fn with_root_claimed<T>(is_claimed: bool, test: impl FnOnce(&mut Worker, &SharedSearch) -> T) -> T {
        let setup = game(Rule::Freestyle, "h8i7").setup();
        let (table, params) = (TranspositionTable::new(1 << 20).unwrap(), Params::default());
        let request = Request { depth: Some(SHARED_DEPTH.times(1) as u32), ..Request::default() };
        let (shared, position) = (SharedSearch::new(&table, &params, &request), Position::new(&setup));
        let points = position.nearby_points();
        let keys = points.iter().filter(|_| is_claimed).map(|point| position.key_after(point));
        let _claims: Vec<_> = keys.map(|key| shared.claims.claim(key)).collect();
        test(&mut Worker::new(&setup, &Model::shipped()), &shared)
    }

    #[test]
    fn a_claimed_move_waits_unless_the_node_may_be_lost_and_keeps_its_place() {
        with_root_claimed(true, |worker, shared| {
            let (alpha, beta, monitor) = (Score::DRAW, Score::estimate(1), &mut ());
            let mut search = Search::new(worker, shared, monitor);
            let mut node =
                search.open(Query { alpha, beta, depth: SHARED_DEPTH, kind: NodeKind::All }, alpha);
            (node.best, node.searched) = (Score::loss_in(8), 1);
            assert!(!search.puts_off(&mut node, point("h9"), 50));
            node.best = Score::estimate(-20);
            let waits = ["h9", "a1", "g7"].map(|name| search.puts_off(&mut node, point(name), 50));
            assert_eq!((waits, node.searched), ([true, false, true], 3));
            assert_eq!((search.take_up(&mut node), node.searched), (Some((point("h9"), 50)), 1));
            node.best = beta;
            assert_eq!(search.take_up(&mut node), None);
        });
    }

    #[test]
    fn no_move_that_was_put_off_is_left_out() {
        let nodes =
            |worker: &mut Worker, shared: &SharedSearch| worker.search(shared, &mut ()).unwrap().nodes;
        let [alone, sharing] = [false, true].map(|is_claimed| with_root_claimed(is_claimed, nodes));
        assert!(sharing * 10 > alone * 9, "{sharing} nodes against {alone}");
    }

    #[test]
    fn a_helper_is_believed_for_a_proof_or_a_greater_depth_but_never_against_a_proof() {
        let report = |name, depth, score| Report {
            depth,
            height: 20,
            nodes: 1000,
            probes: 0,
            hits: 0,
            elapsed: Duration::ZERO,
            lines: vec![Line { score, moves: vec![point(name)] }],
            losing: vec![point("c3")],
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
    }
}
