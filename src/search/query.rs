//! What a node is asked: a window and a depth.

use super::depth::Depth;
use crate::eval::Score;

/// Knuth and Moore's three types of node, as expected before the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeType {
    /// On the principal variation, with an open window.
    Pv,
    /// Expected to fail high.
    Cut,
    /// Expected to fail low.
    All,
}

#[derive(Clone, Copy)]
pub(super) struct Query {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub node_type: NodeType,
}

impl Query {
    /// The same window, negated for the opponent.
    pub fn reply(self, depth: Depth) -> Query {
        let node_type = match self.node_type {
            NodeType::Pv => NodeType::Pv,
            NodeType::Cut => NodeType::All,
            NodeType::All => NodeType::Cut,
        };
        Query { alpha: -self.beta, beta: -self.alpha, depth, node_type }
    }

    /// A null window, which asks the opponent only whether the move can be kept from beating alpha.
    pub fn null_window(self, depth: Depth) -> Query {
        Query { alpha: (-self.alpha).minus(1), beta: -self.alpha, depth, node_type: NodeType::Cut }
    }
}
