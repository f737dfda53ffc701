//! Each opening rule as a list of stages. A stage names the colour whose present owner acts, and the act.

use std::fmt;
use std::str::FromStr;

use super::step::{Due, OpeningError, Step};
use crate::game::Color::{self, Black, White};
use crate::game::{Rule, Size};

pub type Script = &'static [(Color, Due)];

const STONE: Due = Due::Stone { within: None };
const CHOICE: Due = Due::Choice { or: None };

const fn stone_within(side: usize) -> Due {
    Due::Stone { within: Some(side) }
}

const SWAP2: Script =
    &[(Black, STONE), (Black, STONE), (Black, STONE), (White, Due::Choice { or: Some(Step::TwoMore) })];

/// The rest of swap2 after [`Step::TwoMore`].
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
    (Black, Due::Choice { or: Some(Step::TenOffers) }),
    (Black, stone_within(9)),
    (White, CHOICE),
];

/// The rest of Taraguchi-10 after [`Step::TenOffers`].
pub const TEN_OFFERS: Script = &[(Black, Due::Offer), (White, Due::Pick)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningRule {
    Swap2,
    Soosyrv8,
    Taraguchi10,
}

impl OpeningRule {
    pub const ALL: [OpeningRule; 3] = [OpeningRule::Swap2, OpeningRule::Soosyrv8, OpeningRule::Taraguchi10];

    /// Renju's openings need a true centre, with room for their squares around it.
    pub fn suits(self, rule: Rule, size: Size) -> bool {
        let has_centre = size.is_square() && size.width() % 2 == 1 && size.width() >= 9;
        self == OpeningRule::Swap2 || rule == Rule::Renju && has_centre
    }

    pub(super) fn script(self) -> Script {
        [SWAP2, SOOSYRV, TARAGUCHI][self as usize]
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["swap2", "soosyrv-8", "taraguchi-10"][*self as usize])
    }
}

impl FromStr for OpeningRule {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<OpeningRule, OpeningError> {
        let is_named = |rule: &OpeningRule| rule.to_string().eq_ignore_ascii_case(text.trim());
        OpeningRule::ALL.into_iter().find(is_named).ok_or(OpeningError::UnknownRule)
    }
}
