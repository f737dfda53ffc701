//! The df-pn prover, which finds forced wins. `prover` is the way in, and a win is a `tree`. `docs/search.md` explains
//! the method.

mod initial_numbers;
mod kept_proof;
mod moves;
mod node_table;
mod proof_numbers;
mod prover;
mod replay;
mod simulation;
mod tree;
mod vcf_tree;
mod zone;

pub use kept_proof::KeptProof;
pub use node_table::NodeTable;
pub use prover::{AttackKind, Prover};
#[cfg(test)]
pub use tree::bytes_held;
pub use tree::{Branch, Tree};
