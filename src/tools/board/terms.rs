//! What is agreed before a game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::json::{ColorName, Word};
use crate::engine::Level;
use crate::game::opening::OpeningRule;
use crate::game::{Color, Rule, Size};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub opponent: Word<Opponent>,
    /// For each move at full strength.
    pub seconds: u8,
    /// The user's colour, until an opening swaps it.
    #[serde(with = "ColorName")]
    pub side: Color,
    pub rule: Word<Rule>,
    pub size: Word<Size>,
    pub opening: Option<Word<OpeningRule>>,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms {
            opponent: Word(Opponent::Computer(Level::new(3).unwrap_or(Level::FULL))),
            seconds: 3,
            side: Color::Black,
            rule: Word(Rule::default()),
            size: Word(Size::STANDARD),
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
    /// The attacker of a proven win.
    Proof,
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Opponent::Nobody => f.write_str("none"),
            Opponent::Person => f.write_str("person"),
            Opponent::Computer(level) => level.number().fmt(f),
            Opponent::Proof => f.write_str("proof"),
        }
    }
}

impl FromStr for Opponent {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Opponent, Self::Err> {
        let named = [Opponent::Nobody, Opponent::Person, Opponent::Proof];
        let computer = || Level::new(text.parse().ok()?).map(Opponent::Computer);
        let found = named.into_iter().find(|opponent| opponent.to_string() == text).or_else(computer);
        found.ok_or("there is no such opponent")
    }
}
