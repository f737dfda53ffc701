//! What a stone would make: along one line, on all four, and how forcing that is.

/// Each shape is named after the best that one more stone can turn it into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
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

impl Shape {
    pub const COUNT: usize = Shape::Five as usize + 1;

    /// The shape that is one stone short of this one. A foul is nothing to aim for.
    pub(super) fn predecessor(self) -> Shape {
        match self {
            Shape::StraightFour => Shape::OpenThree,
            Shape::SimpleFour => Shape::ClosedThree,
            Shape::OpenThree => Shape::OpenTwo,
            Shape::ClosedThree => Shape::ClosedTwo,
            Shape::OpenTwo => Shape::OpenOne,
            Shape::ClosedTwo => Shape::ClosedOne,
            _ => Shape::Dead,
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

/// The four shapes of a point for one colour, counted: four bits for each kind of shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threats(u64);

impl Threats {
    #[inline]
    pub(super) fn of(shapes: [Shape; 4]) -> Threats {
        Threats(shapes.iter().map(|&shape| 1 << (4 * shape as u32)).sum())
    }

    #[inline]
    pub fn count(self, shape: Shape) -> u32 {
        (self.0 >> (4 * shape as u32)) as u32 & 15
    }

    /// How many lines have this shape or a later one.
    #[inline]
    pub fn at_least(self, shape: Shape) -> u32 {
        ((self.0 >> (4 * shape as u32)).wrapping_mul(0x1111_1111_1111_1111) >> 60) as u32
    }

    /// Whether black may not play here in renju, whatever stands elsewhere.
    #[inline]
    pub fn is_plain_foul(self) -> bool {
        let one_line = self.count(Shape::Overline) + self.count(Shape::DoubleFour) > 0;
        self.count(Shape::Five) == 0 && (one_line || self.at_least(Shape::SimpleFour) > 1)
    }

    /// Whether this is a foul for black in renju provided that its threes are real.
    #[inline]
    pub fn looks_like_double_three(self) -> bool {
        self.count(Shape::Five) == 0 && self.count(Shape::OpenThree) > 1
    }
}
