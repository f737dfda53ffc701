//! SGF, the one format that holds everything.

mod go;
mod header;
mod puzzles;
mod read;
mod syntax;
mod tree;
mod values;
mod write;

pub(super) use header::declared_encodings;
pub(super) use read::games;
pub(super) use syntax::find_start;
pub(crate) use tree::{SgfNode, SgfTree};

pub(super) use values::{read_ending, write_ending};
#[cfg(feature = "session")]
pub(super) use values::{read_result, result_value};
pub(crate) use write::{sgf_move, sgf_root};
