//! Somebody else's result. It is shown as theirs, and has no say in Sente's values or moves.

use serde::{Deserialize, Serialize};

use super::analysis::Value;
use crate::eval::Score;

/// The fields are those of a record in Yixin's database, so that one comes out of the book as it went in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    /// About the move that led here: `w` wins, `l` loses, `d` draws. Other characters are only shown.
    pub label: u8,
    /// For the side to move. Beyond 29,500 either way it is a five in 30,000 plies less its size.
    pub score: i16,
    pub depth: i16,
    /// 0 for no score, 1 for an upper bound, 2 for a lower one, or [`Opinion::EXACT`].
    pub bound: u8,
    /// The name of the file that it came from, or of whoever gave it.
    pub source: String,
}

impl Opinion {
    pub const NO_LABEL: u8 = 0xff;
    pub const EXACT: u8 = 3;

    pub fn from_value(value: Value, source: &str) -> Opinion {
        let label = match value.score {
            score if score.is_loss() => b'w',
            score if score.is_win() => b'l',
            _ => Opinion::NO_LABEL,
        };
        let (score, depth) = (value.score.units() as i16, value.depth.min(999) as i16);
        Opinion { label, score, depth, bound: Opinion::EXACT, source: source.to_owned() }
    }

    /// What it says of the move that led here, to the side that made it: `win in 9`, `loss`, `62%` or its label.
    pub fn verdict(&self) -> Option<String> {
        let result = |word: &str, sign: i32| match sign * i32::from(self.score) {
            size @ 29_501..=30_000 => format!("{word} in {}", 30_001 - size),
            _ => word.to_owned(),
        };
        match self.label.to_ascii_lowercase() {
            b'w' => Some(result("win", -1)),
            b'l' => Some(result("loss", 1)),
            b'd' => Some("draw".to_owned()),
            _ if self.label.is_ascii_graphic() => Some(char::from(self.label).to_string()),
            _ if self.bound != Opinion::EXACT => None,
            _ => Some(format!("{:.0}%", (100.0 * self.chance()).clamp(1.0, 99.0))),
        }
    }

    /// The winning chance that it gives the move that led here.
    pub(super) fn chance(&self) -> f32 {
        match self.label.to_ascii_lowercase() {
            b'w' => 1.0,
            b'l' => 0.0,
            _ => Score::estimate(-i32::from(self.score)).chance(),
        }
    }

    /// A result outranks any other label, that a bare score, and a deep score a shallow one.
    pub(super) fn outranks(&self, other: &Opinion) -> bool {
        let rank = |Opinion { label, bound, depth, .. }: &Opinion| {
            (b"wld".contains(&label.to_ascii_lowercase()), label.is_ascii_graphic(), *bound != 0, *depth)
        };
        rank(self) > rank(other)
    }
}
