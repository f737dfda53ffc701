//! Replays every `.txt` transcript of `protocol-tests/` against the real binary. The README there has the format.

// The plain rules are compiled in from the source, as the public ones know no dead stones.
#[allow(dead_code, unused_imports)]
#[path = "../../src/game/mod.rs"]
mod game;
mod manager;
mod process;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use libtest_mimic::{Arguments, Trial};
use manager::Manager;

const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-sente");
/// Only a hang takes this long, however slow the machine.
const PATIENCE: Duration = Duration::from_secs(60);

fn main() -> Result<()> {
    let mut trials = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("protocol-tests").read_dir()? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            let name = path.file_stem().unwrap_or_default().display().to_string();
            trials
                .push(Trial::test(name, move || replay(&path).map_err(|error| format!("{error:#}").into())));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn replay(path: &Path) -> Result<()> {
    let mut engine = Engine::start(Command::new(ENGINE))?;
    let text = encoding_rs::UTF_8.decode(&std::fs::read(path)?).0.into_owned();
    for (number, line) in (1..).zip(text.lines()) {
        engine.step(line.trim_start()).with_context(|| format!("{}:{number}", path.display()))?;
    }
    engine.finish()
}

struct Engine {
    child: Child,
    input: Option<ChildStdin>,
    /// Standard output and standard error together, as Piskvork reads them.
    output: Receiver<String>,
    ending: &'static str,
    /// The `MESSAGE` and `INFO` lines before the last reply.
    remarks: Vec<String>,
    manager: Manager,
}

impl Engine {
    fn start(mut command: Command) -> Result<Engine> {
        let (reader, writer) = std::io::pipe()?;
        command
            .arg("--force-utf8")
            .env_remove("RUST_LOG")
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer);
        let mut child = command.spawn()?;
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Engine {
            input: child.stdin.take(),
            child,
            output,
            ending: "\n",
            remarks: Vec::new(),
            manager: Manager::default(),
        })
    }

    fn step(&mut self, line: &str) -> Result<()> {
        let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (mark, rest.split_once(' ').unwrap_or((rest, ""))) {
            ("" | "#", _) => {}
            (">", _) => self.send(rest)?,
            ("<", _) => self.expect(rest.trim_end())?,
            ("~", _) => ensure!(
                self.remarks.iter().any(|remark| matches(rest.trim_end(), remark)),
                "no such line among {:?}",
                self.remarks
            ),
            ("!", ("quiet", _)) => ensure!(self.remarks.is_empty(), "it also said {:?}", self.remarks),
            ("!", ("crlf", _)) => self.ending = "\r\n",
            ("!", ("close", _)) => self.input = None,
            ("!", (kind @ ("rows" | "long"), rest)) => {
                let (count, text) = rest.split_once(' ').context("a count and a text are needed")?;
                match kind {
                    "rows" => (0..count.parse()?).try_for_each(|_: usize| self.send(text))?,
                    _ => self.send(&format!("{text}{}", "7".repeat(count.parse::<usize>()? - text.len())))?,
                }
            }
            ("!", ("searching" | "memory", _)) if !cfg!(target_os = "linux") => {}
            ("!", ("searching", count)) => {
                process::await_busy_threads(self.child.id(), count.trim().parse()?, PATIENCE)?
            }
            ("!", ("memory", kib)) => {
                let mut shell = Command::new("sh");
                shell.args(["-c", r#"ulimit -v "$1" && exec "$0""#, ENGINE, kib.trim()]);
                *self = Engine::start(shell)?;
            }
            ("!", ("game", _)) => self.play_game()?,
            _ => bail!("this is no line of a transcript"),
        }
        Ok(())
    }

    fn send(&mut self, line: &str) -> Result<()> {
        let mut parts = line.split("\\x");
        let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
        for part in parts {
            bytes.push(u8::from_str_radix(part.get(..2).context("\\x needs two digits")?, 16)?);
            bytes.extend(part[2..].bytes());
        }
        self.manager.sent(&String::from_utf8_lossy(&bytes));
        bytes.extend(self.ending.bytes());
        Ok(self.input.as_mut().context("the input is closed")?.write_all(&bytes)?)
    }

    /// The next line that is not a remark, or `None` once the engine has exited.
    fn reply(&mut self, pattern: &str) -> Result<Option<String>> {
        self.remarks.clear();
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(line) if pattern.starts_with("MESSAGE") && matches(pattern, &line) => {
                    return Ok(Some(line));
                }
                Ok(line)
                    if line.starts_with("MESSAGE ")
                        || line.starts_with("INFO ") && self.manager.wants_detail =>
                {
                    self.remarks.push(line)
                }
                Ok(line) => return Ok(Some(line)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => bail!("the engine is silent"),
            }
        }
    }

    fn expect(&mut self, pattern: &str) -> Result<()> {
        let reply = self.reply(pattern)?.context("the engine has exited")?;
        ensure!(
            pattern.split(" | ").any(|choice| matches(choice, &reply)),
            "expected {pattern:?}, got {reply:?}"
        );
        self.manager.received(&reply)
    }

    fn play_game(&mut self) -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(1);
        while !self.manager.engine_has_won {
            let point = self
                .manager
                .opponent_move(&mut rng)
                .context("the board is full, and the engine has not won")?;
            self.send(&format!("TURN {},{}", point.x(), point.y()))?;
            self.expect("%,%")?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        if !self.manager.has_ended {
            self.input = None;
        }
        ensure!(self.reply("")?.is_none(), "there is a reply too many");
        ensure!(self.child.wait()?.success(), "the exit status is not 0");
        Ok(())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// `*` stands for any text, and `%` for a number.
fn matches(pattern: &str, text: &str) -> bool {
    match pattern.chars().next() {
        None => text.is_empty(),
        Some('*') => {
            (0..=text.len()).any(|skip| text.get(skip..).is_some_and(|rest| matches(&pattern[1..], rest)))
        }
        Some('%') => {
            let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
            rest.len() < text.len() && matches(&pattern[1..], rest)
        }
        Some(plain) => {
            text.strip_prefix(plain).is_some_and(|rest| matches(&pattern[plain.len_utf8()..], rest))
        }
    }
}
