//! Checks a proof with the plain rules alone. Of the prover it knows only the shape of a `tree`, and it imports nothing
//! else but `game` and `record`, so a fault in the prover or the search cannot approve its own result.
//! `docs/proofs.md` specifies what it does.
//!
//! `sgf` and `packed` read a [`Claim`], which the `judge` walks on a `grid`. It finds each `chain` of fours itself, and
//! a threat's `zone` says which defences it has to try.

mod chain;
mod error;
mod grid;
mod judge;
pub mod packed;
mod sgf;
mod zone;

use crate::game::{Color, Game};
use crate::prover::Tree;
pub use chain::MOST_FOURS;
pub use error::{ProofError, ProofFlaw};
pub use judge::{Judge, stones_of};
pub use sgf::check_sgf;

/// What a proof says, before any of it is believed.
#[derive(Clone)]
pub struct Claim {
    /// The position is at its end.
    pub game: Game,
    pub attacker: Color,
    pub tree: Tree,
    /// Whether the tree leaves out what a checker can work out: chains of fours, the blocks of the defender's fours,
    /// and mirror images of the first defence.
    pub is_abridged: bool,
}

#[cfg(feature = "tools")]
impl Claim {
    /// Abridged, and with no tree as yet.
    pub fn bare(game: &Game, attacker: Color) -> Claim {
        Claim { game: game.clone(), attacker, tree: Tree::default(), is_abridged: true }
    }
}
