//! The user's choices that outlast a game.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::game_options::GameOptions;
use crate::engine::Engine;
use crate::game::Rows;

const MAX_LINES: usize = 8;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    pub rows: Rows,
    pub theme: Theme,
    /// Whether stones show their move numbers.
    pub numbers: bool,
    pub analyse: bool,
    pub lines: usize,
    pub threads: usize,
    /// Those of the last new game, which are offered for the next.
    pub terms: GameOptions,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    System,
    Light,
    Dark,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            rows: Rows::Bottom,
            theme: Theme::System,
            numbers: false,
            analyse: true,
            lines: 4,
            threads: 1,
            terms: GameOptions::default(),
        }
    }
}

impl Settings {
    pub fn within_limits(self) -> Settings {
        Settings {
            lines: self.lines.clamp(1, MAX_LINES),
            threads: self.threads.clamp(1, Engine::MAX_THREADS),
            ..self
        }
    }
}
