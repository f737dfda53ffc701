//! Checks a proof with the plain rules alone. It imports only `game` and `record`, so a fault in the prover
//! or the search cannot approve its own result.
//!
//! `claim` reads the file, `judge` walks it on a `grid`, and `reach` says which defences it has to try.

mod claim;
mod error;
mod grid;
mod judge;
mod reach;

use claim::Claim;
pub use error::{ProofError, ProofFlaw};

/// What the text claims, if that holds.
pub fn check(sgf: &str) -> Result<Claim, ProofError> {
    let claim = Claim::read(sgf)?;
    judge::judge(&claim, reach::reach)?;
    Ok(claim)
}

/// The slow twin of [`check`].
#[cfg(test)]
pub fn check_every_point(sgf: &str) -> Result<(), ProofError> {
    judge::judge(&Claim::read(sgf)?, |grid, _, _, _| grid.board().empty_points().collect())
}
