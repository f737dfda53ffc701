//! Requests to an engine and the wait for its answers, with every way in which that can go wrong.

use std::collections::VecDeque;
use std::process::ExitStatus;
use std::sync::mpsc::RecvTimeoutError::{Disconnected, Timeout};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::fault::{Fault, quote};
use super::process::{Heard, Process, Stream, Tap};
use super::{CommandLine, wire};
use crate::record::printable;
use crate::search::StopSignal;

/// More output than this for one request is a flood.
const MAX_OUTPUT_BYTES: usize = 8 << 20;
/// What a line counts for beside its text, or empty ones could go on for ever.
const BYTES_PER_LINE: usize = 32;
/// An engine that complains, names no setting and then says nothing for this long has refused.
const SILENCE_AFTER_COMPLAINT: Duration = Duration::from_secs(10);
/// For an engine that has closed its output to show how it exited.
const TIME_TO_DIE: Duration = Duration::from_secs(2);
const STOP_POLL: Duration = Duration::from_millis(50);
const DIALOGUE_LINES: usize = 2000;
const DIALOGUE_LINE_BYTES: usize = 300;

pub struct Conversation {
    pub command: CommandLine,
    pub tap: Option<Tap>,
    pub line_end: &'static str,
    /// The end of what went through the pipes.
    pub dialogue: VecDeque<String>,
    /// The engine's name and version, if it has given them.
    pub about: Option<String>,
    stop: StopSignal,
    process: Option<Process>,
    /// When the last lines were sent, and how much has been heard since.
    sent: Instant,
    bytes: usize,
    /// The `INFO` lines that were sent since the last answer.
    settings: Vec<String>,
}

