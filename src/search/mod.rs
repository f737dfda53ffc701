//! Selective alpha-beta search, best read in this order:
//!
//! | Files | Job |
//! |---|---|
//! | `request`, `report` | What goes in and what comes out |
//! | `deepen`, `candidates`, `aspirate` | The root: depth after depth over its moves |
//! | `node`, `moves`, `order` | One node as a list of steps, and the loop that leads to the next |
//! | `prune`, `params` | Its judgement, and every number |
//! | `recall`, `table`, `history`, `correction` | What nodes learn from each other |
//! | `sharing` | How threads divide the work |

mod aspirate;
mod candidates;
mod correction;
mod deepen;
mod depth;
mod history;
mod moves;
mod node;
mod order;
mod params;
mod prune;
mod query;
mod recall;
mod report;
mod request;
mod root;
mod sharing;
mod state;
mod table;
mod time;
mod unfinished;

pub use params::Params;
pub use report::{Line, Report};
pub use request::{Monitor, Request, StopSignal};
pub use root::{instant_move, root_moves};
pub use state::{SharedSearch, Worker};
pub use table::TranspositionTable;
pub use time::{Budget, Clock};
