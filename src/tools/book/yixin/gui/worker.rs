//! The thread that owns the book, and does its jobs in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::files::OpenBook;
use crate::protocol::Gui;
use crate::record::printable;
use crate::tools::say::remark;

const POLL: Duration = Duration::from_millis(1);
/// How long the last changes may take when the engine ends.
const CLOSING: Duration = Duration::from_secs(10);
/// Yixin-Board's log has a buffer of a fixed size.
const MAX_MESSAGE_BYTES: usize = 500;

/// It is given the book, if one is open, and a way to tell the user something.
type Job = Box<dyn FnOnce(&mut Option<OpenBook>, &dyn Fn(String)) -> Result<()> + Send>;

pub struct Worker {
    jobs: Sender<Job>,
    /// What the jobs have said, and their errors.
    messages: Receiver<String>,
    /// Alive until the last job that was waited for has ended.
    awaited: Weak<()>,
}

impl Worker {
    pub fn start() -> Result<Worker> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (sender, messages) = mpsc::channel();
        let work = move || {
            let (mut open, say) = (None, |message| drop(sender.send(message)));
            for job in queue {
                let done = catch_unwind(AssertUnwindSafe(|| job(&mut open, &say)));
                if let Err(error) = done.unwrap_or_else(|_| Err(anyhow!("the book had an internal error"))) {
                    say(format!("{error:#}"));
                }
            }
        };
        std::thread::Builder::new().spawn(work).context("cannot start a thread for the book")?;
        Ok(Worker { jobs, messages, awaited: Weak::new() })
    }

    /// Does not wait.
    pub fn send(
        &self,
        job: impl FnOnce(&mut Option<OpenBook>, &dyn Fn(String)) -> Result<()> + Send + 'static,
    ) {
        self.jobs.send(Box::new(job)).expect("the thread outlives every panic of a job");
    }

    /// Waits for the job's result, and passes messages on meanwhile. `None` if it failed, or `gives_up` came first.
    pub fn ask<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Option<OpenBook>, &dyn Fn(String)) -> Result<T> + Send + 'static,
        gui: &mut dyn Gui,
        gives_up: impl Fn(&mut dyn Gui) -> bool,
    ) -> Option<T> {
        let (sender, results) = mpsc::channel();
        let token = Arc::new(());
        self.awaited = Arc::downgrade(&token);
        self.send(move |open, say| {
            let result = job(open, say).inspect_err(|error| say(format!("{error:#}")));
            drop(token);
            _ = sender.send(result.ok());
            Ok(())
        });
        loop {
            let result = results.recv_timeout(POLL);
            for message in self.messages.try_iter() {
                gui.say(&printable(&message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)]));
            }
            match result {
                Err(RecvTimeoutError::Timeout) if !gives_up(gui) => {}
                Err(RecvTimeoutError::Timeout) => {
                    gui.say("the book is busy or locked; going on without waiting for it");
                    return None;
                }
                ended => return ended.ok().flatten(),
            }
        }
    }

    /// Whether a job that was given up on has still not ended, so that it is no use to wait for another.
    pub fn is_behind(&self) -> bool {
        self.awaited.strong_count() > 0
    }

    /// Waits for the jobs that are left.
    pub fn finish(&self) {
        let (sender, finished) = mpsc::channel();
        self.send(move |_, _| Ok(sender.send(())?));
        if finished.recv_timeout(CLOSING).is_err() {
            remark!("error: the book is still busy or locked, so its last changes are not in it");
        }
        for message in self.messages.try_iter() {
            remark!("{}", printable(&message));
        }
    }
}
