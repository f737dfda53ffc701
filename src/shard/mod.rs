//! Self-play games, and the shards that keep them in a few bits a move. `docs/network.md` gives the layout.

pub(crate) mod bits;
pub(crate) mod codec;
mod file;
mod played;
mod ranking;
#[cfg(test)]
pub(crate) mod tests;

pub use codec::RankedGame;
pub use file::{MAGIC, open, read, write};
pub use played::{Label, OUTCOMES, PlayedGame, Turn};
