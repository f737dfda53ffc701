//! Why a proof is rejected.

use crate::game::{Move, Point, Rows, Size};
use crate::record::RecordError;

/// A text that is no proof, or a proof that does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// It is not well-formed SGF, or its position cannot be set up.
    #[error(transparent)]
    Unreadable(#[from] RecordError),
    /// It is SGF, but is not marked as a proof.
    #[error("it is no proof: it lacks the property XV")]
    NotAProof,
    /// It has this version of the format, which is not known.
    #[error("its format has version {0:?}, and this Sente reads only 1 to 3")]
    UnknownVersion(String),
    /// It does not say which position it is about. The text is for people, and may be reworded.
    #[error("{0}")]
    NoPosition(String),
    /// A packed proof is damaged, too large, or of an unknown version. The text is for people, and may be reworded.
    #[error("{0}")]
    BadPacking(String),
    /// The tree does not prove a win.
    #[error("{}", self.describe(Rows::Top))]
    #[non_exhaustive]
    Unsound {
        /// The line of the text, from 1, or 0 in a packed proof.
        line: usize,
        /// The board.
        size: Size,
        /// The moves from the proof's position to the flaw.
        moves: Vec<Move>,
        /// What is wrong after them.
        flaw: ProofFlaw,
    },
}

/// What is wrong at one place of a proof's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProofFlaw {
    /// The attacker has no move, several, or a pass.
    NoSingleAttack,
    /// A node has no move, or the move of the wrong side.
    NoMove,
    /// This point is taken, off the board or forbidden.
    Illegal(Point),
    /// The defender makes five here.
    DefenderWins(Point),
    /// This defence has no branch, and the threat does not beat it.
    Unrefuted(Move),
    /// A line has more passes than the format allows.
    TooManyPasses,
}

/// A flaw, with the moves that lead to it.
#[derive(Debug)]
pub struct Failure {
    pub moves: Vec<Move>,
    pub flaw: ProofFlaw,
}

impl Failure {
    pub fn at(self, line: usize, size: Size) -> ProofError {
        ProofError::Unsound { line, size, moves: self.moves, flaw: self.flaw }
    }
}

impl ProofError {
    /// The message, with points named as the reader is used to.
    pub(crate) fn describe(&self, rows: Rows) -> String {
        let ProofError::Unsound { line, size, moves, flaw } = self else { return self.to_string() };
        let name = |made: &Move| made.name(rows, *size);
        let place = match &moves[..] {
            [] => "at the start".to_owned(),
            moves => format!("after {}", moves.iter().map(name).collect::<Vec<_>>().join(" ")),
        };
        let cause = match *flaw {
            ProofFlaw::NoSingleAttack => "the attacker needs exactly one move".to_owned(),
            ProofFlaw::NoMove => "a node needs one move, by the side whose turn it is".to_owned(),
            ProofFlaw::Illegal(point) => format!("{} is not a legal move", name(&point.into())),
            ProofFlaw::DefenderWins(point) => format!("the defender wins at {}", name(&point.into())),
            ProofFlaw::Unrefuted(Move::Pass) => "a pass is not refuted".to_owned(),
            ProofFlaw::Unrefuted(made) => format!("the defence {} is not refuted", name(&made)),
            ProofFlaw::TooManyPasses => "the line has more passes than its version allows".to_owned(),
        };
        if *line == 0 { format!("{place}: {cause}") } else { format!("line {line}, {place}: {cause}") }
    }
}
