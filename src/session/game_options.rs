//! What is agreed before a game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::Level;
use crate::game::{Color, OpeningRule, Rule, Size};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GameOptions {
    /// A level from `1` to `5`, `person`, `proof`, `proof-file` or `none`.
    pub opponent: Opponent,
    /// For each move at full strength.
    pub seconds: u8,
    /// The user's colour, until an opening swaps it.
    pub side: Color,
    pub rule: Rule,
    pub size: Size,
    pub opening: Option<OpeningRule>,
}

impl Default for GameOptions {
    fn default() -> GameOptions {
        GameOptions {
            opponent: Opponent::Computer(Level::new(3).unwrap_or(Level::FULL)),
            seconds: 3,
            side: Color::Black,
            rule: Rule::default(),
            size: Size::STANDARD,
            opening: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opponent {
    /// The board is for study.
    Nobody,
    Person,
    Computer(Level),
    /// The attacker of a win that the solver has proven, and can prove again.
    Proof,
    /// The attacker of a `.proof` file, which is beyond the solver.
    ProofFile,
}

impl Opponent {
    pub fn is_proof(self) -> bool {
        matches!(self, Opponent::Proof | Opponent::ProofFile)
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Opponent::Nobody => f.write_str("none"),
            Opponent::Person => f.write_str("person"),
            Opponent::Computer(level) => level.number().fmt(f),
            Opponent::Proof => f.write_str("proof"),
            Opponent::ProofFile => f.write_str("proof-file"),
        }
    }
}

impl FromStr for Opponent {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Opponent, Self::Err> {
        let named = [Opponent::Nobody, Opponent::Person, Opponent::Proof, Opponent::ProofFile];
        let computer = || Level::new(text.parse().ok()?).map(Opponent::Computer);
        let found = named.into_iter().find(|opponent| opponent.to_string() == text).or_else(computer);
        found.ok_or("there is no such opponent")
    }
}
