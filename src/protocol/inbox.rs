//! Commands on their way from the reading thread, and what they mean for a search that is running.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::command::Command;
use super::reader::Commands;
use super::settings::Setting;

/// What `END` leaves the last request: under 200 ms, with room for the reply to get out.
const GRACE_AFTER_END: Duration = Duration::from_millis(180);
const GRACE_AFTER_INPUT: Duration = Duration::from_millis(4900);
/// Beyond these the reader waits, and so does whoever writes to it. Nothing is dropped.
const MAX_IN_TRANSIT: usize = 1024;
const MAX_WAITING: usize = 4096;

pub struct Inbox {
    arriving: Receiver<(Command, Instant)>,
    /// Taken from the reader during a search, but not yet carried out.
    waiting: VecDeque<(Command, Instant)>,
    /// When the input ended without `END`.
    closed: Arc<OnceLock<Instant>>,
}

impl Inbox {
    pub fn open(input: impl BufRead + Send + 'static) -> Inbox {
        let (sender, arriving) = mpsc::sync_channel(MAX_IN_TRANSIT);
        let closed = Arc::new(OnceLock::new());
        let inbox = Inbox { arriving, waiting: VecDeque::new(), closed: closed.clone() };
        std::thread::spawn(move || {
            for command in Commands::new(input) {
                log::debug!("received {command:?}");
                let is_end = command == Command::End;
                if sender.send((command, Instant::now())).is_err() || is_end {
                    return;
                }
            }
            closed.get_or_init(Instant::now);
        });
        inbox
    }

    /// Waits for the next command, and tells when it arrived.
    pub fn next(&mut self) -> Option<(Command, Instant)> {
        self.waiting.pop_front().or_else(|| self.arriving.recv().ok())
    }

    /// Whether there is anything to do but think on the opponent's time.
    pub fn has_mail(&mut self) -> bool {
        self.waiting.extend(self.arriving.try_recv());
        !self.waiting.is_empty() || self.closed.get().is_some()
    }

    /// Whether the search that began at `start` should move now. One that `ends_by_itself`, at a depth or a
    /// number of nodes, is not hurried by the end of the input.
    pub fn interrupts(&mut self, start: Instant, ends_by_itself: bool) -> bool {
        let has_run_out = |since: Instant, grace| since.max(start).elapsed() >= grace;
        for place in 0..MAX_WAITING {
            if place == self.waiting.len() {
                self.waiting.extend(self.arriving.try_recv());
            }
            match self.waiting.get(place) {
                Some((Command::Stop | Command::Info(Setting::Turn(Duration::ZERO)), _)) => return true,
                Some((Command::End, arrival)) => return has_run_out(*arrival, GRACE_AFTER_END),
                Some((command, _)) if !command.needs_reply() => {}
                // Whatever stands behind another request is addressed to that one.
                _ => break,
            }
        }
        !ends_by_itself && self.closed.get().is_some_and(|&closed| has_run_out(closed, GRACE_AFTER_INPUT))
    }
}
