//! The network in floating point, forwards and backwards.

mod auxiliary_head;
mod float_head;
mod float_lines;
mod float_rows;
mod growth;
mod pass;
mod sites;
mod start;
pub mod vector;

pub use auxiliary_head::AuxiliaryHead;
pub use growth::grow;
pub use pass::Pass;
pub use start::random_parameters;
