//! What a node is asked, and how far it has got with the answer.

use super::depth::Depth;
use crate::eval::Score;
use crate::game::Point;
use crate::threats::PointSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeKind {
    /// On the principal variation, with an open window.
    Pv,
    /// Expected to reach beta.
    Cut,
    /// Expected to stay below alpha.
    All,
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub kind: NodeKind,
}

impl Query {
    /// The same question, put to the opponent.
    pub fn reply(self, depth: Depth) -> Query {
        let kind = [NodeKind::Pv, NodeKind::All, NodeKind::Cut][self.kind as usize];
        Query { alpha: -self.beta, beta: -self.alpha, depth, kind }
    }

    /// Asks the opponent only whether the move can be kept from beating alpha.
    pub fn refutation(self, depth: Depth) -> Query {
        Query { alpha: (-self.alpha).minus(1), beta: -self.alpha, depth, kind: NodeKind::Cut }
    }
}

/// A node whose moves are being tried.
pub(super) struct Node {
    pub query: Query,
    /// The static value, corrected and steadied.
    pub value: Score,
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
