//! Selective alpha-beta search. `deepen` drives it, `node` is one step of it, and `prune` holds its judgement.

mod deepen;
mod depth;
mod mirrors;
mod node;
mod order;
mod params;
mod prune;
mod report;
mod request;
mod root;
mod state;
mod table;
mod time;

pub use mirrors::Mirrors;
pub use params::Params;
pub use report::{Line, Line as Variation, Report};
pub use request::{Monitor, Request, Request as Limits, StopSignal};
pub use root::{instant_move, root_moves};
pub use state::{Shared, Worker};
pub use table::TranspositionTable;
pub use time::{Budget, Clock};
