//! What one searching thread owns, and what the threads share.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::correction::Corrections;
use super::depth::Depth;
use super::history::History;
use super::order::MoveList;
use super::params::{FOUL_STEPS_PER_POLL, FoursEffort, MAX_LINE, NODES_PER_POLL, Params, SHARED_DEPTH};
use super::query::Node;
use super::request::{Monitor, Request};
use super::sharing::Claims;
use super::table::TranspositionTable;
use crate::eval::{Evaluator, Model, Score};
use crate::game::{Point, Setup};
use crate::threats::{Position, Vcf};

/// One search, as all its threads see it.
pub struct SharedSearch<'a> {
    pub(super) table: &'a TranspositionTable,
    pub(super) params: &'a Params,
    pub(super) request: &'a Request,
    pub(super) claims: Claims,
    stop: AtomicBool,
    nodes: AtomicU64,
}

impl<'a> SharedSearch<'a> {
    pub fn new(table: &'a TranspositionTable, params: &'a Params, request: &'a Request) -> SharedSearch<'a> {
        SharedSearch {
            table,
            params,
            request,
            claims: Claims::new(),
            stop: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        }
    }
}

/// What is remembered about each height of the current line.
pub(super) struct Ply {
    pub value: Option<Score>,
    /// The mover's [`stance`](super::history::stance), wherever there is a value.
    pub stance: usize,
    /// The last two moves that caused a cut here, the latest first.
    pub killers: [Option<Point>; 2],
    pub moves: MoveList,
    /// The moves put off while another thread searches them.
    pub put_off: VecDeque<PutOff>,
    pub line: Vec<Point>,
}

/// A move with all that decides its reduction, which waiting must not add to.
pub(super) struct PutOff {
    pub point: Point,
    pub surprise: i32,
    pub searched: i32,
}

/// A thread's memory, allocated once and used for search after search.
pub struct Worker {
    pub(super) position: Position,
    pub(super) evaluator: Evaluator,
    pub(super) plies: Vec<Ply>,
    history: Box<History>,
    corrections: Box<Corrections>,
}

impl Worker {
    pub fn new(setup: &Setup, model: &Model) -> Worker {
        let position = Position::new(setup);
        let evaluator = Evaluator::new(model, &position);
        let ply = |_| Ply {
            value: None,
            stance: 0,
            killers: [None; 2],
            moves: MoveList::new(model.isa),
            put_off: VecDeque::new(),
            line: Vec::with_capacity(MAX_LINE + 2),
        };
        Worker {
            position,
            evaluator,
            plies: (0..MAX_LINE + 2).map(ply).collect(),
            history: Box::new(History::new()),
            corrections: Box::new(Corrections::new()),
        }
    }

    pub fn value(&mut self) -> Score {
        self.evaluator.value(&self.position)
    }

    /// Takes up another position. History and corrections are kept, since most still hold a move later.
    pub fn reset(&mut self, setup: &Setup) {
        self.position.reset(setup);
        self.evaluator.reset(&self.position);
        self.plies.iter_mut().for_each(|ply| ply.killers = [None; 2]);
    }

    pub fn forget(&mut self) {
        (*self.history, *self.corrections) = (History::new(), Corrections::new());
    }
}

/// One thread's part in one search.
pub(super) struct Search<'a> {
    pub shared: &'a SharedSearch<'a>,
    pub params: &'a Params,
    pub position: &'a mut Position,
    pub evaluator: &'a mut Evaluator,
    pub plies: &'a mut [Ply],
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    pub monitor: &'a mut dyn Monitor,
    /// Moves made that are not yet in the shared count.
    pub fresh_nodes: u64,
    pub probes: u64,
    pub hits: u64,
    /// The count of foul steps at which to look at the clock again.
    next_foul_poll: u64,
    pub greatest_height: usize,
    pub root_depth: Depth,
    /// Once set, every score on the way back up is meaningless.
    pub stopped: bool,
}

impl<'a> Search<'a> {
    pub fn new(worker: &'a mut Worker, shared: &'a SharedSearch, monitor: &'a mut dyn Monitor) -> Search<'a> {
        let Worker { position, evaluator, plies, history, corrections } = worker;
        let params = shared.params;
        history.fade(params.history_fade);
        Search {
            shared,
            params,
            position,
            evaluator,
            plies,
            history,
            corrections,
            monitor,
            fresh_nodes: 0,
            probes: 0,
            hits: 0,
            next_foul_poll: FOUL_STEPS_PER_POLL,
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
        self.mind_foul_steps();
    }

    #[inline]
    pub fn mind_foul_steps(&mut self) {
        if self.position.foul_tests().steps >= self.next_foul_poll {
            self.poll_clock();
        }
    }

    /// Puts off a move if another thread is searching it, and counts it as searched meanwhile.
    #[inline]
    pub fn puts_off(&mut self, node: &mut Node, point: Point, surprise: i32) -> bool {
        let is_taken = node.query.depth >= SHARED_DEPTH
            && node.best > -Score::LIKELY_WIN
            && self.shared.claims.contains(self.position.key_after(point));
        if is_taken {
            self.plies[self.position.height()].put_off.push_back(PutOff {
                point,
                surprise,
                searched: node.searched,
            });
            node.searched += 1;
        }
        is_taken
    }

    /// The next move that was put off and is still needed. The node counts as it did when the move first came up.
    #[inline]
    pub fn take_up(&mut self, node: &mut Node) -> Option<(Point, i32)> {
        let put_off = &mut self.plies[self.position.height()].put_off;
        if node.best >= node.query.beta || self.stopped {
            put_off.clear();
        }
        let PutOff { point, surprise, searched } = put_off.pop_front()?;
        node.searched = searched;
        Some((point, surprise))
    }

    /// Runs a search for a win by fours, and counts its nodes.
    #[inline]
    pub fn with_vcf<T>(&mut self, effort: FoursEffort, look: impl FnOnce(&mut Vcf, &mut Position) -> T) -> T {
        let mut vcf = Vcf::new(effort.loose_fours, effort.nodes);
        let found = look(&mut vcf, self.position);
        self.fresh_nodes += vcf.nodes;
        found
    }

    #[cold]
    fn poll(&mut self) {
        self.shared.nodes.fetch_add(std::mem::take(&mut self.fresh_nodes), Relaxed);
        self.stopped |= self.shared.request.nodes.is_some_and(|limit| self.nodes() >= limit);
        self.poll_clock();
    }

    #[cold]
    fn poll_clock(&mut self) {
        self.next_foul_poll = self.position.foul_tests().steps + FOUL_STEPS_PER_POLL;
        self.stopped |= self.shared.stop.load(Relaxed)
            || self.shared.request.time.is_some_and(|time| time.remaining().is_zero())
            || self.monitor.should_stop();
    }

    /// Makes this node's line the move followed by the line of the node below.
    pub fn extend_line(&mut self, point: Point) {
        let (upper, lower) = self.plies.split_at_mut(self.position.height() + 1);
        let line = &mut upper[self.position.height()].line;
        line.clear();
        line.push(point);
        line.extend_from_slice(&lower[0].line);
    }
}

/// Stops the helpers when the main thread is done, even by a panic.
pub(super) struct Finish<'a>(pub &'a SharedSearch<'a>);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}
