//! What is kept of a game: one line of a results file.

use serde::{Deserialize, Serialize};

use super::build::Build;
use crate::game::{Ending, Game};
use crate::record::capitalised;
use crate::tools::opponents::Thought;

/// The fields with defaults are missing from the first release's files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    pub game: u64,
    /// Black, then white.
    pub sides: [Side; 2],
    pub black_half_points: u8,
    /// What the loser did wrong, if it forfeited.
    pub forfeit: Option<String>,
    /// What the engines agreed on, if that ended the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjudication: Option<String>,
    /// The engine that opened, under an opening rule.
    pub opener: Option<usize>,
    pub moves: String,
    /// One for each move after the opening.
    #[serde(default)]
    pub thoughts: Vec<Thought>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// From 0, in the order of the plan.
    pub engine: usize,
    pub about: Option<String>,
    pub slowest_ms: u64,
    pub peak_bytes: Option<u64>,
    #[serde(default)]
    pub late_moves: u32,
    #[serde(flatten)]
    pub build: Build,
}

impl GameResult {
    pub fn half_points(&self, engine: usize) -> u8 {
        if self.sides[0].engine == engine { self.black_half_points } else { 2 - self.black_half_points }
    }

    /// `crash`, `time` and so on.
    pub fn forfeit_kind(&self) -> Option<&str> {
        self.forfeit.as_ref()?.split(':').next()
    }

    /// Why the game ended, if the board does not show it.
    pub fn remark(&self, game: &Game) -> Option<String> {
        let forfeit = self.forfeit.as_ref().map(|fault| format!("Forfeit. {fault}"));
        let adjudication = self.adjudication.as_ref().map(|grounds| format!("Adjudicated: {grounds}"));
        let is_stuck = self.black_half_points == 0 && game.must_pass();
        forfeit.or(adjudication).or(is_stuck.then(|| capitalised(Ending::NoLegalMove)))
    }
}
