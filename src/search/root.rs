//! The root search: one depth, in aspiration windows.

use super::depth::Depth;
use super::node::Node;
use super::params::{LEAD_PER_ASPIRATION, SHALLOW};
use super::query::{NodeType, Query};
use super::report::Line;
use super::root_move::RootMove;
use super::searcher::Searcher;
use crate::eval::Score;

impl Searcher<'_> {
    /// Brings the best of `moves` to the front, starting from a narrow window round its last score.
    pub(super) fn aspiration_search(&mut self, moves: &mut [RootMove]) {
        let (guess, mut width) = (moves[0].line.score, self.params.aspiration);
        let bounded = |edge: Score, open: Score| if edge.is_estimate() { edge } else { open };
        let mut query = Query {
            alpha: -Score::INFINITE,
            beta: Score::INFINITE,
            depth: self.root_depth,
            node_type: NodeType::Pv,
        };
        if self.root_depth > SHALLOW {
            width += guess.units().abs() / LEAD_PER_ASPIRATION;
            query.alpha = bounded(guess.minus(width), query.alpha);
            query.beta = bounded(guess.plus(width), query.beta);
        }
        // A proof stays a proof, even if a deeper and more selective search would overlook it.
        if guess.is_win() {
            query.alpha = guess;
        }
        while !self.stopped {
            let score = self.root(query, moves);
            width += width / 2;
            if score >= query.beta {
                query.beta = bounded(score.plus(width), Score::INFINITE);
            } else if score <= query.alpha && !query.alpha.is_win() {
                query.alpha = bounded(score.minus(width), -Score::INFINITE);
            } else {
                break;
            }
        }
    }

    /// One pass over the root's moves. Whenever it stops, the best so far is at the front.
    fn root(&mut self, query: Query, moves: &mut [RootMove]) -> Score {
        let mut node = self.open(query, Score::DRAW);
        for place in 0..moves.len() {
            if node.best >= query.beta || self.stopped {
                break;
            }
            if let Some(loss) = moves[place].loss.filter(|&loss| loss <= node.query.alpha) {
                node.best = node.best.max(loss);
            } else if !self.defers(&mut node, moves[place].point(), moves[place].surprise) {
                self.try_root_move(&mut node, &mut moves[..=place]);
            }
        }
        while let Some((point, _)) = self.next_deferred(&mut node) {
            let place = moves.iter().position(|root| root.point() == point).expect("it came from the list");
            self.try_root_move(&mut node, &mut moves[..=place]);
        }
        // A search that is stopped must not return a move that it has just proven to lose.
        if self.stopped
            && moves[0].loss.is_some()
            && let Some(place) = moves.iter().position(|root| root.loss.is_none())
        {
            let score =
                if moves[0].line.score.is_estimate() { moves[0].line.score } else { -Score::LIKELY_WIN };
            moves[..=place].rotate_right(1);
            moves[0].line.score = score;
        }
        node.best
    }

    /// Tries the last of `moves`, and brings it to the front if it is the best so far.
    fn try_root_move(&mut self, node: &mut Node, moves: &mut [RootMove]) {
        let Some((root, earlier)) = moves.split_last_mut() else { return };
        let reduction =
            (!earlier.is_empty()).then(|| self.late_move_reduction(node, root.point(), root.surprise));
        let score = self.search_move(node.query, root.point(), node.query.depth - Depth::PLY, reduction);
        if self.stopped {
            // It failed high, so it is better than the best move even though its re-search was not finished.
            if score > node.query.alpha && !score.is_loss() {
                root.line = Line { score, moves: vec![root.point()] };
                moves.rotate_right(1);
            }
            return;
        }
        node.searched += 1;
        node.best = node.best.max(score);
        if score.is_loss() && score < node.query.beta {
            root.loss = Some(score);
        }
        if score > node.query.alpha {
            node.query.alpha = score;
            self.update_pv(root.point());
            root.line.score = score;
            // A score above the window comes with no line, and the last one is still the best guess.
            if score < node.query.beta || self.stack[0].pv.len() > 1 || !score.is_estimate() {
                root.line.moves.clone_from(&self.stack[0].pv);
            }
            root.was_best |= self.root_depth > SHALLOW;
            moves.rotate_right(1);
        }
    }
}
