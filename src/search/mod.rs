//! Selective alpha-beta search. `deepen` drives it, `node` is one step of it, and `prune` holds its judgement.

mod deepen;
mod depth;
mod limits;
mod node;
mod order;
mod params;
mod prune;
mod root;
mod state;
mod table;
mod time;

pub use limits::{Limits, Monitor, Report, Variation};
pub use params::Params;
pub use root::{instant_move, root_moves};
pub use state::{Shared, Worker};
pub use table::TranspositionTable;
pub use time::{Budget, Clock};
