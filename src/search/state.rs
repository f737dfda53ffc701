//! What one searching thread owns, and what the threads share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::depth::Depth;
use super::order::{History, MoveList};
use super::{Monitor, Params, Request, TranspositionTable};
use crate::eval::{Evaluator, Model, Score};
use crate::game::{Point, Setup};
use crate::threats::Position;

/// The longest line searched. The rest of the position's room is for runs of fours and foul tests.
pub const MAX_LINE: usize = 160;
const NODES_PER_POLL: u64 = 256;

/// One search, as all its threads see it.
pub struct Shared<'a> {
    pub(super) table: &'a TranspositionTable,
    pub(super) params: &'a Params,
    pub(super) request: &'a Request,
    stop: AtomicBool,
    nodes: AtomicU64,
}

impl<'a> Shared<'a> {
    pub fn new(table: &'a TranspositionTable, params: &'a Params, request: &'a Request) -> Shared<'a> {
        Shared { table, params, request, stop: AtomicBool::new(false), nodes: AtomicU64::new(0) }
    }
}

/// What is remembered about each height of the current line.
pub(super) struct Level {
    pub value: Option<Score>,
    pub killer: Option<Point>,
    pub moves: MoveList,
    pub line: Vec<Point>,
}

/// A thread's memory, allocated once and used for search after search.
pub struct Worker {
    pub(super) position: Position,
    pub(super) evaluator: Evaluator,
    pub(super) levels: Vec<Level>,
    pub(super) history: History,
}

impl Worker {
    pub fn new(setup: &Setup, model: &Model) -> Worker {
        let position = Position::new(setup);
        let evaluator = Evaluator::new(model, &position);
        let level = |_| Level {
            value: None,
            killer: None,
            moves: MoveList::new(model.isa),
            line: Vec::with_capacity(MAX_LINE + 2),
        };
        Worker {
            position,
            evaluator,
            levels: (0..MAX_LINE + 2).map(level).collect(),
            history: History::new(),
        }
    }

    pub fn value(&mut self) -> Score {
        self.evaluator.value(&self.position)
    }

    pub fn reset(&mut self, setup: &Setup) {
        self.position.reset(setup);
        self.evaluator.reset(&self.position);
        self.history.clear();
        self.levels.iter_mut().for_each(|level| level.killer = None);
    }
}

/// One thread's part in one search.
pub(super) struct Search<'a> {
    pub shared: &'a Shared<'a>,
    pub params: &'a Params,
    pub position: &'a mut Position,
    pub evaluator: &'a mut Evaluator,
    pub levels: &'a mut [Level],
    pub history: &'a mut History,
    pub monitor: &'a mut dyn Monitor,
    /// Moves made that are not yet in the shared count.
    pub fresh_nodes: u64,
    pub greatest_height: usize,
    pub root_depth: Depth,
    /// Once set, every score on the way back up is meaningless.
    pub stopped: bool,
}

impl<'a> Search<'a> {
    pub fn new(worker: &'a mut Worker, shared: &'a Shared, monitor: &'a mut dyn Monitor) -> Search<'a> {
        let Worker { position, evaluator, levels, history } = worker;
        let params = shared.params;
        Search {
            shared,
            params,
            position,
            evaluator,
            levels,
            history,
            monitor,
            fresh_nodes: 0,
            greatest_height: 0,
            root_depth: Depth::ZERO,
            stopped: false,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.fresh_nodes
    }

    #[inline]
    pub fn play(&mut self, point: Point) {
        self.shared.table.prefetch(self.position.key_after(point));
        self.position.play(point);
        self.fresh_nodes += 1;
        if self.fresh_nodes >= NODES_PER_POLL {
            self.poll();
        }
    }

    #[cold]
    fn poll(&mut self) {
        self.shared.nodes.fetch_add(std::mem::take(&mut self.fresh_nodes), Relaxed);
        let request = self.shared.request;
        self.stopped |= self.shared.stop.load(Relaxed)
            || request.nodes.is_some_and(|limit| self.nodes() >= limit)
            || request.time.is_some_and(|time| time.remaining().is_zero())
            || self.monitor.should_stop();
    }

    /// Makes this node's line the move followed by the line of the node below.
    pub fn extend_line(&mut self, point: Point) {
        let (upper, lower) = self.levels.split_at_mut(self.position.height() + 1);
        let line = &mut upper[self.position.height()].line;
        line.clear();
        line.push(point);
        line.extend_from_slice(&lower[0].line);
    }
}

/// Stops the helpers when the main thread is done, even by a panic.
pub(super) struct Finish<'a>(pub &'a Shared<'a>);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}
