//! Long proofs, and using a proof's file. `docs/proofs.md` is the manual.
//!
//! The first moves of a win need not threaten anything, so at the top of a long proof every defence is a `job` of its
//! own. The `plan` says which comes next, the `journal` keeps each result on disk, and `run` spreads them over threads.

mod adviser;
mod file;
mod job;
mod journal;
mod plan;
mod run;
#[cfg(test)]
mod tests;

pub use adviser::ProofAdviser;
pub use file::{ProofFile, check, is_packed_name, proof_bytes};
pub use job::{Effort, is_promising};
pub use journal::Journal;
pub use run::{LongProof, Progress, Verdict};
