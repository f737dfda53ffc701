//! Matches between engines. `docs/matches.md` is the manual.

mod plan;
mod referee;
mod standings;
mod stats;
mod store;
mod summary;

pub use plan::Plan;
pub use referee::{Finished, Referee};
pub use standings::Standings;
pub use store::{Store, read_matches};
pub use summary::Summary;
