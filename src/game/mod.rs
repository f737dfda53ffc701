//! The rules, written to be read rather than to be fast. Every referee judges with this module alone.

mod board;
mod color;

mod game;
mod mirrors;
mod moves;
mod notation;
pub(crate) mod opening;
mod outcome;
mod point;
mod renju;
mod rule;
mod setup;
mod size;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub use color::Color;
pub use game::Game;
pub use moves::{IllegalMove, Move};
pub use notation::{NotationError, Rows};
pub use outcome::Outcome;
pub use point::Point;
pub use renju::Foul;
pub use rule::Rule;
pub use setup::Setup;
pub use size::{Size, SizeError};

pub(crate) use board::{Board, Cell};
pub(crate) use mirrors::Mirrors;
pub(crate) use notation::{format_points, parse_points};
pub(crate) use point::Direction;
