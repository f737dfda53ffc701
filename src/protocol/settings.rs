//! The `INFO` keys, and the limits that they put on a search.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::command::excerpt;
use crate::engine::Engine;
use crate::game::Rule;
use crate::search::{Clock, Request};

const DEFAULT_TURN: Duration = Duration::from_secs(1);
const UNLIMITED_TIME_LEFT: i64 = i32::MAX as i64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Turn(Duration),
    Match(Option<Duration>),
    TimeLeft(Option<Duration>),
    Increment(Duration),
    Memory(usize),
    TableBytes(Option<usize>),
    /// The number is kept because Yixin-Board reads it differently.
    Rule(u64),
    Depth(Option<u32>),
    Nodes(Option<u64>),
    Threads(usize),
    Pondering(bool),
    Detail(u8),
    Seed(u64),
}

impl Setting {
    /// Reads what follows `INFO`. Returns `None` for a key that changes nothing.
    pub fn parse(text: &str) -> Option<Result<Setting>> {
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (key, value) = (key.to_ascii_lowercase(), value.trim());
        let signed =
            value.parse::<i128>().ok().map(|number| number.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let count = signed.and_then(|number| u64::try_from(number).ok());
        // Zero means no limit, and some managers send -1 for the same.
        let limit = if signed == Some(-1) {
            Some(None)
        } else {
            count.map(|count| Some(count).filter(|&count| count > 0))
        };
        let time = |ms: u64| Duration::from_millis(ms.min(1 << 40));
        let size = |count: u64| usize::try_from(count).unwrap_or(usize::MAX);
        let setting = match key.as_str() {
            "timeout_turn" => count.map(|ms| Setting::Turn(time(ms))),
            "timeout_match" => count.map(|ms| Setting::Match((ms > 0).then(|| time(ms)))),
            "time_left" => {
                signed.map(|ms| Setting::TimeLeft((ms < UNLIMITED_TIME_LEFT).then(|| time(ms.max(0) as u64))))
            }
            "time_increment" => count.map(|ms| Setting::Increment(time(ms))),
            "max_memory" => {
                count.map(|bytes| Setting::Memory(if bytes == 0 { usize::MAX } else { size(bytes) }))
            }
            "hash_size" => {
                count.map(|kib| Setting::TableBytes((kib > 0).then(|| size(kib.saturating_mul(1024)))))
            }
            "rule" => count.filter(|&number| Rule::from_number(number).is_some()).map(Setting::Rule),
            "max_depth" => limit.map(|depth| Setting::Depth(depth.map(|depth| depth.min(1000) as u32))),
            "max_node" => limit.map(Setting::Nodes),
            "thread_num" => count.map(|threads| Setting::Threads(size(threads).max(1))),
            "pondering" => count.filter(|&flag| flag < 2).map(|flag| Setting::Pondering(flag == 1)),
            "show_detail" => count.filter(|&bits| bits < 4).map(|bits| Setting::Detail(bits as u8)),
            "seed" => count.map(Setting::Seed),
            "game_type" if count.is_none_or(|kind| kind > 3) => None,
            _ => return None,
        };
        Some(setting.ok_or_else(|| anyhow!("ignored INFO {key}: {} is not a valid value", excerpt(value))))
    }
}

#[derive(Default)]
pub struct Settings {
    turn: Option<Duration>,
    match_time: Option<Duration>,
    increment: Duration,
    time_left: TimeLeft,
    rule_number: u64,
    memory: Option<usize>,
    depth: Option<u32>,
    nodes: Option<u64>,
    /// For the next swap2 decision.
    seed: Option<u64>,
    pub pondering: bool,
    /// Bit 1 asks for `REALTIME` lines, bit 2 for `INFO` lines.
    pub detail: u8,
    /// The manager has shown itself to be Yixin-Board.
    pub is_yixin: bool,
}

/// The match clock; `None` within is no limit.
#[derive(Clone, Copy, Default)]
enum TimeLeft {
    /// The game has not begun, so all of `timeout_match` is left.
    #[default]
    Whole,
    Told(Option<Duration>),
    /// Counted down by the engine itself since it was last told.
    Reckoned(Option<Duration>),
}

impl Settings {
    pub fn apply(&mut self, setting: Setting, engine: &mut Engine) {
        match setting {
            Setting::Turn(time) => self.turn = Some(time),
            Setting::Match(time) => {
                self.match_time = time;
                self.new_game();
            }
            Setting::TimeLeft(time) => self.time_left = TimeLeft::Told(time),
            Setting::Increment(time) => self.increment = time,
            Setting::Memory(bytes) => self.memory = Some(bytes),
            Setting::TableBytes(bytes) => engine.table_bytes = bytes,
            Setting::Rule(number) => self.rule_number = number,
            Setting::Depth(depth) => self.depth = depth,
            Setting::Nodes(nodes) => self.nodes = nodes,
            Setting::Threads(threads) => engine.threads = threads,
            Setting::Pondering(pondering) => self.pondering = pondering,
            Setting::Detail(bits) => self.detail = bits,
            Setting::Seed(seed) => self.seed = Some(seed),
        }
        // A user who names a table size, and no limit on memory, means to have that table.
        engine.memory = self.memory.unwrap_or(if engine.table_bytes.is_some() {
            usize::MAX
        } else {
            Engine::DEFAULT_MEMORY
        });
    }

    pub fn rule(&self) -> Rule {
        if self.is_yixin && self.rule_number == 2 {
            Rule::Renju
        } else {
            Rule::from_number(self.rule_number).unwrap_or_default()
        }
    }

    pub fn new_game(&mut self) {
        if let TimeLeft::Reckoned(_) = self.time_left {
            self.time_left = TimeLeft::Whole;
        }
    }

    fn time_left(&self) -> Option<Duration> {
        match self.time_left {
            TimeLeft::Whole => self.match_time,
            TimeLeft::Told(time) | TimeLeft::Reckoned(time) => time,
        }
    }

    pub fn charge(&mut self, spent: Duration) {
        self.time_left =
            TimeLeft::Reckoned(self.time_left().map(|left| left.saturating_sub(spent) + self.increment));
    }

    pub fn moves_instantly(&self) -> bool {
        self.turn == Some(Duration::ZERO)
    }

    pub fn is_repeatable(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    /// Swap2 openings vary from game to game, and from run to run unless a seed or the limits ask for
    /// repeatable play.
    pub fn next_rng(&mut self) -> fastrand::Rng {
        let seed = self.seed.or((self.is_repeatable() && !self.is_yixin).then_some(0));
        self.seed = seed.map(|seed| seed.wrapping_add(1));
        seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed)
    }

    /// The limits of a move requested at `start` with this many stones on the board.
    pub fn limits(&self, start: Instant, stones: usize) -> Request {
        let left = self.time_left();
        let turn = self.turn.or((left.is_none() && !self.is_repeatable()).then_some(DEFAULT_TURN));
        let time = Clock { turn, left, increment: self.increment }.budget(start, stones);
        Request { depth: self.depth, nodes: self.nodes, time, ..Request::default() }
    }
}
