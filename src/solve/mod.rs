//! Forced wins, proven and written down.
//!
//! `solver` is the way in, and `prover` the df-pn search. A win is a `tree`, which `proof` lets a caller play against
//! and save. `verify` checks a saved one with none of this code. `docs/search.md` explains the method.

mod abridge;
mod initial_numbers;
mod locate;
mod moves;
mod node_table;
mod pack;
mod proof;
mod proof_numbers;
mod prover;
mod replay;
mod shelf;
mod simulation;
mod solver;
#[cfg(test)]
mod tests;
mod tree;
mod vcf_tree;
mod verify;
mod write;
mod zone;

pub use proof::{Proof, verify, verify_packed};
pub use solver::{Solution, SolveError, Solver, SolverAnswer};
#[cfg(feature = "session")]
pub use verify::packed;
pub use verify::{ProofError, ProofFlaw};
// What a long proof is made with.
#[cfg(feature = "tools")]
pub use {
    abridge::{Abridger, Help},
    pack::pack,
    shelf::Shelf,
    tree::{Branch, Tree},
    verify::{Claim, Judge},
};
