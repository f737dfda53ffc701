//! The rules, written to be read rather than to be fast. Every referee judges with this module alone.

mod board;
mod history;
mod point;
mod renju;
mod rule;
#[cfg(test)]
pub mod testing;

pub use board::{Board, Cell};
pub use history::{Game, Illegal, Outcome, Setup};
pub use point::{Color, Direction, Point, Size, format_points, parse_points};
pub use renju::Foul;
pub use rule::Rule;
