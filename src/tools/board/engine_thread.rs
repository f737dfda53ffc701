//! The thread on which one tab's engine works.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::time::Instant;

use crate::search::{StopSignal, callbacks};
use crate::session::{Event, Finding, Job, TaskRunner};

/// Dropping it stops the work and ends the thread.
pub struct EngineThread {
    jobs: Sender<(Job, StopSignal)>,
    /// Stops the latest job.
    stop: StopSignal,
}

impl EngineThread {
    pub fn new(report: impl Fn(Event) + Send + 'static) -> io::Result<EngineThread> {
        let (jobs, inbox) = channel::<(Job, StopSignal)>();
        std::thread::Builder::new().spawn(move || {
            let mut runner = TaskRunner::default();
            for (job, stop) in inbox.iter().filter(|(_, stop)| !stop.is_stopped()) {
                let (start, tell) =
                    (Instant::now(), |finding: &Finding| report(Event::Found(job.id, finding.clone())));
                let monitor = &mut callbacks(|| stop.is_stopped(), tell);
                let last =
                    catch_unwind(AssertUnwindSafe(|| runner.run(&job, monitor))).unwrap_or_else(|_| {
                        runner = TaskRunner::default();
                        Finding::Failure
                    });
                if !stop.is_stopped() {
                    std::thread::sleep(job.least_time().saturating_sub(start.elapsed()));
                    tell(&last);
                }
            }
        })?;
        Ok(EngineThread { jobs, stop: StopSignal::new() })
    }

    /// Gives up the present job for this one, or to rest.
    pub fn work_on(&mut self, job: Option<Job>) {
        std::mem::take(&mut self.stop).stop();
        if let Some(job) = job {
            _ = self.jobs.send((job, self.stop.clone()));
        }
    }
}

impl Drop for EngineThread {
    fn drop(&mut self) {
        self.stop.stop();
    }
}
