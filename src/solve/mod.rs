//! Forced wins, proven and written down.
//!
//! `solver` is the way in, and `prover` the search. A win is a `tree`, which `proof` lets a caller play against
//! and save. `verify` checks a saved one with none of this code. `docs/analysis.md` explains the method.

mod fours;
mod guess;
mod imitate;
mod moves;
mod numbers;
mod proof;
mod prover;
mod replay;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod verify;
mod write;
mod zone;

pub use proof::{Proof, verify};
pub use solver::{Solution, SolveError, Solver, SolverAnswer};
pub use verify::{ProofError, ProofFlaw};
