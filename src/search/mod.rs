//! Principal variation search with iterative deepening, best read in this order:
//!
//! | Files | Job |
//! |---|---|
//! | `limits`, `monitor`, `report` | What goes in, how it is stopped, and what comes out |
//! | `iterative_deepening`, `root`, `root_move`, `multi_pv` | The root, with aspiration windows |
//! | `proving` | The prover's share of the nodes |
//! | `node`, `move_loop` | One node as a list of steps, and the loop that leads to the next |
//! | `pruning`, `reductions`, `params` | Reverse futility, razoring and LMP; LMR and IIR; every number |
//! | `ordering`, `move_picker`, `move_history` | Policy, killers, counter moves and history |
//! | `static_eval`, `correction_history`, `sharpness` | The evaluation as the search adjusts it, and how far it is trusted |
//! | `tt_cutoff`, `transposition_table` | Results of earlier searches |
//! | `searcher`, `worker`, `abdada`, `time_manager` | A thread's state, the division of work, and the clock |

mod abdada;
mod candidates;
mod correction_history;
mod depth;
mod iterative_deepening;
mod limits;
mod monitor;
mod move_history;
mod move_loop;
mod move_picker;
mod multi_pv;
mod node;
mod ordering;
mod params;
mod proving;
mod pruning;
mod query;
mod reductions;
mod report;
mod root;
mod root_move;
mod searcher;
mod sharpness;
mod static_eval;
mod time_manager;
mod transposition_table;
mod tt_cutoff;
mod worker;

pub use candidates::{instant_move, root_moves};
pub use limits::Limits;
pub use monitor::{Monitor, StopSignal, callbacks, muted};
pub use params::{ParamError, Params};
pub use report::{Line, Report};
pub use searcher::SharedSearch;
pub use transposition_table::TranspositionTable;
pub use worker::Worker;
