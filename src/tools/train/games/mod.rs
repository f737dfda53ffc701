//! Self-play games, and the two kinds of file that keep them. `docs/network.md` gives the layouts.

mod bits;
mod codec;
mod file;
mod first_version;
mod played;
mod ranking;
pub mod shard;
#[cfg(test)]
mod tests;

pub use file::{GameFile, holds_games, read_games};
pub use played::{Label, PlayedGame, Turn};
