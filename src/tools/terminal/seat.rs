//! Who plays a colour.

use super::Level;
use crate::tools::opponents::{Brain, Remote};

pub enum Seat<'a> {
    Human,
    Engine(Box<Level>),
    /// Another engine, with its name.
    Guest(Box<Brain<'a>>, String),
    Remote(Remote),
}

impl Seat<'_> {
    pub fn is_human(&self) -> bool {
        matches!(self, Seat::Human)
    }

    pub fn name(&self) -> String {
        match self {
            Seat::Human => "Human".to_owned(),
            Seat::Engine(level) => level.name(),
            Seat::Guest(_, name) => name.clone(),
            Seat::Remote(_) => "Remote player".to_owned(),
        }
    }
}
