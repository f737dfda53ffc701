//! Game records and opening lists, in the formats that other programs use. `docs/records.md` describes them.
//!
//! `model` is the record and `replay` plays it through. `file` tells which format some bytes are in and
//! hands them to that format's reader; `format` does the same for writing.

mod error;
mod file;
mod flat_tree;
mod format;
mod limits;
mod list;
mod model;
mod notes;
mod old;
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
pub use model::{RecordNode, RecordNodeMut};
pub use options::{ReadOptions, WriteOptions};

pub(crate) use limits::{MAX_BYTES, MAX_LINE, MAX_MEGABYTES};
pub(crate) use old::{Assumed, Format, Move, Record, Replayed, parse_records, tree};
pub(crate) use old::{read_header, read_move, write_header, write_move};
pub(crate) use openings::{builtin_openings, canonical, parse_openings};
pub(crate) use text::printable;

/// The record with variations, which takes the place of the one without.
#[allow(unused_imports)]
pub mod new {
    pub use super::format::Format;
    pub use super::model::Record;

    pub(crate) use super::flat_tree::NodeId;
    pub(crate) use super::replay::Replayed;
    pub(crate) use super::sgf::{SgfNode, SgfTree, sgf_move, sgf_root};
}
