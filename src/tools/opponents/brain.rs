//! The manager's side of the protocol: another engine, with its clock.

use std::collections::VecDeque;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::CommandLine;
use super::process::{Event, Process};
use crate::game::{Game, Point, Rule, Size};
use crate::protocol::{excerpt, pair, parse_pair};
use crate::record::printable;

/// Start-up is off the clock, within this and the tolerance.
const TIME_TO_START: Duration = Duration::from_secs(4);
/// An engine with no clock at all is taken to hang after this long.
const TIME_WITHOUT_CLOCK: Duration = Duration::from_secs(120);
/// More output than this for one request is a flood.
const MAX_OUTPUT_BYTES: usize = 8 << 20;
const DIALOGUE_LINES: usize = 2000;
const DIALOGUE_LINE_CHARS: usize = 300;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BrainSettings {
    pub name: String,
    pub command: String,
    pub turn_ms: Option<u64>,
    pub match_ms: Option<u64>,
    pub nodes: Option<u64>,
    pub memory_mb: u64,
    /// Further `INFO` keys with their values.
    pub info: Vec<(String, String)>,
    pub tolerance_ms: u64,
    pub pause_ms: u64,
}

impl BrainSettings {
    /// Gomocup's limit.
    pub const DEFAULT_MEMORY_MB: u64 = 350;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Crash(String),
    Time(String),
    Flood,
    Refusal(String),
    Illegal(String),
    /// We were told to stop. It is nobody's fault, and the game does not count.
    Interrupted,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Crash(detail) => write!(f, "crash: {detail}"),
            Fault::Time(detail) => write!(f, "time: {detail}"),
            Fault::Flood => write!(f, "flood: too much output"),
            Fault::Refusal(line) => write!(f, "refusal: {line}"),
            Fault::Illegal(detail) => write!(f, "illegal move: {detail}"),
            Fault::Interrupted => write!(f, "interrupted"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    Move,
    Swap2,
}

pub struct Reply {
    /// Points of the board, though perhaps not free ones. None stands for `SWAP`.
    pub points: Vec<Point>,
    pub time: Duration,
}

/// An engine that is started when needed, and again after any fault.
pub struct Brain<'a> {
    settings: &'a BrainSettings,
    command: CommandLine,
    stop: &'a AtomicBool,
    process: Option<Process>,
    /// Its name and version, if it answered `ABOUT`.
    pub about: Option<String>,
    pub peak_memory: Option<u64>,
    /// The end of what went through the pipes in this game.
    pub dialogue: VecDeque<String>,
    /// The moves that it has on its own board.
    known: Option<Vec<Point>>,
    spent: Duration,
}

