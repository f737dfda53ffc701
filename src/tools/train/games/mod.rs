//! The files of self-play games: a [shard], or one that is still growing. `docs/network.md` gives the layouts.

mod file;
mod first_version;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Read};

pub use crate::shard::{self, Label, PlayedGame, Turn};
pub use file::{GameFile, holds_games, read_games};

/// The next so many bytes, unless the input ends first.
fn take_bytes(reader: &mut dyn BufRead, count: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(count);
    Ok((reader.take(count as u64).read_to_end(&mut bytes)? == count).then_some(bytes))
}
