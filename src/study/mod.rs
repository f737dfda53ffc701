//! Working with a record: opening a file of games, editing one, and reviewing it.
//!
//! The `reviewer` makes a `judgement` of each move, a `review_summary` adds up a player's, and `annotate` writes
//! them into the record.

mod annotate;
#[cfg(feature = "session")]
mod document;
mod judgement;
#[cfg(feature = "session")]
mod loaded_game;
mod review_summary;
mod reviewer;
#[cfg(feature = "session")]
mod study;

pub use annotate::{Comments, annotate};
pub use judgement::{Judgement, Mark};
pub use review_summary::ReviewSummary;
pub use reviewer::Reviewer;
#[cfg(feature = "tools")]
pub use {document::Refusal, loaded_game::LoadedGame};
#[cfg(feature = "session")]
pub use {
    document::{Adviser, Document, Given},
    reviewer::played_out,
    study::{Study, Toward},
};
