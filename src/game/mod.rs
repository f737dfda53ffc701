//! The rules, written to be read rather than to be fast. Every referee judges with this module alone.

mod act;
mod board;
mod color;
mod ending;
mod game;
mod moves;
#[cfg(feature = "session")]
mod named_opening;
mod notation;
mod opening;
mod opening_rule;
mod outcome;
mod point;
mod renju;
mod rule;
mod seat;
mod setup;
mod size;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub use act::{Act, ActError};
pub use color::Color;
pub use ending::Ending;
pub use game::Game;
pub use moves::{IllegalMove, Move};
pub use notation::{NotationError, Rows};
pub use opening_rule::{Due, OpeningRule};
pub use outcome::Outcome;
pub use point::Point;
pub use renju::Foul;
pub use rule::Rule;
pub use seat::Seat;
pub use setup::Setup;
pub use size::{Size, SizeError};
pub use symmetry::Symmetry;

pub(crate) use board::{Board, Cell};
#[cfg(feature = "session")]
pub(crate) use named_opening::NamedOpening;
#[cfg(feature = "tools")]
pub(crate) use notation::format_points;
pub(crate) use notation::{PairOrder, leading_number, leading_point, parse_points};
pub(crate) use opening::Opening;
pub(crate) use point::Direction;
pub(crate) use symmetry::Mirrors;
