//! Game records, in the formats that other programs use. `docs/records.md` describes them.
//!
//! `record` is the tree and `replay` plays it through. `file` tells which format some bytes are in and
//! hands them to that format's reader; `format` does the same for writing.

mod ccgc;
mod error;
mod file;
mod flat_tree;
mod format;
mod limits;
#[cfg(feature = "session")]
mod lines;
mod list;
mod notes;
mod options;
mod playok;
mod pos;
mod psq;
mod rec;
mod record;
mod renlib;
mod replay;
mod rif;
mod sav;
mod sgf;
mod svg;
#[cfg(test)]
mod tests;
mod text;

pub use error::{RecordDoubt, RecordError, RecordErrorKind, RecordPlace};
pub use file::RecordFile;
pub use flat_tree::NodeId;
pub use format::Format;
pub(crate) use limits::MAX_LINE;
pub use options::{ReadOptions, WriteOptions};
pub use record::{Record, RecordNode, RecordNodeMut};
pub(crate) use replay::Replayed;
pub(crate) use sgf::{SgfNode, SgfTree, sgf_move, sgf_root};
pub(crate) use text::counted;
#[cfg(feature = "tools")]
pub(crate) use {
    limits::MAX_MEGABYTES,
    list::move_lines,
    options::encoding_named,
    text::{narrow, printable},
};
#[cfg(feature = "session")]
pub(crate) use {
    limits::{MAX_BYTES, MAX_MOVES},
    text::capitalised,
};
