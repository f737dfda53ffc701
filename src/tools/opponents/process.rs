//! A child process that we talk to in lines, and that cannot block us whatever it does.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::CommandLine;
use super::family::Family;

const MAX_LINE_BYTES: u64 = 64 * 1024;
/// How long a child has to exit by itself once its input is closed.
const TIME_TO_EXIT: Duration = Duration::from_millis(500);

pub enum Event {
    Output(String, Instant),
    /// A line on standard error.
    Aside(String),
    LineTooLong,
    Closed,
}

pub struct Process {
    child: Child,
    input: Option<Sender<String>>,
    events: Receiver<Event>,
    _family: Family,
}

impl Process {
    pub fn spawn(command_line: &CommandLine) -> Result<Process> {
        let mut command = command_line.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (family, mut child) = Family::spawn(&mut command)
            .with_context(|| format!("cannot start {:?}", command_line.program()))?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped");
        };
        let ((input, texts), (sender, events)) = (mpsc::channel::<String>(), mpsc::sync_channel(64));
        thread::spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        let aside = sender.clone();
        thread::spawn(move || forward(stderr, &aside, |line, _| Event::Aside(line)));
        thread::spawn(move || {
            forward(stdout, &sender, |line, is_whole| {
                if is_whole { Event::Output(line, Instant::now()) } else { Event::LineTooLong }
            });
            sender.send(Event::Closed).ok()
        });
        Ok(Process { child, input: Some(input), events, _family: family })
    }

    /// Never waits. If the child has gone, that shows when its reply is awaited.
    pub fn send(&self, text: String) {
        self.input.iter().for_each(|input| drop(input.send(text.clone())));
    }

    pub fn next_event(&self, timeout: Duration) -> Option<Event> {
        match self.events.recv_timeout(timeout) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Event::Closed),
        }
    }

    pub fn peak_memory(&self) -> Option<u64> {
        Family::peak_memory(&self.child)
    }

    /// Closes the child's input and gives it a moment to leave. Returns how it exited, if it did.
    pub fn finish(&mut self) -> Option<std::process::ExitStatus> {
        self.input = None;
        let deadline = Instant::now() + TIME_TO_EXIT;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Sends on each line, and each piece of an overlong one. A line may end in CR, LF or both.
fn forward(pipe: impl Read, events: &SyncSender<Event>, event: impl Fn(String, bool) -> Event) -> Option<()> {
    let (mut reader, mut line) = (BufReader::new(pipe), Vec::new());
    loop {
        let buffer = reader.fill_buf().ok().filter(|buffer| !buffer.is_empty())?;
        let end = buffer.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let taken = end.map_or(buffer.len(), |end| end + 1);
        line.extend_from_slice(&buffer[..taken]);
        reader.consume(taken);
        if end.is_some() || line.len() as u64 > MAX_LINE_BYTES {
            events.send(event(String::from_utf8_lossy(&line).trim().to_owned(), end.is_some())).ok()?;
            line.clear();
        }
    }
}
