//! Forced wins, proven and written down.
//!
//! `solver` is the way in, and `prover` the df-pn search. A win is a `tree`, which `proof` lets a caller play against
//! and save. `verify` checks a saved one with none of this code. `docs/search.md` explains the method.

mod initial_numbers;
mod moves;
mod node_table;
mod proof;
mod proof_numbers;
mod prover;
mod replay;
mod simulation;
mod solver;
#[cfg(test)]
mod tests;
mod tree;
mod vcf_tree;
mod verify;
mod write;
mod zone;

pub use proof::{Proof, verify};
pub use solver::{Solution, SolveError, Solver, SolverAnswer};
pub use verify::{ProofError, ProofFlaw};
