//! The keys and values of `INFO`.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::notation::excerpt;
use crate::engine::Level;
use crate::game::Rule;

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
    /// The stones on the board at which the game is drawn.
    DrawLimit(Option<usize>),
    Threads(usize),
    Pondering(bool),
    Detail(u8),
    Seed(u64),
    Level(Level),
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
        let limit = if matches!(signed, Some(-1 | 0)) { Some(None) } else { count.map(Some) };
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
            "max_moves" => limit.map(|stones| Setting::DrawLimit(stones.map(size))),
            "thread_num" => count.map(|threads| Setting::Threads(size(threads).max(1))),
            "pondering" => count.filter(|&flag| flag < 2).map(|flag| Setting::Pondering(flag == 1)),
            "show_detail" => count.filter(|&bits| bits < 4).map(|bits| Setting::Detail(bits as u8)),
            "level" => count.and_then(|number| Level::new(number.try_into().ok()?)).map(Setting::Level),
            "seed" => count.map(Setting::Seed),
            "game_type" if count.is_none_or(|kind| kind > 3) => None,
            _ => return None,
        };
        Some(setting.ok_or_else(|| anyhow!("ignored INFO {key}: {} is not a valid value", excerpt(value))))
    }
}
