//! The prover's turn between two depths. It often proves a long win in fewer nodes than alpha-beta does, so it gets a share
//! of them once the mover is well ahead, and most of them in the spare time of a forced move.

use super::params::{FULL_PROVER_SHARE, LEAST_PROVER_NODES, MOST_PROVER_NODES, PROVER_BYTES, PROVER_LEAD};
use super::report::Line;
use super::root_move::{RootMove, promote};
use super::searcher::Searcher;
use crate::eval::Score;
use crate::game::Point;
use crate::prover::{KeptProof, NodeTable, Tree};

/// What the prover has learned in this search, and its account of nodes.
pub(super) struct Proving {
    table: NodeTable,
    /// The search's count of nodes after the last turn.
    counted: u64,
    earned: u64,
    paid: u64,
}

struct Turn {
    nodes: u64,
    /// Without this it looks only for a VCT.
    tries_quiet: bool,
}

impl Proving {
    pub fn new() -> Proving {
        Proving { table: NodeTable::new(PROVER_BYTES), counted: 0, earned: 0, paid: 0 }
    }

    /// Its next turn, if it gets one, now that the search has this count and score.
    fn next_turn(&mut self, nodes: u64, score: Score, is_idle: bool) -> Option<Turn> {
        let (least, full) = PROVER_LEAD.into_inner();
        let is_ahead = score.units() > least;
        if score.is_win() || !is_ahead && !is_idle {
            return None;
        }
        let lead = if is_idle { full } else { score.units().min(full) };
        let share =
            (nodes - self.counted) * FULL_PROVER_SHARE * (lead - least) as u64 / (full - least) as u64;
        self.earned = (self.earned + share).min(MOST_PROVER_NODES);
        let owed = Some(self.earned - self.paid).filter(|&owed| owed.min(nodes) >= LEAST_PROVER_NODES)?;
        self.paid = self.earned;
        Some(Turn { nodes: owed, tries_quiet: is_ahead })
    }
}

impl Searcher<'_> {
    /// Returns whether the move is settled. `is_idle` says that alpha-beta has time left and nothing to decide.
    pub(super) fn give_prover_a_turn(
        &mut self,
        proving: &mut Proving,
        moves: &mut [RootMove],
        is_idle: bool,
    ) -> bool {
        let turn = proving.next_turn(self.nodes(), moves[0].line.score, is_idle);
        let tree = turn.and_then(|turn| self.prove(&mut proving.table, turn.nodes, turn.tries_quiet));
        proving.counted = self.nodes();
        tree.is_some_and(|tree| self.adopt(tree.line(), tree, moves))
    }

    /// Goes on with the proof of an earlier search, if the game has followed it. Returns whether the move is settled.
    pub(super) fn follow_kept_proof(&mut self, moves: &mut [RootMove]) -> bool {
        let kept = self.kept_proof.as_ref().filter(|_| self.shared.limits.is_for_play);
        let Some(tree) = kept.and_then(|kept| kept.tree_for(self.shared.setup)) else { return false };
        // The stones played since may stand on the rest of its line.
        self.adopt(tree.line().into_iter().take(1).collect(), tree, moves)
    }

    /// Makes a win the best line, unless it is too slow or its move is excluded. In play that settles the move: a quicker
    /// win from alpha-beta would leave the proof, and might not be found again. An analysis looks on for one.
    fn adopt(&mut self, line: Vec<Point>, tree: Tree, moves: &mut [RootMove]) -> bool {
        let line = Line { score: Score::win_in(tree.plies()), moves: line };
        let is_better = tree.plies() <= self.shared.draw_ply && line.score > moves[0].line.score;
        let is_best = is_better && !line.moves.is_empty() && promote(moves, line, self.shared);
        let is_settled = is_best && self.shared.limits.is_for_play;
        if is_settled {
            *self.kept_proof = Some(KeptProof { setup: self.shared.setup.clone(), tree });
        }
        is_settled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_turn(nodes: u64, logits: i32, is_idle: bool) -> Option<(u64, bool)> {
        let turn = Proving::new().next_turn(nodes, Score::estimate(logits * Score::PER_LOGIT), is_idle);
        turn.map(|turn| (turn.nodes, turn.tries_quiet))
    }

    #[test]
    fn the_share_grows_with_the_lead_and_is_whole_in_spare_time() {
        let turns = [2, 4, 8, 9].map(|logits| first_turn(10_000, logits, false));
        assert_eq!(turns, [None, Some((10_000, true)), Some((30_000, true)), Some((30_000, true))]);
        let idle_turns = [-1, 4].map(|logits| first_turn(10_000, logits, true));
        assert_eq!(idle_turns, [Some((30_000, false)), Some((30_000, true))]);
        assert_eq!(first_turn(4000, 8, false), None);
    }

    #[test]
    fn small_shares_are_saved_up_and_all_end_at_the_limit() {
        let (mut proving, score) = (Proving::new(), Score::estimate(4 * Score::PER_LOGIT));
        let turns = [6000, 9000, 12_000, 400_000, 800_000].map(|nodes| {
            let turn = proving.next_turn(nodes, score, false);
            proving.counted = nodes;
            turn.map(|turn| turn.nodes)
        });
        assert_eq!(turns, [Some(6000), None, Some(6000), Some(238_000), None]);
    }
}
