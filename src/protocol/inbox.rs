//! Commands on their way from the reading thread, and what they mean for a search that is running.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::command::Command;
use super::info::Setting;
use super::reader::Commands;

/// What `END` leaves the last request: under 200 ms, with room for the reply to get out.
const GRACE_AFTER_END: Duration = Duration::from_millis(180);
const GRACE_AFTER_INPUT: Duration = Duration::from_millis(4900);
/// A command that comes this long after a search began is a person's doing, and no part of a piped script.
const AFTERTHOUGHT: Duration = Duration::from_millis(250);
/// Beyond these the reader waits, and so does whoever writes to it. Nothing is dropped.
const MAX_IN_TRANSIT: usize = 1024;
const MAX_WAITING: usize = 4096;

/// The search that is running, as far as it bears on what may cut it short.
#[derive(Clone, Copy)]
pub struct Running {
    pub start: Instant,
    /// It has a depth or a node limit, so the end of the input does not hurry it.
    pub ends_by_itself: bool,
    pub is_yixin: bool,
}

impl Running {
    fn has_had(&self, grace: Duration, since: Instant) -> bool {
        since.max(self.start).elapsed() >= grace
    }

    /// Whether these commands, with their times of arrival, ask for the move now. Stops are not looked for.
    fn is_cut_short_by<'a>(&self, waiting: impl IntoIterator<Item = &'a (Command, Instant)>) -> bool {
        let (mut is_last_request, mut is_abandoned) = (true, false);
        for (command, arrival) in waiting {
            match command {
                Command::Info(Setting::Turn(Duration::ZERO)) if is_last_request => return true,
                Command::End => return self.has_had(GRACE_AFTER_END, *arrival),
                _ if !command.needs_reply() => {}
                // Whatever stands behind another request is addressed to that one.
                _ if !self.is_yixin => break,
                // After New, Yixin-Board sends no stop. It asks for a move in the next game, and discards this one.
                _ if command.needs_search() => return is_abandoned,
                // It redraws its board with requests that are answered at once, and closes without waiting for them.
                _ => {
                    is_last_request = false;
                    is_abandoned |= matches!(command, Command::Start(_))
                        && arrival.duration_since(self.start) >= AFTERTHOUGHT;
                }
            }
        }
        false
    }
}

type CommandSource = Box<dyn Iterator<Item = Command> + Send>;

pub struct Inbox {
    /// The input, if the system granted no thread to read it. It is then read between searches.
    unattended: Option<CommandSource>,
    arriving: Receiver<(Command, Instant)>,
    /// Taken from the reader during a search, but not yet carried out.
    waiting: VecDeque<(Command, Instant)>,
    /// How many of those are stops.
    stops: usize,
    /// When the input ended without `END`.
    closed: Arc<OnceLock<Instant>>,
}

impl Inbox {
    pub fn open(commands: Commands<impl BufRead + Send + 'static>) -> Inbox {
        let (sender, arriving) = mpsc::sync_channel(MAX_IN_TRANSIT);
        let (handover, reader) = mpsc::channel::<CommandSource>();
        let closed = Arc::new(OnceLock::new());
        let close = closed.clone();
        let _ = std::thread::Builder::new().spawn(move || {
            for command in reader.into_iter().take(1).flatten() {
                log::debug!("received {command:?}");
                let is_end = command == Command::End;
                if sender.send((command, Instant::now())).is_err() || is_end {
                    return;
                }
            }
            close.get_or_init(Instant::now);
        });
        let unattended = handover.send(Box::new(commands)).err().map(|refused| refused.0);
        Inbox { unattended, arriving, waiting: VecDeque::new(), stops: 0, closed }
    }

    /// Waits for the next command, and tells when it arrived.
    pub fn next(&mut self) -> Option<(Command, Instant)> {
        if let Some(reader) = &mut self.unattended {
            return reader.next().map(|command| (command, Instant::now()));
        }
        let Some(next) = self.waiting.pop_front() else { return self.arriving.recv().ok() };
        self.stops -= usize::from(next.0 == Command::Stop);
        Some(next)
    }

    /// Whether there is anything to do but think on the opponent's time. Nothing could end that without a reader.
    pub fn has_mail(&mut self) -> bool {
        self.collect();
        !self.waiting.is_empty() || self.closed.get().is_some() || self.unattended.is_some()
    }

    /// Whether a request for a move, or `END`, is waiting.
    pub fn has_urgent_mail(&mut self) -> bool {
        self.collect();
        self.waiting.iter().any(|(command, _)| command.needs_search() || *command == Command::End)
    }

    /// Whether the search should move now. A stop counts wherever it stands.
    pub fn interrupts(&mut self, search: Running) -> bool {
        self.collect();
        let is_alone = self.closed.get().is_some_and(|&closed| search.has_had(GRACE_AFTER_INPUT, closed));
        self.stops > 0 || search.is_cut_short_by(&self.waiting) || is_alone && !search.ends_by_itself
    }

    fn collect(&mut self) {
        for arrived in self.arriving.try_iter().take(MAX_WAITING - self.waiting.len()) {
            self.stops += usize::from(arrived.0 == Command::Stop);
            self.waiting.push_back(arrived);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn yixin_board_abandons_a_search_by_asking_for_a_move_in_a_new_game() {
        let start = Instant::now();
        let is_cut_short = |script: &str, delay, is_yixin| {
            let waiting: Vec<_> =
                Commands::new(script.as_bytes()).map(|command| (command, start + delay)).collect();
            Running { start, ends_by_itself: false, is_yixin }.is_cut_short_by(&waiting)
        };
        let (next_game, later) = ("start 15 15\nboard\n7,7,2\ndone\n", Duration::from_secs(2));
        assert!(is_cut_short(next_game, later, true));
        assert!(!is_cut_short(next_game, Duration::ZERO, true), "a piped script");
        assert!(!is_cut_short(next_game, later, false), "another manager");
        assert!(!is_cut_short("start 15 15\nyxboard\ndone\nyxshowforbid\n", later, true), "a mere redrawing");
    }
}
