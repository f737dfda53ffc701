//! The engine: a position and limits in, lines out. `engine.rs` is the way in, and the other files use it to play
//! at a level and to decide openings.

mod allowance;
mod balance;
mod bench;
mod engine;
mod level;
mod table_memory;
#[cfg(test)]
mod tests;
mod turn;

pub use balance::balancing_moves;
pub use bench::bench;
pub use engine::{Engine, SearchError};
pub use level::Level;
pub use table_memory::ballast;
#[cfg(feature = "tools")]
pub use table_memory::room_for_threads;
