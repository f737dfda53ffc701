//! What an opening can ask of a player, and what the player can answer.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use crate::game::{Color, IllegalMove, Point};

/// A player, as distinct from a colour, which may change hands. The first seat starts with black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    First,
    Second,
}

impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}

/// The kind of step that must come next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// A [`Step::Point`] for the next stone, inside the central square of this side if there is one.
    Stone { within: Option<usize> },
    /// A [`Step::Take`], or else the step that opens the rule's other road, if it has one here.
    Choice { or: Option<Step> },
    /// A [`Step::Count`].
    Count,
    /// A [`Step::Point`] for one more fifth move.
    Offer,
    /// A [`Step::Point`] for the offered fifth move that stays.
    Pick,
}

/// Completes "it is time to ...".
impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Due::Stone { within: None } => write!(f, "lay a stone"),
            Due::Stone { within: Some(1) } => write!(f, "lay a stone on the centre"),
            Due::Stone { within: Some(side) } => write!(f, "lay a stone inside the central {side}x{side}"),
            Due::Choice { or: Some(Step::TwoMore) } => write!(f, "choose a colour, or lay two more stones"),
            Due::Choice { or: Some(Step::TenOffers) } => {
                write!(f, "choose a colour, or offer ten fifth moves")
            }
            Due::Choice { .. } => write!(f, "choose a colour"),
            Due::Count => write!(f, "name a number of fifth moves from 1 to {}", Step::MAX_COUNT),
            Due::Offer => write!(f, "offer a fifth move"),
            Due::Pick => write!(f, "keep one of the offered fifth moves"),
        }
    }
}

/// One act of one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A stone laid, a fifth move offered or an offer kept, whichever is due.
    Point(Point),
    /// Play on with this colour. It is a swap if the other seat had it.
    Take(Color),
    /// Swap2: lay two more stones and hand the choice back.
    TwoMore,
    /// Taraguchi-10: stay black and offer ten fifth moves.
    TenOffers,
    /// Soosyrv-8: black is to offer this many fifth moves.
    Count(usize),
}

impl Step {
    pub const MAX_COUNT: usize = 8;
}

/// One word, which [`FromStr`] reads back: `h8`, `black`, `white`, `two-more`, `ten-offers` or a number.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Step::Point(point) => point.fmt(f),
            Step::Take(color) => color.fmt(f),
            Step::TwoMore => f.pad("two-more"),
            Step::TenOffers => f.pad("ten-offers"),
            Step::Count(count) => count.fmt(f),
        }
    }
}

impl FromStr for Step {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Step, OpeningError> {
        let text = text.trim();
        [Step::Take(Color::Black), Step::Take(Color::White), Step::TwoMore, Step::TenOffers]
            .into_iter()
            .find(|step| step.to_string().eq_ignore_ascii_case(text))
            .or_else(|| text.parse().ok().map(Step::Point))
            .or_else(|| text.parse().ok().map(Step::Count))
            .ok_or(OpeningError::UnknownStep)
    }
}

/// Why an opening or one of its steps was refused. No message names a point, so each suits either numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningError {
    #[error("the opening rule must be swap2, soosyrv-8 or taraguchi-10")]
    UnknownRule,
    #[error("a step must be a point, a colour, a number, two-more or ten-offers")]
    UnknownStep,
    #[error("this opening rule needs renju on a square board with an odd side of 9 or more")]
    Unsuited,
    #[error("the opening is over")]
    Over,
    #[error("it is time to {0}")]
    NotDue(Due),
    #[error("that point is {0}")]
    Illegal(IllegalMove),
    #[error("that fifth move is already offered")]
    Repeated,
    /// It gives the same position as this earlier offer.
    #[error("that is a mirror image of a fifth move already offered")]
    Mirrors(Point),
}
