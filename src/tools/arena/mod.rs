//! Matches between engines, and checks of one engine. `docs/matches.md` is the manual.

mod adjudication;
mod build;
pub mod check;
pub mod openings;
mod page;
mod pgn;
mod plan;
mod ratings;
mod referee;
mod result;
mod standings;
mod stats;
mod store;
mod summary;
mod text;
mod transcript;

pub use adjudication::{Adjudication, DrawRule, WinRule};
pub use page::write_page;
pub use pgn::write_pgn;
pub use plan::{Fixture, Plan};
pub use referee::{Finished, Referee};
pub use standings::Standings;
pub use store::{SavedMatch, Store, saved_plan};
pub use summary::Summary;
pub use text::brief;
pub use transcript::Transcript;
