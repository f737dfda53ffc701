//! Yixin's `.db`, in which Rapfi and Yixin-Board keep analysis, and the book as that GUI's database.
//!
//! A `file` holds pairs of a `key` and a `record`. `transfer` moves them in and out of a book.

mod file;
mod gui;
mod key;
mod record;
#[cfg(test)]
mod tests;
mod transfer;

pub use file::DbFile;
pub use gui::EngineBook;
pub use transfer::{export, is_database, load};
