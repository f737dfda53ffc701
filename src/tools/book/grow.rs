//! Growing a book: each thread takes the most urgent task, searches it alone, and commits the result.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::analysis::{Analysis, next_best};
use super::book::Book;
use super::drop_out::{Frontier, Task};
use super::key::Key;
use super::negamax::Changes;
use super::page::FifthMoves;
use crate::engine::Engine;
use crate::game::Game;
use crate::search::{Limits, Report, StopSignal, callbacks};
use crate::tools::jobs::{JobShare, run_jobs};

/// What to grow, and for how long. Without a limit it goes on until it is stopped, or all is proven.
pub struct Growth {
    pub roots: Vec<Game>,
    /// How many of a root's moves to rank, and to treat as if each were the best.
    pub root_moves: usize,
    /// The effort of one search.
    pub nodes_each: u64,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub threads: usize,
    pub shard: JobShare,
}

/// The work that is in the book so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grown {
    pub searches: u64,
    pub nodes: u64,
    /// Every line that was to grow ends in a proof or a full board.
    pub is_finished: bool,
}

impl Growth {
    pub const USUAL_NODES_EACH: u64 = 500_000;

    /// On one thread, without a limit.
    pub fn new(roots: Vec<Game>) -> Growth {
        let are_fifths_due = roots.iter().all(|root| FifthMoves::are_due(&root.setup()));
        Growth {
            roots,
            root_moves: if are_fifths_due { FifthMoves::USUAL_COUNT } else { 1 },
            nodes_each: Growth::USUAL_NODES_EACH,
            nodes: None,
            time: None,
            threads: 1,
            shard: JobShare::WHOLE,
        }
    }

    /// `progress` is called on this thread after each search is committed, and may read the book. A search that the
    /// time or the signal cuts short is dropped.
    pub fn run(
        &self,
        book: &mut Book,
        new_engine: impl Fn() -> Engine + Sync,
        signal: &StopSignal,
        mut progress: impl FnMut(&Book, Grown) -> Result<()>,
    ) -> Result<Grown> {
        let state = State { book, taken: HashSet::new(), fresh: HashSet::new(), grown: Grown::default() };
        let deadline = self.time.map(|time| Instant::now() + time);
        let run = &Run { growth: self, state: Mutex::new(state), is_free: Condvar::new(), deadline, signal };
        let new_worker = || {
            let mut engine = new_engine();
            let network = engine.weights.checksum();
            move |task: Result<Task>| run.carry_out(&mut engine, network, task?)
        };
        run_jobs(self.threads, std::iter::from_fn(|| run.next_task().transpose()), new_worker, |done| {
            let state = run.state();
            done.and_then(|()| progress(state.book, state.grown)).map(|()| true)
        })?;
        Ok(run.state().grown)
    }
}

struct Run<'a> {
    growth: &'a Growth,
    state: Mutex<State<'a>>,
    /// Told when a position is no longer taken.
    is_free: Condvar,
    deadline: Option<Instant>,
    signal: &'a StopSignal,
}

struct State<'a> {
    book: &'a mut Book,
    /// The positions that are being searched.
    taken: HashSet<Key>,
    fresh: HashSet<Key>,
    grown: Grown,
}

impl<'a> Run<'a> {
    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_over(&self) -> bool {
        self.signal.is_stopped() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Waits while all that there is to do hangs on other threads' results.
    fn next_task(&self) -> Result<Option<Task>> {
        let Growth { ref roots, root_moves, nodes_each, nodes, shard, .. } = *self.growth;
        let mut state = self.state();
        while !self.is_over() {
            let promised = state.grown.nodes + nodes_each.saturating_mul(state.taken.len() as u64);
            if nodes.is_some_and(|nodes| promised >= nodes) {
                break;
            }
            let frontier = Frontier { roots, root_moves, shard, nodes_each, fresh: &state.fresh };
            if let Some(task) = state.book.reading(|db| frontier.next_task(db, &state.taken))? {
                state.taken.insert(task.key.clone());
                return Ok(Some(task));
            }
            if state.taken.is_empty() {
                state.grown.is_finished = true;
                break;
            }
            let waited = self.is_free.wait_timeout(state, Duration::from_secs(1));
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        Ok(None)
    }

    fn carry_out(&self, engine: &mut Engine, network: u32, task: Task) -> Result<()> {
        let (setup, rated) = (task.game.setup(), task.rated.as_deref().unwrap_or_default());
        let limits = Limits::new().nodes(self.growth.nodes_each).merge_mirrors(true).exclude(rated);
        let mut is_cut_short = false;
        let should_stop = || {
            is_cut_short = is_cut_short || self.is_over();
            is_cut_short
        };
        let report = engine.analyse(&setup, &limits, &mut callbacks(should_stop, |_| ())).ok();
        let mut state = self.state();
        state.taken.remove(&task.key);
        self.is_free.notify_all();
        if is_cut_short {
            return Ok(());
        }
        match &report {
            Some(report) if task.rated.is_none() => state.book.keep(&setup, report, network)?,
            _ => state.book.keep_next_best(&task, report.as_ref(), network)?,
        }
        state.fresh.insert(task.key);
        state.grown.searches += 1;
        state.grown.nodes += report.map_or(0, |report| report.nodes());
        Ok(())
    }
}

impl Book {
    /// Keeps a search that left out the rated moves. Without a report, no move is legal.
    fn keep_next_best(&self, task: &Task, report: Option<&Report>, network: u32) -> Result<()> {
        let (report, bound) = next_best(report, task.rated.as_deref().unwrap_or_default());
        self.writing(|db| {
            let mut changes = Changes::default();
            match report {
                Some(report) => changes.offer_lines(db, &task.game.setup(), report, network)?,
                None if task.rated.is_none() => {
                    let lost = Analysis { score: bound, depth: 1, nodes: 0, network, line: Vec::new() };
                    changes.offer(db, &task.game.setup(), lost, |old, _| old?.others)?;
                }
                None => {}
            }
            changes.bound(db, task.key.clone(), |old| Some(old.map_or(bound, |old| old.min(bound))))?;
            changes.back_up(db)
        })
    }
}
