//! What a player can do, in an opening or after it, and why that can be refused.

use std::fmt;
use std::str::FromStr;

use super::{Color, Due, IllegalMove, Move, NotationError, Point, Rows, Size};

/// One thing that one player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Act {
    /// Lays a stone, offers a fifth move or keeps an offer, whichever is [due](Due).
    Point(Point),
    /// Lays no stone.
    Pass,
    /// Plays on with this colour. It is a swap if the other seat had it.
    Take(Color),
    /// In swap2, chooses to lay two more stones and hand the choice of colour back.
    TwoMore,
    /// In Taraguchi-10, chooses to stay black and offer ten fifth moves.
    TenOffers,
    /// In Soosyrv-8, names how many fifth moves black is to offer.
    Count(usize),
}

impl Act {
    /// The greatest [`Count`](Act::Count).
    pub const MAX_COUNT: usize = 8;

    /// The acts that are one fixed word.
    pub(crate) const WORDS: [Act; 5] =
        [Act::Pass, Act::Take(Color::Black), Act::Take(Color::White), Act::TwoMore, Act::TenOffers];

    /// Its point, if it has one.
    pub fn point(self) -> Option<Point> {
        match self {
            Act::Point(point) => Some(point),
            _ => None,
        }
    }

    /// Its word, with a point's row counted this way.
    pub fn name(self, rows: Rows, size: Size) -> String {
        self.point().map_or_else(|| self.to_string(), |point| rows.name(size, point))
    }
}

impl From<Move> for Act {
    fn from(made: Move) -> Act {
        made.point().map_or(Act::Pass, Act::Point)
    }
}

/// One word, which [`FromStr`] reads back: `h8`, `pass`, `black`, `white`, `two-more`, `ten-offers` or a number.
impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Act::Point(point) => point.fmt(f),
            Act::Pass => f.pad("pass"),
            Act::Take(color) => color.fmt(f),
            Act::TwoMore => f.pad("two-more"),
            Act::TenOffers => f.pad("ten-offers"),
            Act::Count(count) => count.fmt(f),
        }
    }
}

impl FromStr for Act {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Act, NotationError> {
        let text = text.trim();
        let word = Act::WORDS.into_iter().find(|act| act.to_string().eq_ignore_ascii_case(text));
        word.or_else(|| text.parse().ok().map(Act::Point))
            .or_else(|| text.parse().ok().map(Act::Count))
            .ok_or(NotationError::Act)
    }
}

/// Why an act was refused. No message names a point, so each suits either way of counting rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActError {
    /// The opening rule cannot be played under this rule, or on this board.
    #[error("this opening rule needs renju on a square board with an odd side of 9 or more")]
    Unsuited,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The position does not bear out the ending that was claimed.
    #[error("the game has not ended so")]
    FalseEnding,
    /// The opening asks for something else.
    #[error("it is time to {0}")]
    NotDue(Due),
    /// It belongs to an opening, and none is under way.
    #[error("no opening is under way")]
    NoOpening,
    /// It is a pass, in a game that has none.
    #[error("this game has no passes")]
    NoPasses,
    /// No stone may be laid there.
    #[error("that point is {0}")]
    Illegal(IllegalMove),
    /// That fifth move has been offered before.
    #[error("that fifth move is already offered")]
    Repeated,
    /// It gives the same position as this earlier offer.
    #[error("that is a mirror image of a fifth move already offered")]
    Mirrors(Point),
}

impl ActError {
    /// The message, naming the point if it is an illegal one: `h8 is occupied`.
    pub fn describe(self, act: Act, rows: Rows, size: Size) -> String {
        match self {
            ActError::Illegal(cause) => format!("{} is {cause}", act.name(rows, size)),
            _ => self.to_string(),
        }
    }
}
