//! The book: analysis, notes and games by position, in one SQLite file. `docs/book.md` is its manual.
//!
//! | Files | Job |
//! |---|---|
//! | `key` | The one name of a position and of all its mirror images |
//! | `book`, `schema.sql` | The file and its transactions |
//! | `analysis`, `fork`, `negamax` | Sente's own results, and their values backed up through the tree |
//! | `notes`, `opinion` | What people wrote, and other programs' results |
//! | `games`, `records`, `visits` | The games, and which of them reached a position |
//! | `page` | All that is known of one position |
//! | `drop_out`, `grow` | Which position to search next, and searching it |
//! | `import`, `merge`, `branch` | Files in and out |
//! | `yixin` | Yixin's `.db`, and the book under a GUI |

mod analysis;
mod book;
mod branch;
mod drop_out;
mod fork;
mod games;
mod grow;
mod import;
mod key;
mod merge;
mod negamax;
mod notes;
mod opinion;
mod page;
mod records;
#[cfg(test)]
mod tests;
mod visits;
pub mod yixin;

pub use book::Book;
pub use games::{Filter, FoundGame};
pub use grow::{Grown, Growth};
pub use import::{Added, Importer};
pub use merge::Trust;
pub use opinion::Opinion;
pub use page::{BookMove, Entry, FifthMoves, Page};
pub use visits::Tally;
