//! One search: what its threads share, and one thread's part in it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::abdada::BusyPositions;
use super::correction_history::CorrectionHistory;
use super::depth::Depth;
use super::limits::Limits;
use super::monitor::Monitor;
use super::move_history::MoveHistory;
use super::params::{FOUL_STEPS_PER_POLL, MAX_LINE, NODES_PER_POLL, Params};
use super::time_manager::TimeManager;
use super::transposition_table::TranspositionTable;
use super::worker::{StackEntry, Worker};
use crate::eval::Evaluator;
use crate::game::{Mirrors, Point, Setup};
use crate::prover::{KeptProof, NodeTable, Prover, Tree};
use crate::threats::{Position, Vcf};

/// One search, as all its threads see it.
pub struct SharedSearch<'a> {
    pub(super) table: &'a TranspositionTable,
    pub(super) params: &'a Params,
    pub(super) setup: &'a Setup,
    pub(super) limits: &'a Limits,
    pub(super) time: Option<TimeManager>,
    /// Of the root moves that these map onto each other, only one is searched.
    pub(super) mirrors: Option<Mirrors>,
    /// The ply at which the game is drawn.
    pub(super) draw_ply: usize,
    pub(super) busy: BusyPositions,
    pub(super) stop: AtomicBool,
    nodes: AtomicU64,
}

impl<'a> SharedSearch<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        params: &'a Params,
        setup: &'a Setup,
        limits: &'a Limits,
    ) -> SharedSearch<'a> {
        let stones = setup.stone_count();
        // Whoever asks for a move beyond the limit is evidently playing on.
        let draw_limit = limits.draw_limit.filter(|&limit| limit > stones);
        SharedSearch {
            table,
            params,
            setup,
            limits,
            time: limits.time_manager(stones),
            draw_ply: draw_limit.map_or(usize::MAX, |limit| limit - stones),
            mirrors: limits.merges_mirrors.then(|| Mirrors::of(setup)),
            busy: BusyPositions::new(),
            stop: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        }
    }

    /// Whether the time is up, or someone has said to stop.
    fn is_over(&self, monitor: &mut dyn Monitor) -> bool {
        self.stop.load(Relaxed)
            || self.time.is_some_and(|time| time.remaining().is_zero())
            || self.limits.is_signalled()
            || monitor.should_stop()
    }
}

/// One thread's part in one search.
pub(super) struct Searcher<'a> {
    pub shared: &'a SharedSearch<'a>,
    pub params: &'a Params,
    pub position: &'a mut Position,
    pub evaluator: &'a mut Evaluator,
    pub stack: &'a mut [StackEntry],
    pub history: &'a mut MoveHistory,
    pub corrections: &'a mut CorrectionHistory,
    pub kept_proof: &'a mut Option<KeptProof>,
    pub monitor: &'a mut dyn Monitor,
    /// Moves made that are not yet in the shared count.
    fresh_nodes: u64,
    pub probes: u64,
    pub hits: u64,
    /// The count of foul steps at which to look at the clock again.
    next_foul_poll: u64,
    pub seldepth: usize,
    pub root_depth: Depth,
    /// A node at this ply is a draw, by the game's limit or for want of room.
    pub last_ply: usize,
    /// Once set, every score on the way back up is meaningless.
    pub stopped: bool,
}

impl<'a> Searcher<'a> {
    pub fn new(
        worker: &'a mut Worker,
        shared: &'a SharedSearch,
        monitor: &'a mut dyn Monitor,
    ) -> Searcher<'a> {
        let Worker { position, evaluator, stack, history, corrections, kept_proof } = worker;
        history.decay(shared.params.history_decay);
        Searcher {
            shared,
            params: shared.params,
            position,
            evaluator,
            stack,
            history,
            corrections,
            kept_proof,
            monitor,
            fresh_nodes: 0,
            probes: 0,
            hits: 0,
            next_foul_poll: FOUL_STEPS_PER_POLL,
            seldepth: 0,
            root_depth: Depth::ZERO,
            last_ply: shared.draw_ply.min(MAX_LINE),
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
        self.poll_foul_steps();
    }

    #[inline]
    pub fn poll_foul_steps(&mut self) {
        if self.position.foul_tests.steps >= self.next_foul_poll {
            self.poll_clock();
        }
    }

    /// Runs a VCF search, and counts its nodes.
    #[inline]
    pub fn with_vcf<T>(&mut self, mut vcf: Vcf, look: impl FnOnce(&mut Vcf, &mut Position) -> T) -> T {
        let found = look(&mut vcf, self.position);
        self.fresh_nodes += vcf.nodes;
        found
    }

    /// Runs the prover for the side to move, for about this many nodes, and counts them.
    pub fn prove(&mut self, table: &mut NodeTable, nodes: u64, tries_quiet: bool) -> Option<Tree> {
        let (shared, attacker) = (self.shared, self.position.turn());
        let mut should_stop = |spent| {
            let total = shared.nodes.load(Relaxed) + self.fresh_nodes + spent;
            self.stopped |=
                shared.limits.nodes.is_some_and(|limit| total >= limit) || shared.is_over(self.monitor);
            self.stopped || spent >= nodes
        };
        let mut prover = Prover::new(self.position, self.evaluator, table, attacker, &mut should_stop);
        prover.tries_quiet = tries_quiet;
        let tree = prover.prove(None).ok();
        self.fresh_nodes += prover.nodes;
        // Black was kept off any point whose foul test ran out of steps.
        tree.filter(|_| self.position.foul_tests.unsettled == 0)
    }

    #[cold]
    fn poll(&mut self) {
        self.shared.nodes.fetch_add(std::mem::take(&mut self.fresh_nodes), Relaxed);
        self.stopped |= self.shared.limits.nodes.is_some_and(|limit| self.nodes() >= limit);
        self.poll_clock();
    }

    #[cold]
    pub fn poll_clock(&mut self) {
        self.next_foul_poll = self.position.foul_tests.steps + FOUL_STEPS_PER_POLL;
        self.stopped |= self.shared.is_over(self.monitor);
    }

    /// Makes this node's principal variation the move followed by that of the node below.
    pub fn update_pv(&mut self, point: Point) {
        let (upper, lower) = self.stack.split_at_mut(self.position.ply() + 1);
        let pv = &mut upper[self.position.ply()].pv;
        pv.clear();
        pv.push(point);
        pv.extend_from_slice(&lower[0].pv);
    }
}
