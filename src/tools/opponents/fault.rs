//! The ways in which an engine forfeits a game.

use crate::game::{Color, Ending};
use crate::record::printable;

const QUOTE_CHARS: usize = 80;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("crash: {0}")]
    Crash(String),
    #[error("time: {0}")]
    Time(String),
    #[error("flood: too much output")]
    Flood,
    #[error("refusal: {0}")]
    Refusal(String),
    #[error("illegal move: {0}")]
    Illegal(String),
    /// We were told to stop. It is nobody's fault, and the game does not count.
    #[error("interrupted")]
    Interrupted,
}

impl Fault {
    pub fn ending(&self, loser: Color) -> Ending {
        if matches!(self, Fault::Time(_)) { Ending::Time(loser) } else { Ending::Forfeit(loser) }
    }
}

/// The start of an engine's line, safe to print.
pub fn quote(line: &str) -> String {
    format!("'{}'", printable(&format!("{line:.QUOTE_CHARS$}")))
}
