//! Running a long proof: each thread takes the plan's next job, and its outcome is logged before it counts.

use std::cell::Cell;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::job::{Effort, Job, Worker};
use super::journal::Journal;
use super::plan::{Plan, State};
use crate::game::{Color, Game, Move};
use crate::solve::{Claim, Proof};
use crate::tools::jobs::{JobShare, run_jobs};

pub struct LongProof {
    pub game: Game,
    pub attacker: Color,
    /// Of each thread.
    pub effort: Effort,
    pub threads: usize,
    pub shard: JobShare,
    /// Where the work is kept, and taken up from.
    pub folder: Option<PathBuf>,
    pub nodes: Option<u64>,
    pub deadline: Option<Instant>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The positions that are proven, by any run.
    pub won: u64,
    /// Those that this shard has before it. More come wherever one proves too hard.
    pub left: u64,
    /// Of this run.
    pub jobs: u64,
    pub nodes: u64,
}

#[derive(Debug)]
pub enum Verdict {
    Won(Proof),
    /// This shard has done its part.
    Shared,
    /// The search expects no win, or every attack that was tried has failed.
    Hopeless,
    Stopped,
}

impl LongProof {
    /// `report` is called after each job. One that a limit cuts short is dropped.
    pub fn run(&self, report: impl Fn(Progress) + Sync) -> Result<(Verdict, Progress)> {
        let root = &Claim::bare(&self.game, self.attacker);
        let mut plan = Plan::new(root.clone(), self.effort.nodes);
        let open = |folder: &PathBuf| Journal::open(folder, root, self.shard, &mut plan);
        let journal = self.folder.as_ref().map(open).transpose()?;
        let shared =
            Mutex::new(Shared { plan, journal, taken: HashSet::new(), progress: Progress::default() });
        let run = &Run { proof: self, root, shared, is_free: Condvar::new(), nodes: AtomicU64::new(0) };
        let jobs = std::iter::from_fn(|| run.next_job(&report));
        run_jobs(self.threads, jobs, || |job| run.carry_out(job), |logged| logged.map(|()| true))?;
        let shared = run.shared();
        let (state, survey) = shared.plan.survey(self.shard, &shared.taken);
        let verdict = match state {
            State::Won if self.shard.is_whole() => Verdict::Won(Proof::believing(shared.plan.assemble()?)),
            State::Won | State::Waiting => Verdict::Shared,
            State::Hopeless => Verdict::Hopeless,
            State::Open => Verdict::Stopped,
        };
        Ok((
            verdict,
            Progress {
                won: survey.won,
                left: survey.left,
                nodes: run.nodes.load(Relaxed),
                ..shared.progress
            },
        ))
    }
}

struct Run<'a> {
    proof: &'a LongProof,
    root: &'a Claim,
    shared: Mutex<Shared>,
    /// Told when a job has ended.
    is_free: Condvar,
    /// Of the jobs that have ended.
    nodes: AtomicU64,
}

struct Shared {
    plan: Plan,
    journal: Option<Journal>,
    /// The lines that are being worked on.
    taken: HashSet<Vec<Move>>,
    progress: Progress,
}

impl Run<'_> {
    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `nodes` are those of the caller's own job.
    fn is_over(&self, nodes: u64) -> bool {
        self.proof.nodes.is_some_and(|limit| self.nodes.load(Relaxed) + nodes >= limit)
            || self.proof.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Waits while all that there is to do hangs on other threads' jobs.
    fn next_job(&self, report: impl Fn(Progress)) -> Option<Job> {
        let mut shared = self.shared();
        while !self.is_over(0) {
            let (state, survey) = shared.plan.survey(self.proof.shard, &shared.taken);
            report(Progress {
                won: survey.won,
                left: survey.left,
                nodes: self.nodes.load(Relaxed),
                ..shared.progress
            });
            if state != State::Open {
                break;
            }
            if let Some(job) = survey.next {
                shared.taken.insert(job.moves.clone());
                return Some(job);
            }
            shared = self
                .is_free
                .wait_timeout(shared, Duration::from_secs(1))
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        }
        None
    }

    fn carry_out(&self, job: Job) -> Result<()> {
        let nodes = &Cell::new(0);
        let should_stop = &|| self.is_over(nodes.get());
        let start = Instant::now();
        let worker = Worker { root: self.root, effort: self.proof.effort, nodes, should_stop };
        // A job that stayed taken after a panic would keep the other threads waiting for ever.
        let outcome = catch_unwind(AssertUnwindSafe(|| worker.carry_out(&job)));
        let (is_cut_short, mut shared) = (should_stop(), self.shared());
        self.nodes.fetch_add(nodes.get(), Relaxed);
        shared.taken.remove(&job.moves);
        self.is_free.notify_all();
        let outcome = outcome.unwrap_or_else(|panic| resume_unwind(panic));
        log::debug!("{:?}: {outcome} after {} nodes and {:.1?}", job.moves, nodes.get(), start.elapsed());
        if !is_cut_short {
            shared.journal.as_mut().map_or(Ok(()), |journal| journal.record(&job.moves, &outcome))?;
            shared.plan.record(job.moves, outcome);
            shared.progress.jobs += 1;
        }
        Ok(())
    }
}
