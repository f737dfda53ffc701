//! Who sits in a seat.

use crate::engine::{Engine, Level};
use crate::game::Game;
use crate::tools::opponents::{Brain, Remote, wire};

const HUMAN: &str = "Human";
const REMOTE: &str = "Remote player";

pub enum Player {
    Human,
    Engine(Box<Engine>, Level),
    /// Another engine.
    Guest(Box<Brain>),
    Remote(Remote),
}

impl Player {
    pub fn is_human(&self) -> bool {
        matches!(self, Player::Human)
    }

    /// Whether this player would take itself for the wrong colour if the game went on from here.
    pub fn would_misread(&self, game: &Game) -> bool {
        matches!(self, Player::Guest(..)) && !wire::can_tell(game)
    }

    pub fn name(&self) -> String {
        match self {
            Player::Human => HUMAN.to_owned(),
            Player::Engine(_, level) => level.to_string(),
            Player::Guest(brain) => brain.settings.name.clone(),
            Player::Remote(_) => REMOTE.to_owned(),
        }
    }
}

/// What a name in a record says about who sat there.
#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    Human,
    Engine(Level),
    /// No name, or the placeholder for the other end of a network game.
    Nobody,
    /// A person or a program with a name of its own.
    Other,
}

impl Named {
    pub fn of(name: &str) -> Named {
        let mut levels = (1..).map_while(Level::new);
        match name {
            HUMAN => Named::Human,
            REMOTE | "" => Named::Nobody,
            _ => levels.find(|level| level.to_string() == name).map_or(Named::Other, Named::Engine),
        }
    }

    pub fn level(self) -> Option<Level> {
        match self {
            Named::Engine(level) => Some(level),
            _ => None,
        }
    }
}
