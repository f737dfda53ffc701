//! The engine: a position and limits in, lines out. `engine.rs` is the way in, and the other files use it to play
//! at a level and to decide openings.

mod allowance;
mod balance;
mod engine;
mod level;
mod opening;
mod random_opening;
#[cfg(test)]
mod strength;
mod swap2;
mod table_memory;
#[cfg(test)]
mod tests;

pub use balance::balancing_moves;
pub use engine::{Engine, SearchError};
pub use level::Level;
pub use opening::opening_steps;
pub use random_opening::{Balance, balanced_opening, random_stones};
pub use swap2::{Swap2Reply, swap2};
pub use table_memory::{ballast, room_for_threads};
