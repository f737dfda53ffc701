//! Forced wins, proven and written down.
//!
//! `solver` is the way in, and runs the [prover](crate::prover). `proof` lets a caller play against a win and save it.
//! `verify` checks a saved one with none of the code that found it.

mod abridge;
mod locate;
mod pack;
mod proof;
mod shelf;
mod solver;
#[cfg(test)]
mod tests;
mod verify;
mod write;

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
    verify::{Claim, Judge},
};
