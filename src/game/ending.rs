//! Why a game ended.

use std::fmt;

use super::{Color, Foul, Outcome, Point};

/// How a game ended, which also tells its [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This side has made a winning line.
    Five(Color),
    /// No point is empty.
    FullBoard,
    /// As many stones are on the board as the game allows.
    DrawLimit,
    /// Black has only forbidden points left, in a game without passes.
    NoLegalMove,
    /// Black played this forbidden point. Only a record can hold such a move, and it is not on the board.
    Foul(Point, Foul),
    /// This side gave up.
    Resignation(Color),
    /// This side ran out of time.
    Time(Color),
    /// This side lost by another fault, such as a crash or an illegal move.
    Forfeit(Color),
    /// It was adjudicated or agreed, or a record states the result without a reason.
    Declared(Outcome),
}

impl Ending {
    /// Who won.
    pub fn outcome(self) -> Outcome {
        match self {
            Ending::Five(winner) => Outcome::Win(winner),
            Ending::FullBoard | Ending::DrawLimit => Outcome::Draw,
            Ending::NoLegalMove | Ending::Foul(..) => Outcome::Win(Color::White),
            Ending::Resignation(loser) | Ending::Time(loser) | Ending::Forfeit(loser) => Outcome::Win(!loser),
            Ending::Declared(outcome) => outcome,
        }
    }

    /// Whether the stones alone show it.
    pub fn is_on_board(self) -> bool {
        matches!(self, Ending::Five(_) | Ending::FullBoard | Ending::DrawLimit)
    }
}

/// The reason as a clause, such as `white resigns`.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Ending::Five(winner) => write!(f, "{winner} has five in a row"),
            Ending::FullBoard => write!(f, "the board is full"),
            Ending::DrawLimit => write!(f, "the move limit is reached"),
            Ending::NoLegalMove => write!(f, "black has only forbidden points left"),
            Ending::Foul(_, foul) => write!(f, "black's move is forbidden ({foul})"),
            Ending::Resignation(loser) => write!(f, "{loser} resigns"),
            Ending::Time(loser) | Ending::Forfeit(loser) => write!(f, "{loser} forfeits"),
            Ending::Declared(_) => write!(f, "the result is declared"),
        }
    }
}
