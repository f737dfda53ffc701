//! Game records and opening lists, in the formats that other programs use. `docs/records.md` describes them.
//!
//! `model` is the record and `replay` plays it through. `file` tells which format some bytes are in and
//! hands them to that format's reader; `format` does the same for writing.

mod ccgc;
mod error;
mod file;
mod flat_tree;
mod format;
mod limits;
mod list;
mod model;
mod notes;
mod openings;
mod options;
mod playok;
mod pos;
mod psq;
mod rec;
mod renlib;
mod replay;
mod rif;
mod sav;
mod sgf;
#[cfg(test)]
mod tests;
mod text;

pub use error::{RecordDoubt, RecordError, RecordErrorKind, RecordPlace};
pub use file::RecordFile;
pub use format::Format;
pub use model::{Record, RecordNode, RecordNodeMut};
pub use options::{ReadOptions, WriteOptions};

pub(crate) use limits::{MAX_BYTES, MAX_LINE, MAX_MEGABYTES};
pub(crate) use openings::{builtin_openings, canonical, parse_openings};
pub(crate) use replay::Replayed;
pub(crate) use sgf::{SgfNode, SgfTree, sgf_move, sgf_root};
pub(crate) use text::{narrow, printable};