impl<'a> Brain<'a> {
    pub fn new(settings: &'a BrainSettings, stop: &'a AtomicBool) -> Result<Brain<'a>> {
        let (command, dialogue) = (CommandLine::parse(&settings.command)?, VecDeque::new());
        Ok(Brain {
            settings,
            command,
            stop,
            process: None,
            about: None,
            peak_memory: None,
            dialogue,
            known: None,
            spent: Duration::ZERO,
        })
    }

    /// Starts the process unless it is running.
    pub fn launch(&mut self) -> Result<()> {
        if self.process.is_none() {
            self.process = Some(Process::spawn(&self.command)?);
            // The answer is not awaited, since many a good engine gives none.
            self.send(&["ABOUT".to_owned()]);
        }
        Ok(())
    }

    pub fn new_game(&mut self, rule: Rule, size: Size) -> Result<(), Fault> {
        if self.known.take().is_some() || self.process.is_none() {
            self.dialogue.clear();
        }
        self.spent = Duration::ZERO;
        self.launch().map_err(|error| Fault::Crash(format!("{error:#}")))?;
        self.pause();
        self.send(&[if size.is_square() {
            format!("START {}", size.width())
        } else {
            format!("RECTSTART {},{}", size.width(), size.height())
        }]);
        let settings = self.settings;
        let limit = TIME_TO_START + Duration::from_millis(settings.tolerance_ms);
        self.receive("START", limit, |line| line.eq_ignore_ascii_case("OK").then_some(()))?;
        let numbers = [
            ("timeout_turn", settings.turn_ms.or(settings.match_ms)),
            ("timeout_match", Some(settings.match_ms.unwrap_or(0))),
            ("max_memory", Some(settings.memory_mb.saturating_mul(1 << 20))),
            ("game_type", Some(1)),
            ("rule", Some(rule.number().into())),
            ("max_node", settings.nodes),
        ];
        let numbers = numbers.into_iter().filter_map(|(key, value)| Some(format!("INFO {key} {}", value?)));
        let lines: Vec<String> =
            numbers.chain(settings.info.iter().map(|(key, value)| format!("INFO {key} {value}"))).collect();
        self.send(&lines);
        Ok(())
    }

    /// Lets an engine that knows the key vary its swap2 openings repeatably. Others pass over it.
    pub fn seed(&mut self, seed: u32) {
        self.send(&[format!("INFO seed {seed}")]);
    }

    pub fn ask(&mut self, game: &Game, request: Request) -> Result<Reply, Fault> {
        let left = self.settings.match_ms.map(|ms| Duration::from_millis(ms).saturating_sub(self.spent));
        let limits = [self.settings.turn_ms.map(Duration::from_millis), left].into_iter().flatten();
        // The tolerance applies to the whole game's clock once, not afresh on every move.
        let overdrawn = self
            .settings
            .match_ms
            .map_or(Duration::ZERO, |ms| self.spent.saturating_sub(Duration::from_millis(ms)));
        let limit = limits.min().unwrap_or(TIME_WITHOUT_CLOCK)
            + Duration::from_millis(self.settings.tolerance_ms).saturating_sub(overdrawn);
        let mut lines =
            vec![format!("INFO time_left {}", left.map_or(i32::MAX as u128, |left| left.as_millis()))];
        lines.extend(self.position_lines(game.placed(), request));
        self.pause();
        self.send(&lines);
        let (pairs, time) = self.receive("a move request", limit, |line| parse_reply(line, request))?;
        self.spent += time;
        let point = |(x, y)| {
            game.size().point(x, y).ok_or_else(|| Fault::Illegal(format!("{x},{y} is off the board")))
        };
        let points: Vec<Point> = pairs.into_iter().map(point).collect::<Result<_, _>>()?;
        // After swap2 the next request is a whole board, which an empty list brings about.
        self.known =
            Some(if request == Request::Move { [game.placed(), &points].concat() } else { Vec::new() });
        Ok(Reply { points, time })
    }

    fn position_lines(&self, moves: &[Point], request: Request) -> Vec<String> {
        let block = |name: &str, row: &dyn Fn(usize) -> String| {
            [name.to_owned()]
                .into_iter()
                .chain((0..moves.len()).map(row))
                .chain(["DONE".to_owned()])
                .collect()
        };
        match moves.split_last() {
            _ if request == Request::Swap2 => block("SWAP2BOARD", &|place| pair(moves[place])),
            None if self.known.is_none() => vec!["BEGIN".to_owned()],
            Some((last, earlier)) if !earlier.is_empty() && self.known.as_deref() == Some(earlier) => {
                vec![format!("TURN {}", pair(*last))]
            }
            _ => block("BOARD", &|place| format!("{},{}", pair(moves[place]), 1 + (moves.len() - place) % 2)),
        }
    }

    fn pause(&self) {
        std::thread::sleep(Duration::from_millis(self.settings.pause_ms));
    }

    fn send(&mut self, lines: &[String]) {
        lines.iter().for_each(|line| self.note('>', line));
        let ending = if cfg!(windows) { "\r\n" } else { "\n" };
        self.process.iter().for_each(|process| process.send(lines.join(ending) + ending));
    }

    fn note(&mut self, mark: char, line: &str) {
        if self.dialogue.len() == DIALOGUE_LINES {
            self.dialogue.pop_front();
        }
        self.dialogue.push_back(format!(
            "{mark} {}",
            printable(&line.chars().take(DIALOGUE_LINE_CHARS).collect::<String>())
        ));
    }

    /// Waits for a line that `accept` takes, passing over any others, and tells how long that took.
    fn receive<T>(
        &mut self,
        request: &str,
        limit: Duration,
        accept: impl Fn(&str) -> Option<T>,
    ) -> Result<(T, Duration), Fault> {
        let (start, mut bytes) = (Instant::now(), 0);
        let late = || Fault::Time(format!("no answer to {request} within {} ms", limit.as_millis()));
        while !self.stop.load(Relaxed) {
            let wait = limit.saturating_sub(start.elapsed()).min(Duration::from_millis(50));
            let (line, arrival) =
                match self.process.as_ref().map_or(Some(Event::Closed), |process| process.next_event(wait)) {
                    Some(Event::Output(line, arrival)) => (line, Some(arrival)),
                    Some(Event::Aside(line)) => (line, None),
                    Some(Event::LineTooLong) => return Err(Fault::Flood),
                    Some(Event::Closed) => return Err(self.post_mortem()),
                    None if wait.is_zero() => return Err(late()),
                    None => continue,
                };
            // Every line counts for something, or empty ones could go on for ever.
            bytes += line.len() + 32;
            if !line.is_empty() {
                self.note(if arrival.is_some() { '<' } else { '!' }, &line);
            }
            let time = arrival.unwrap_or_else(Instant::now).saturating_duration_since(start);
            let first_word = line.split(' ').next().unwrap_or_default().to_ascii_uppercase();
            match arrival.and_then(|_| accept(&line)) {
                _ if bytes > MAX_OUTPUT_BYTES => return Err(Fault::Flood),
                _ if time > limit => return Err(late()),
                Some(answer) => return Ok((answer, time)),
                None if arrival.is_none() => {}
                // Before OK, an UNKNOWN is about ABOUT.
                None if first_word == "ERROR" || first_word == "UNKNOWN" && request != "START" => {
                    return Err(Fault::Refusal(excerpt(&line)));
                }
                None if self.about.is_none() && request == "START" => self.about = parse_about(&line),
                None => {}
            }
        }
        Err(Fault::Interrupted)
    }

    fn post_mortem(&mut self) -> Fault {
        let status = self.process.as_mut().and_then(Process::finish);
        for _ in 0..100 {
            let Some(Event::Aside(line)) =
                self.process.as_ref().and_then(|process| process.next_event(Duration::ZERO))
            else {
                break;
            };
            self.note('!', &line);
        }
        Fault::Crash(
            status.map_or("it closed its output".to_owned(), |status| format!("it ended with {status}")),
        )
    }

    /// Takes note of the memory used so far.
    pub fn end_game(&mut self) {
        self.peak_memory = self.peak_memory.max(self.process.as_ref().and_then(Process::peak_memory));
    }

    /// Ends the process at once. The next game starts a new one.
    pub fn kill(&mut self) {
        self.process = None;
    }
}

impl Drop for Brain<'_> {
    fn drop(&mut self) {
        self.pause();
        self.send(&["END".to_owned()]);
        self.process.as_mut().and_then(Process::finish);
    }
}

fn parse_reply(line: &str, request: Request) -> Option<Vec<(i32, i32)>> {
    match request {
        Request::Move => Some(vec![parse_pair(line)?]),
        Request::Swap2 if line.eq_ignore_ascii_case("SWAP") => Some(Vec::new()),
        Request::Swap2 => line
            .split_whitespace()
            .map(parse_pair)
            .collect::<Option<Vec<_>>>()
            .filter(|pairs| !pairs.is_empty()),
    }
}

fn parse_about(line: &str) -> Option<String> {
    let value = |key: &str| Some(line.split_once(key)?.1.split_once('"')?.0);
    let about = format!("{} {}", value("name=\"")?, value("version=\"").unwrap_or_default());
    Some(printable(&about.chars().take(60).collect::<String>()))
}
