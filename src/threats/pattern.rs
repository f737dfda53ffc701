//! What a stone would make: along one line, on all four, and how forcing that is.

/// What a stone makes along one line. Below a four, a pattern is defined by the best that one more stone makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    /// One stone short of a simple four.
    ClosedThree,
    /// One stone short of a straight four.
    OpenThree,
    /// Six or more for black in renju.
    Overline,
    /// One stone short of a win, but one enemy stone stops it.
    SimpleFour,
    /// One stone short of a win, whatever single stone the enemy adds.
    StraightFour,
    /// Two fours on one line for black in renju, as in `X.XXX.X`.
    DoubleFour,
    Five,
}

impl Pattern {
    pub const COUNT: usize = Pattern::Five as usize + 1;

    /// The pattern that is one stone short of this one. A line that can only become a foul is dead.
    pub(super) fn predecessor(self) -> Pattern {
        match self {
            Pattern::StraightFour => Pattern::OpenThree,
            Pattern::SimpleFour => Pattern::ClosedThree,
            Pattern::OpenThree => Pattern::OpenTwo,
            Pattern::ClosedThree => Pattern::ClosedTwo,
            Pattern::OpenTwo => Pattern::OpenOne,
            Pattern::ClosedTwo => Pattern::ClosedOne,
            _ => Pattern::Dead,
        }
    }
}

/// How forcing a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Force {
    None,
    /// It threatens to win next move.
    Four,
    /// It threatens to win next move, and no single stone stops that.
    WinningFour,
    Five,
}

/// The four patterns of a point for one colour, counted: four bits for each kind of pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatternCounts(u64);

impl PatternCounts {
    #[inline]
    pub(super) fn of(patterns: [Pattern; 4]) -> PatternCounts {
        PatternCounts(patterns.iter().map(|&pattern| 1 << (4 * pattern as u32)).sum())
    }

    #[inline]
    pub fn count(self, pattern: Pattern) -> u32 {
        (self.0 >> (4 * pattern as u32)) as u32 & 15
    }

    /// How many lines have this pattern or a later one.
    #[inline]
    pub fn at_least(self, pattern: Pattern) -> u32 {
        ((self.0 >> (4 * pattern as u32)).wrapping_mul(0x1111_1111_1111_1111) >> 60) as u32
    }

    /// Whether black may not play here in renju, whatever stands elsewhere.
    #[inline]
    pub fn is_plain_foul(self) -> bool {
        let one_line = self.count(Pattern::Overline) + self.count(Pattern::DoubleFour) > 0;
        self.count(Pattern::Five) == 0 && (one_line || self.at_least(Pattern::SimpleFour) > 1)
    }

    /// Whether this is a foul for black in renju provided that its threes are real.
    #[inline]
    pub fn looks_like_double_three(self) -> bool {
        self.count(Pattern::Five) == 0 && self.count(Pattern::OpenThree) > 1
    }
}
