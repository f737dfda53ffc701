//! A game, judged move by move.
//!
//! The `reviewer` makes a `judgement` of each move, and a `summary` adds up a player's. `annotate` writes them
//! into a record, and `page` into a web page.

mod annotate;
mod judgement;
mod line;
mod page;
mod reviewer;
mod summary;

pub use annotate::annotate;
pub use judgement::{Judgement, Mark, describe};
pub use line::played_out;
pub use page::page;
pub use reviewer::Reviewer;
pub use summary::Summary;
