//! The engine: a position and limits in, a move and progress reports out. `facade` is the door; the other
//! files add openings and levels to it.

mod balance;
mod facade;
mod level;
mod limits;
mod memory;
mod random_opening;
mod seat;
#[cfg(test)]
mod strength;
mod swap2;
#[cfg(test)]
mod tests;

pub use facade::{Engine, SearchError};
pub use limits::Limits;

pub use crate::eval::Score;
pub use crate::search::{Line, Report, StopSignal};

pub(crate) use level::{Computer, Level};
pub(crate) use memory::{ballast, room_for_threads};
pub(crate) use random_opening::{Balance, random_stones};
pub(crate) use swap2::Swap2Reply;
