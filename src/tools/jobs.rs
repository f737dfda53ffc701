//! Numbered jobs, spread over threads and machines.

use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, mpsc};

use anyhow::{Context, Error, Result};

use crate::engine::room_for_threads;

/// One machine's share of the jobs: every `count`th, starting with the `number`th.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobShare {
    number: u64,
    count: u64,
}

impl JobShare {
    pub const WHOLE: JobShare = JobShare { number: 1, count: 1 };

    pub fn is_whole(self) -> bool {
        self.count == 1
    }

    /// `2-of-4`, for the name of a file.
    pub fn file_tag(self) -> String {
        format!("{}-of-{}", self.number, self.count)
    }

    pub fn contains(self, job: u64) -> bool {
        job % self.count == self.number - 1
    }
}

impl fmt::Display for JobShare {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for JobShare {
    type Err = Error;

    fn from_str(text: &str) -> Result<JobShare> {
        let read = |(number, count): (&str, &str)| {
            Some(JobShare { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let shard =
            text.split_once('/').and_then(read).filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.context("a shard is I/N, with I from 1 to N")
    }
}

/// The random numbers of one job, which do not depend on where or when it runs.
pub fn job_rng(seed: u64, job: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ fastrand::Rng::with_seed(!job).u64(..))
}

/// Runs the jobs on `threads` threads, each with a worker of its own, and hands every result to `collect`
/// on the calling thread as it comes. No job is started after `collect` fails or returns `false`.
/// If the system grants fewer threads, those do the work; if none, the calling one does.
pub fn run_jobs<J, R: Send, W: FnMut(J) -> R>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    new_worker: impl Fn() -> W + Sync,
    mut collect: impl FnMut(R) -> Result<bool>,
) -> Result<()> {
    let (jobs, new_worker) = (&Mutex::new(jobs), &new_worker);
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(0);
        let spawn = |sender: mpsc::SyncSender<R>| {
            let work = move || worked(jobs, new_worker()).try_for_each(|result| sender.send(result).ok());
            std::thread::Builder::new().spawn_scoped(scope, work).ok()
        };
        let started = vec![sender; room_for_threads(threads)].into_iter().map_while(spawn).count();
        let worked_here = (started == 0).then(|| worked(jobs, new_worker()));
        for result in results.into_iter().chain(worked_here.into_iter().flatten()) {
            if !collect(result)? {
                break;
            }
        }
        Ok(())
    })
}

/// Does the work on a thread of its own. The allocator can hand that thread's memory on to later ones, while what the main
/// thread has freed stays with it.
pub fn run_alone<R: Send>(work: impl Fn() -> R + Sync) -> R {
    let mut result = None;
    let keep = |done| {
        result = Some(done);
        Ok(true)
    };
    run_jobs(1, std::iter::once(()), || |()| work(), keep).ok();
    result.expect("the one job has been run")
}

/// The results of the jobs that one worker gets to.
fn worked<J, R>(
    jobs: &Mutex<impl Iterator<Item = J>>,
    worker: impl FnMut(J) -> R,
) -> impl Iterator<Item = R> {
    std::iter::from_fn(|| jobs.lock().ok()?.next()).map(worker)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_job_belongs_to_exactly_one_shard() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<JobShare>().unwrap());
        assert!((0..20).all(|job| shards.iter().filter(|shard| shard.contains(job)).count() == 1));
        assert!(["0/3", "4/3", "1/0", "2", "a/b"].iter().all(|bad| bad.parse::<JobShare>().is_err()));
    }

    #[test]
    fn endless_jobs_end_when_the_collector_has_enough() {
        let mut squares = Vec::new();
        let collect = |square| {
            squares.push(square);
            Ok(squares.len() < 5)
        };
        run_jobs(1, 0.., || |job: u64| job * job, collect).unwrap();
        assert_eq!(squares, [0, 1, 4, 9, 16]);
    }
}
