//! What the manager has set so far, and the limits that this puts on a search.

use std::time::Duration;

use web_time::Instant;

use super::info::Setting;
use crate::engine::{Engine, Level};
use crate::game::Rule;
use crate::search::Limits;

const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// The bit of the rule's number that marks a continuous game.
const CONTINUOUS: u64 = 2;

#[derive(Default)]
pub struct ManagerSettings {
    /// All but the game's clock. Their `time` is the turn's.
    limits: Limits,
    match_time: Option<Duration>,
    /// On the match clock, if there is one.
    time_left: Option<Duration>,
    /// The manager has told `time_left` since the last move, so a new game leaves it as it is.
    is_time_left_told: bool,
    rule_number: u64,
    memory: Option<usize>,
    table_bytes: Option<usize>,
    level: Option<Level>,
    /// For the next request.
    seed: Option<u64>,
    threads: Option<usize>,
    pub pondering: bool,
    /// Bit 1 asks for `REALTIME` lines, bit 2 for `INFO` lines.
    pub detail: u8,
    /// The manager has shown itself to be Yixin-Board.
    pub is_yixin: bool,
}

impl ManagerSettings {
    pub fn apply(&mut self, setting: Setting, engine: &mut Engine) {
        match setting {
            Setting::Turn(time) => self.limits.time = Some(time),
            Setting::Match(time) => {
                self.match_time = time;
                self.new_game();
            }
            Setting::TimeLeft(time) => (self.time_left, self.is_time_left_told) = (time, true),
            Setting::Increment(time) => self.limits.increment = time,
            Setting::Memory(bytes) => self.memory = Some(bytes),
            Setting::TableBytes(bytes) => self.table_bytes = bytes,
            Setting::Rule(number) => self.rule_number = number,
            Setting::Depth(depth) => self.limits.depth = depth,
            Setting::Nodes(nodes) => self.limits.nodes = nodes,
            Setting::Threads(threads) => {
                self.threads = Some(threads);
                engine.set_threads(threads);
            }
            Setting::Pondering(pondering) => self.pondering = pondering,
            Setting::Detail(bits) => self.detail = bits,
            Setting::DrawLimit(stones) => self.limits.draw_limit = stones,
            Setting::Level(level) => self.level = Some(level),
            Setting::Seed(seed) => self.seed = Some(seed),
        }
        // A user who names a table size, and no limit on memory, means to have that table.
        let unstated = if self.table_bytes.is_some() { usize::MAX } else { Engine::DEFAULT_MEMORY };
        engine.set_memory(self.memory.unwrap_or(unstated));
        engine.memory.table_bytes = self.table_bytes;
    }

    pub fn level(&self) -> Level {
        self.level.unwrap_or(Level::FULL)
    }

    pub fn threads(&self) -> usize {
        self.threads.unwrap_or(1).min(Engine::MAX_THREADS)
    }

    pub fn rule(&self) -> Rule {
        if self.is_yixin && self.rule_number == 2 {
            Rule::Renju
        } else {
            Rule::from_number(self.rule_number).unwrap_or_default()
        }
    }

    pub fn is_continuous(&self) -> bool {
        self.rule_number & CONTINUOUS != 0
    }

    pub fn new_game(&mut self) {
        if !self.is_time_left_told {
            self.time_left = self.match_time;
        }
    }

    pub fn charge(&mut self, spent: Duration) {
        self.time_left = self.time_left.map(|left| left.saturating_sub(spent) + self.limits.increment);
        self.is_time_left_told = false;
    }

    pub fn moves_instantly(&self) -> bool {
        self.limits.time == Some(Duration::ZERO)
    }

    pub fn is_repeatable(&self) -> bool {
        self.limits.depth.is_some() || self.limits.nodes.is_some()
    }

    /// Openings and the weaker levels vary from game to game, and from run to run unless a seed or the limits ask
    /// for repeatable play.
    pub fn seed(&mut self, engine: &mut Engine) {
        if let Some(seed) = self.seed.or((self.is_repeatable() && !self.is_yixin).then_some(0)) {
            engine.set_seed(seed);
            self.seed = Some(seed.wrapping_add(1));
        }
    }

    /// The limits of a move requested at `start`.
    pub fn limits(&self, start: Instant) -> Limits {
        let time_left = self.time_left;
        let time =
            self.limits.time.or((time_left.is_none() && !self.is_repeatable()).then_some(DEFAULT_TURN));
        Limits { time, time_left, start: Some(start), ..self.limits.clone().for_play() }
    }
}
