//! A child process that we talk to in lines, and that cannot block us whatever it does.

use std::io::{BufReader, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::CommandLine;
use super::process_group::ProcessGroup;
use crate::protocol::{LineEnd, LineReader};

const MAX_LINE_BYTES: usize = 64 * 1024;
/// The pipes close when the group dies, unless a daemon has made off with them.
const TIME_TO_DRAIN: Duration = Duration::from_secs(2);

/// Is shown every line as it passes, marked `>` if sent, `<` if received and `!` if on standard error.
pub type Tap = Arc<dyn Fn(char, &str) + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Output,
    /// Output that stopped short of a line end.
    Unfinished,
    /// The start of a line of output that is over the limit.
    Overlong,
    Stderr,
}

#[derive(Clone)]
pub struct Heard {
    pub text: String,
    pub stream: Stream,
    /// It had no spaces round it and ended in LF, as the strictest managers need.
    pub is_bare: bool,
    pub arrival: Instant,
}

impl Heard {
    pub fn mark(&self) -> char {
        if self.stream == Stream::Stderr { '!' } else { '<' }
    }
}

pub struct Process {
    pub group: ProcessGroup,
    /// Dropping it closes the child's input.
    pub input: Option<Sender<String>>,
    /// `None` marks the end of its output, which standard error may outlast.
    lines: Receiver<Option<Heard>>,
}

impl Process {
    pub fn spawn(command_line: &CommandLine, tap: Option<Tap>) -> Result<Process> {
        let mut command = command_line.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(&mut command)
            .with_context(|| format!("cannot start {:?}", command_line.program))?;
        let child = &mut group.child;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped");
        };
        let ((input, texts), (sender, lines)) = (mpsc::channel::<String>(), mpsc::sync_channel(64));
        let (stderr_sender, stderr_tap) = (sender.clone(), tap.clone());
        attend(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())).ok())?;
        attend(move || forward(stderr, true, &stderr_sender, stderr_tap))?;
        attend(move || {
            forward(stdout, false, &sender, tap);
            sender.send(None).ok()
        })?;
        Ok(Process { group, input: Some(input), lines })
    }

    /// Never waits. If the child has gone, that shows when its reply is awaited.
    pub fn send(&self, text: String) {
        if let Some(input) = &self.input {
            input.send(text).ok();
        }
    }

    /// It is disconnected once the output has closed.
    pub fn next_line(&self, timeout: Duration) -> Result<Heard, RecvTimeoutError> {
        self.lines.recv_timeout(timeout)?.ok_or(RecvTimeoutError::Disconnected)
    }

    /// Gives the child this long to exit, kills what is left of its group, and hands over every line that
    /// is still in the pipes. Returns how it exited, if it did so by itself.
    pub fn finish(self, patience: Duration, mut overhear: impl FnMut(Heard)) -> Option<ExitStatus> {
        let Process { mut group, lines, input: _input } = self;
        let mut listen = |timeout| {
            let event = lines.recv_timeout(timeout);
            let is_open = !matches!(event, Err(RecvTimeoutError::Disconnected));
            if let Ok(Some(heard)) = event {
                overhear(heard);
            }
            is_open
        };
        let (deadline, moment) = (Instant::now() + patience, Duration::from_millis(1));
        // Listening meanwhile, or a child with much to say could not get it out.
        while matches!(group.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            if !listen(moment) {
                thread::sleep(moment);
            }
        }
        let status = group.child.try_wait().ok().flatten();
        drop(group);
        let deadline = Instant::now() + TIME_TO_DRAIN;
        while deadline.checked_duration_since(Instant::now()).is_some_and(&mut listen) {}
        status
    }
}

/// Serves one pipe on a thread of its own.
fn attend(pipe: impl FnOnce() -> Option<()> + Send + 'static) -> Result<()> {
    thread::Builder::new().spawn(pipe).map(drop).context("the system refuses a thread to talk to an engine")
}

fn forward(
    pipe: impl Read,
    is_stderr: bool,
    lines: &SyncSender<Option<Heard>>,
    tap: Option<Tap>,
) -> Option<()> {
    let mut reader = LineReader::new(BufReader::new(pipe), MAX_LINE_BYTES);
    loop {
        let line = reader.read().ok()??;
        let stream = match line.end {
            _ if is_stderr => Stream::Stderr,
            LineEnd::Newline | LineEnd::Return => Stream::Output,
            LineEnd::Missing => Stream::Unfinished,
            LineEnd::TooLong => Stream::Overlong,
        };
        let is_bare = line.end == LineEnd::Newline && line.text() == line.raw;
        let heard = Heard { text: line.text().to_owned(), stream, is_bare, arrival: Instant::now() };
        if let Some(tap) = &tap {
            tap(heard.mark(), &heard.text);
        }
        lines.send(Some(heard)).ok()?;
    }
}
