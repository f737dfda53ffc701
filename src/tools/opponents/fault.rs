//! The ways in which an engine forfeits a game.

use std::fmt;

use crate::game::{Color, Ending};
use crate::record::printable;

const QUOTE_CHARS: usize = 80;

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

impl Fault {
    pub fn ending(&self, loser: Color) -> Ending {
        if matches!(self, Fault::Time(_)) { Ending::Time(loser) } else { Ending::Forfeit(loser) }
    }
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

/// The start of an engine's line, safe to print.
pub fn quote(line: &str) -> String {
    format!("'{}'", printable(&line.chars().take(QUOTE_CHARS).collect::<String>()))
}
