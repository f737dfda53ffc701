//! The user's choices that outlast a game.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::game_options::GameOptions;
use crate::engine::Engine;
use crate::game::Rows;

/// Taraguchi-10 has that many fifth moves offered.
const MAX_LINES: usize = 10;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    pub rows: Rows,
    pub theme: Theme,
    /// Whether stones show their move numbers.
    pub numbers: bool,
    pub analyse: bool,
    /// Whether the explorer is open.
    pub explore: bool,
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
            explore: true,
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

/// What the user has changed in one tab. Only that is stored, since another tab may have changed the rest.
#[derive(Clone, Copy)]
pub struct SettingsChange {
    pub(super) before: Settings,
    pub(super) after: Settings,
}

impl SettingsChange {
    pub fn applied_to(self, other: Settings) -> Settings {
        let SettingsChange { before, after } = self;
        macro_rules! merged {
            ($($field:ident),*) => {
                Settings { $($field: if after.$field == before.$field { other.$field } else { after.$field }),* }
            };
        }
        merged!(rows, theme, numbers, analyse, explore, lines, threads, terms)
    }
}
