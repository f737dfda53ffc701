//! Matches between engines, and checks of one engine. `docs/matches.md` is the manual.

mod adjudication;
mod build;
pub mod check;
mod game_result;
mod match_store;
pub mod openings;
mod page;
mod pgn;
mod plan;
mod ratings;
mod referee;
mod standings;
mod stats;
mod summary;
mod text;
mod transcript;

pub use adjudication::{Adjudication, DrawRule, WinRule};
pub use match_store::{MatchStore, SavedMatch, saved_plan};
pub use page::write_page;
pub use pgn::write_pgn;
pub use plan::{Fixture, Plan, pair_of};
pub use referee::{Finished, Referee};
pub use standings::Standings;
pub use summary::Summary;
pub use text::brief;
pub use transcript::Transcript;
