//! The limits of a decision that takes several searches.

use web_time::Instant;

use crate::search::{Limits, Monitor};

/// The effort of a decision that is limited neither by time nor by nodes.
const DEFAULT_NODES: u64 = 1_000_000;

pub(super) struct Allowance {
    /// Without any time or clock.
    limits: Limits,
    deadline: Option<Instant>,
}

impl Allowance {
    /// The decision gets the time of an ordinary move.
    pub fn new(limits: &Limits) -> Allowance {
        let deadline = limits.time_manager(0).map(|time| time.start + time.usual());
        let nodes = limits.nodes.or(deadline.is_none().then_some(DEFAULT_NODES));
        let limits = Limits { depth: limits.depth, nodes, signal: limits.signal.clone(), ..Limits::new() };
        Allowance { limits, deadline }
    }

    /// One of `parts` equal shares of the nodes, and of the time that is left.
    pub fn share(&self, parts: u32) -> Limits {
        self.split(parts, parts)
    }

    /// The same for searches in a row, each of which takes its part of the time that the earlier ones have left.
    pub fn split(&self, node_parts: u32, time_parts: u32) -> Limits {
        Limits {
            nodes: self.limits.nodes.map(|nodes| nodes / u64::from(node_parts)),
            time: self.deadline.map(|end| end.saturating_duration_since(Instant::now()) / time_parts),
            ..self.limits.clone()
        }
    }

    pub fn is_spent(&self, monitor: &mut dyn Monitor) -> bool {
        self.deadline.is_some_and(|end| Instant::now() >= end)
            || self.limits.is_signalled()
            || monitor.should_stop()
    }
}