impl Conversation {
    /// Any wait ends in [`Fault::Interrupted`] once `stop` is set.
    pub fn new(command: CommandLine, stop: StopSignal) -> Conversation {
        Conversation {
            command,
            tap: None,
            line_end: if cfg!(windows) { "\r\n" } else { "\n" },
            dialogue: VecDeque::new(),
            about: None,
            stop,
            process: None,
            sent: Instant::now(),
            bytes: 0,
            settings: Vec::new(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    pub fn launch(&mut self) -> Result<()> {
        self.process = None;
        self.dialogue.clear();
        self.process = Some(Process::spawn(&self.command, self.tap.clone())?);
        Ok(())
    }

    pub fn send(&mut self, lines: &[String]) {
        let Some(process) = &self.process else { return };
        for line in lines {
            note(&mut self.dialogue, '>', line);
            if let Some(tap) = &self.tap {
                tap('>', line);
            }
        }
        self.settings.extend(lines.iter().filter(|line| wire::after("INFO", line).is_some()).cloned());
        (self.sent, self.bytes) = (Instant::now(), 0);
        process.send(lines.join(self.line_end) + self.line_end);
    }

    /// The next line that is not empty, or `None` if there is none by the deadline.
    pub fn listen(&mut self, deadline: Instant) -> Result<Option<Heard>, Fault> {
        while !self.stop.is_stopped() {
            let wait = deadline.saturating_duration_since(Instant::now()).min(STOP_POLL);
            match self.process.as_ref().map_or(Err(Disconnected), |process| process.next_line(wait)) {
                Ok(heard) => {
                    self.bytes += heard.text.len() + BYTES_PER_LINE;
                    if self.bytes > MAX_OUTPUT_BYTES || heard.stream == Stream::Overlong {
                        return Err(Fault::Flood);
                    }
                    if !heard.text.is_empty() {
                        note(&mut self.dialogue, heard.mark(), &heard.text);
                        return Ok(Some(heard));
                    }
                }
                Err(Disconnected) => {
                    let ending = self.hang_up(TIME_TO_DIE).map(|status| format!("it ended with {status}"));
                    return Err(Fault::Crash(ending.unwrap_or("it closed its output".to_owned())));
                }
                Err(Timeout) if wait.is_zero() => return Ok(None),
                Err(Timeout) => {}
            }
        }
        Err(Fault::Interrupted)
    }

    /// Waits for the answer to what was last sent, and tells how long it took. `accept` is shown every line,
    /// and knows the answer when it sees it.
    ///
    /// An `ERROR` does not end the wait. The protocol has an engine report a bad setting when it is next
    /// asked for a move, and the move may well follow.
    pub fn receive<T>(
        &mut self,
        request: &str,
        limit: Duration,
        mut accept: impl FnMut(&Heard) -> Option<T>,
    ) -> Result<(T, Duration), Fault> {
        let (start, mut refusal, mut puzzle) = (self.sent, None, None);
        let mut deadline = start + limit;
        loop {
            let heard = match self.listen(deadline) {
                Ok(Some(heard)) => heard,
                Ok(None) => break,
                Err(Fault::Crash(detail)) => return Err(Fault::Crash(explained(detail, puzzle))),
                Err(fault) => return Err(fault),
            };
            let time = heard.arrival.saturating_duration_since(start);
            if time > limit {
                break;
            }
            if let Some(answer) = accept(&heard).filter(|_| heard.stream == Stream::Output) {
                self.settings.clear();
                return Ok((answer, time));
            }
            deadline = start + limit;
            let line = &heard.text;
            if heard.stream == Stream::Stderr || wire::is_remark(line) {
                continue;
            }
            if let Some(point) = wire::after("SUGGEST", line) {
                let bytes = self.bytes;
                self.send(&[format!("PLAY {point}")]);
                self.bytes = bytes;
                puzzle = Some(format!("{} was not followed by a move", quote(line)));
            } else if let Some(about) = wire::parse_about(line) {
                self.about.get_or_insert(about);
            } else if !wire::is_complaint(line) {
                puzzle = Some(format!("{} was not understood", quote(line)));
            } else if self.may_refuse(&heard, request, start) {
                // Each row of an unknown command draws a complaint too, but the first names the cause.
                refusal.get_or_insert(quote(line));
                deadline = deadline.min(heard.arrival + SILENCE_AFTER_COMPLAINT);
            } else {
                puzzle.get_or_insert(format!("it had said {}", quote(line)));
            }
        }
        self.finish(Duration::ZERO, |heard| {
            if heard.stream == Stream::Unfinished {
                puzzle = Some(format!("{} had no line end", quote(&heard.text)));
            }
        });
        let late = format!("no answer to {request} within {} ms", limit.as_millis());
        Err(refusal.map_or(Fault::Time(explained(late, puzzle)), Fault::Refusal))
    }

    /// Whether a complaint could be about the request, rather than about something sent before it.
    fn may_refuse(&self, complaint: &Heard, request: &str, asked: Instant) -> bool {
        let is_about_about = request == "START" && wire::after("UNKNOWN", &complaint.text).is_some();
        let mut words = complaint.text.split(|c: char| !c.is_alphanumeric() && c != '_');
        let sent = || self.settings.iter().flat_map(|line| line.split_whitespace());
        let names_a_setting = words.any(|word| sent().any(|sent| sent.eq_ignore_ascii_case(word)));
        complaint.arrival >= asked && !is_about_about && !names_a_setting
    }

    /// In bytes, where the system tells.
    pub fn peak_memory(&mut self) -> Option<u64> {
        self.process.as_mut()?.group.peak_memory()
    }

    /// Closes the engine's input, and gives it this long to exit.
    pub fn hang_up(&mut self, patience: Duration) -> Option<ExitStatus> {
        self.process.as_mut()?.input = None;
        self.finish(patience, |_| {})
    }

    /// Ends the process at once.
    pub fn kill(&mut self) {
        self.finish(Duration::ZERO, |_| {});
    }

    /// Gives the engine this long to exit and then kills it. Its last words go to the dialogue and to
    /// `overhear`. Returns how it exited, if it did so by itself.
    pub fn finish(&mut self, patience: Duration, mut overhear: impl FnMut(&Heard)) -> Option<ExitStatus> {
        self.settings.clear();
        self.process.take()?.finish(patience, |heard| {
            if !heard.text.is_empty() {
                note(&mut self.dialogue, heard.mark(), &heard.text);
                overhear(&heard);
            }
        })
    }
}

fn note(dialogue: &mut VecDeque<String>, mark: char, line: &str) {
    if dialogue.len() == DIALOGUE_LINES {
        dialogue.pop_front();
    }
    let end = line.floor_char_boundary(DIALOGUE_LINE_BYTES);
    dialogue.push_back(format!("{mark} {}", printable(&line[..end])));
}

fn explained(detail: String, puzzle: Option<String>) -> String {
    puzzle.map_or(detail.clone(), |puzzle| format!("{detail}; {puzzle}"))
}
