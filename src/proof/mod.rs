//! Wins by threats, proven and written down. [`crate::verify`] checks them without any of this code.

mod numbers;
mod prover;
#[cfg(test)]
mod tests;
mod tree;

pub use prover::{Answer, Prover};
pub use tree::Proof;
