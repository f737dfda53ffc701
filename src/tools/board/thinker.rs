//! The thread on which one tab's engine works.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};

use super::mind::Mind;
use super::task::{Finding, Task};
use crate::search::StopSignal;

#[derive(Clone)]
struct Order {
    task: Task,
    threads: usize,
    stop: StopSignal,
}

/// A finding, which is stale once the signal of its task has been given.
pub struct Found(Finding, StopSignal);

impl Found {
    pub fn fresh(self) -> Option<Finding> {
        (!self.1.is_stopped()).then_some(self.0)
    }
}

/// Dropping it stops the work and ends the thread.
pub struct Thinker {
    orders: Sender<Order>,
    current: Option<Order>,
}

impl Thinker {
    pub fn new(report: impl Fn(Found) + Send + 'static) -> io::Result<Thinker> {
        let (orders, inbox) = channel::<Order>();
        std::thread::Builder::new().spawn(move || {
            let mut mind = Mind::new();
            for Order { task, threads, stop } in inbox.iter().filter(|order| !order.stop.is_stopped()) {
                let tell = |finding| report(Found(finding, stop.clone()));
                if catch_unwind(AssertUnwindSafe(|| mind.work(&task, threads, &stop, &tell))).is_err() {
                    mind = Mind::new();
                    tell(Finding::Failure);
                }
            }
        })?;
        Ok(Thinker { orders, current: None })
    }

    /// Turns to this task, or rests. Returns whether that is a change: the same task is left to run.
    pub fn work_on(&mut self, task: Option<Task>, threads: usize) -> bool {
        if self.current.as_ref().map(|order| (&order.task, order.threads))
            == task.as_ref().map(|task| (task, threads))
        {
            return false;
        }
        self.rest();
        self.current = task.map(|task| Order { task, threads, stop: StopSignal::new() });
        if let Some(order) = &self.current {
            _ = self.orders.send(order.clone());
        }
        true
    }

    fn rest(&mut self) {
        if let Some(order) = self.current.take() {
            order.stop.stop();
        }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.rest();
    }
}
