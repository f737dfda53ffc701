//! Wins by threats, proven and written down. [`crate::solve::verify`] checks them without any of this code.

mod numbers;
mod proof;
mod prover;
#[cfg(test)]
mod tests;
pub(crate) mod verify;

pub use proof::Proof;
pub use prover::{Answer, Prover};
