//! The openings that tournaments play to take away black's advantage: one player lays stones, and the other may then
//! choose a colour. Each is a script of stages, and a stage names the colour whose present owner acts, and what is due.

use std::fmt;
use std::str::FromStr;

use super::Color::{self, Black, White};
use super::{Act, NotationError, Rule, Size};

pub type Script = &'static [(Color, Due)];

const STONE: Due = Due::Stone { within: None };
const CHOICE: Due = Due::Choice { or: None };

const fn stone_within(side: usize) -> Due {
    Due::Stone { within: Some(side) }
}

const SWAP2: Script =
    &[(Black, STONE), (Black, STONE), (Black, STONE), (White, Due::Choice { or: Some(Act::TwoMore) })];

/// The rest of swap2 after [`Act::TwoMore`].
pub const TWO_MORE: Script = &[(White, STONE), (White, STONE), (Black, CHOICE)];

const SOOSYRV: Script = &[
    (Black, stone_within(1)),
    (Black, stone_within(3)),
    (Black, stone_within(5)),
    (White, CHOICE),
    (White, STONE),
    (White, Due::Count),
    (Black, CHOICE),
    (Black, Due::Offer),
    (White, Due::Pick),
];

const TARAGUCHI: Script = &[
    (Black, stone_within(1)),
    (White, CHOICE),
    (White, stone_within(3)),
    (Black, CHOICE),
    (Black, stone_within(5)),
    (White, CHOICE),
    (White, stone_within(7)),
    (Black, Due::Choice { or: Some(Act::TenOffers) }),
    (Black, stone_within(9)),
    (White, CHOICE),
];

/// The rest of Taraguchi-10 after [`Act::TenOffers`].
pub const TEN_OFFERS: Script = &[(Black, Due::Offer), (White, Due::Pick)];

/// How a game's first stones are laid and its colours settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningRule {
    /// Three stones. The other player takes a colour, or lays two more and hands the choice back.
    Swap2,
    /// Three stones, a swap, a fourth stone with a number, a swap, and that many fifth moves to choose from.
    Soosyrv8,
    /// A swap after each of five stones, or ten fifth moves to choose from.
    Taraguchi10,
}

impl OpeningRule {
    /// Every one.
    pub const ALL: [OpeningRule; 3] = [OpeningRule::Swap2, OpeningRule::Soosyrv8, OpeningRule::Taraguchi10];

    /// Renju's openings need a true centre, with room for their squares around it.
    pub fn suits(self, rule: Rule, size: Size) -> bool {
        let has_centre = size.is_square() && size.width() % 2 == 1 && size.width() >= 9;
        self == OpeningRule::Swap2 || rule == Rule::Renju && has_centre
    }

    pub(super) fn script(self) -> Script {
        match self {
            OpeningRule::Swap2 => SWAP2,
            OpeningRule::Soosyrv8 => SOOSYRV,
            OpeningRule::Taraguchi10 => TARAGUCHI,
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            OpeningRule::Swap2 => "swap2",
            OpeningRule::Soosyrv8 => "soosyrv-8",
            OpeningRule::Taraguchi10 => "taraguchi-10",
        })
    }
}

impl FromStr for OpeningRule {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<OpeningRule, NotationError> {
        let is_named = |rule: &OpeningRule| rule.to_string().eq_ignore_ascii_case(text.trim());
        OpeningRule::ALL.into_iter().find(is_named).ok_or(NotationError::OpeningRule)
    }
}

/// The kind of [`Act`] that an opening asks for next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Due {
    /// An [`Act::Point`] for the next stone.
    Stone {
        /// The side of the central square that it must lie in, if there is one.
        within: Option<usize>,
    },
    /// An [`Act::Take`].
    Choice {
        /// What the player may do instead.
        or: Option<Act>,
    },
    /// An [`Act::Count`].
    Count,
    /// An [`Act::Point`] for one more fifth move.
    Offer,
    /// An [`Act::Point`] for the offered fifth move that stays.
    Pick,
}

/// Completes "it is time to ...".
impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Due::Stone { within: None } => write!(f, "lay a stone"),
            Due::Stone { within: Some(1) } => write!(f, "lay a stone on the centre"),
            Due::Stone { within: Some(side) } => write!(f, "lay a stone inside the central {side}x{side}"),
            Due::Choice { or: Some(Act::TwoMore) } => write!(f, "choose a colour, or lay two more stones"),
            Due::Choice { or: Some(_) } => write!(f, "choose a colour, or offer ten fifth moves"),
            Due::Choice { or: None } => write!(f, "choose a colour"),
            Due::Count => write!(f, "name a number of fifth moves from 1 to {}", Act::MAX_COUNT),
            Due::Offer => write!(f, "offer a fifth move"),
            Due::Pick => write!(f, "keep one of the offered fifth moves"),
        }
    }
}
