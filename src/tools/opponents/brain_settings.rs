//! The conditions under which another engine plays.

use serde::{Deserialize, Serialize};

use crate::play::Play;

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
    /// Some engines, Rapfi among them, drop a command that comes right after their move.
    pub const DEFAULT_PAUSE_MS: u64 = 5;
    pub const INCREMENT_KEY: &str = "time_increment";

    /// The increment is read from what the engine is told, so the two cannot differ.
    pub fn increment_ms(&self) -> Option<u64> {
        let told = self.info.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(Self::INCREMENT_KEY));
        told?.1.trim().parse().ok()
    }

    /// What the engine is told at the start of each game.
    pub(super) fn info_lines(&self, play: &Play) -> Vec<String> {
        let numbers = [
            ("timeout_turn", self.turn_ms.or(self.match_ms)),
            ("timeout_match", Some(self.match_ms.unwrap_or(0))),
            ("max_memory", Some(self.memory_mb.saturating_mul(1 << 20))),
            ("game_type", Some(1)),
            ("rule", Some(play.game().rule().number().into())),
            ("max_moves", play.draw_limit().map(|stones| stones as u64)),
            ("max_node", self.nodes),
        ];
        let numbers = numbers.into_iter().filter_map(|(key, value)| Some(format!("INFO {key} {}", value?)));
        numbers.chain(self.info.iter().map(|(key, value)| format!("INFO {key} {value}"))).collect()
    }
}
