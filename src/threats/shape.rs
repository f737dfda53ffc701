//! What a stone would make along one line, derived from nothing but the rule's definition of a win.

use std::sync::OnceLock;

use super::{Line, Rays, Star};
use crate::game::{Cell, Color, Direction, Rule};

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
    fn predecessor(self) -> Shape {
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

const OVERLINE_WEIGHT: u16 = 9;
const FIVE_WEIGHT: u16 = 48;

/// Numbers chosen so that the sum over a point's four lines tells its [`Force`], and fits in a byte.
fn weight(shape: Shape, has_fouls: bool) -> u16 {
    match (shape, has_fouls) {
        (Shape::Five, _) => FIVE_WEIGHT,
        (Shape::Overline, _) => OVERLINE_WEIGHT,
        (Shape::SimpleFour, false) | (Shape::StraightFour, true) => 1,
        (Shape::SimpleFour | Shape::StraightFour | Shape::DoubleFour, _) => 2,
        _ => 0,
    }
}

/// Two fours win as a straight one does. Where they would be a foul, only a lone straight four wins.
fn force_of(sum: u16, has_fouls: bool) -> Force {
    match (sum, has_fouls) {
        (FIVE_WEIGHT.., _) => Force::Five,
        _ if sum.is_multiple_of(OVERLINE_WEIGHT) => Force::None,
        (2.., false) | (1, true) => Force::WinningFour,
        _ => Force::Four,
    }
}

/// The four shapes of a point for one colour, counted: four bits for each kind of shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threats(u64);

impl Threats {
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

/// The shape of every line for both colours under one rule.
pub struct Shapes {
    rule: Rule,
    rays: &'static Rays,
    shapes: Box<[[Shape; 2]; 1 << 16]>,
    /// Each line's [`weight`]: black's in the low byte, white's in the high one.
    weights: Box<[u16; 1 << 16]>,
    /// By colour and sum of four weights.
    forces: [[Force; 256]; 2],
}

impl Shapes {
    pub fn of(rule: Rule) -> &'static Shapes {
        static TABLES: [OnceLock<Shapes>; Rule::ALL.len()] = [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| Shapes::new(rule))
    }

    fn new(rule: Rule) -> Shapes {
        let rays = Rays::of(rule);
        let mut shapes = vec![[Shape::Dead; 2]; 1 << 16];
        let mut weights = vec![0; 1 << 16];
        for color in Color::BOTH {
            let mut classifier = Classifier::new(rule, color);
            for line in rays.lines() {
                let shape = classifier.shape(line);
                shapes[line.index()][color.index()] = shape;
                weights[line.index()] |= weight(shape, rule.has_fouls(color)) << (8 * color.index());
            }
        }
        let (Ok(shapes), Ok(weights)) = (shapes.try_into(), weights.try_into()) else { unreachable!() };
        let forces =
            Color::BOTH.map(|color| std::array::from_fn(|sum| force_of(sum as u16, rule.has_fouls(color))));
        Shapes { rule, rays, shapes, weights, forces }
    }

    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    #[inline]
    pub fn rays(&self) -> &'static Rays {
        self.rays
    }

    #[inline]
    pub fn shape(&self, line: Line, color: Color) -> Shape {
        self.shapes[line.index()][color.index()]
    }

    #[inline]
    pub fn threats(&self, star: Star, color: Color) -> Threats {
        Threats(Direction::ALL.iter().map(|&way| 1 << (4 * self.shape(star.line(way), color) as u32)).sum())
    }

    #[inline]
    pub(super) fn forces(&self, star: Star) -> [Force; 2] {
        let sums =
            Direction::ALL.iter().map(|&way| self.weights[star.line(way).index()]).sum::<u16>().to_le_bytes();
        [0, 1].map(|color| self.forces[color][usize::from(sums[color])])
    }

    #[inline]
    pub(super) fn differ_in_force(&self, one: Line, other: Line) -> bool {
        self.weights[one.index()] != self.weights[other.index()]
    }
}

/// Works out the shapes of one colour, whose stone is imagined in the centre of each line.
struct Classifier {
    rule: Rule,
    color: Color,
    rays: &'static Rays,
    views: Vec<View>,
    /// For each ray, the first one with the same view.
    twins: Vec<u8>,
    known: Vec<Option<Shape>>,
}

/// A ray as one colour sees it.
#[derive(Clone, Copy, PartialEq)]
struct View {
    /// Its stones that touch the centre.
    run: usize,
    run_meets_enemy: bool,
    /// Bit masks of the places, short of the first obstacle, that are empty and that hold its stones.
    gaps: u8,
    stones: u8,
    meets_enemy: bool,
}

impl Classifier {
    fn new(rule: Rule, color: Color) -> Classifier {
        let rays = Rays::of(rule);
        let (own, enemy) = (Cell::Stone(color), Cell::Stone(!color));
        let view = |ray: usize| {
            let cells = rays.cells(ray as u8);
            let run = cells.iter().take_while(|&&cell| cell == own).count();
            let room = cells.iter().take_while(|&&cell| cell == own || cell == Cell::Empty).count();
            let mask =
                |wanted| (0..room).filter(|&place| cells[place] == wanted).map(|place| 1 << place).sum();
            let is_enemy = |place| rule.is_caro() && cells.get(place) == Some(&enemy);
            let (gaps, stones) = (mask(Cell::Empty), mask(own));
            View { run, run_meets_enemy: is_enemy(run), gaps, stones, meets_enemy: is_enemy(room) }
        };
        let views: Vec<View> = (0..rays.count()).map(view).collect();
        let twins =
            views.iter().map(|view| views.iter().take_while(|&other| other != view).count() as u8).collect();
        Classifier { rule, color, rays, views, twins, known: vec![None; 1 << 16] }
    }

    fn view(&self, line: Line, side: usize) -> View {
        self.views[usize::from(line.0[side])]
    }

    fn run_length(&self, line: Line) -> usize {
        self.view(line, 0).run + 1 + self.view(line, 1).run
    }

    fn wins(&self, line: Line) -> bool {
        let enclosed = self.view(line, 0).run_meets_enemy && self.view(line, 1).run_meets_enemy;
        self.rule.run_wins(self.color, self.run_length(line), enclosed)
    }

    /// The line after each way of adding one stone of `color`.
    fn successors(&self, line: Line, color: Color) -> impl Iterator<Item = Line> + use<> {
        let (rays, gaps) = (self.rays, [self.view(line, 0).gaps, self.view(line, 1).gaps]);
        let places = (0..2).flat_map(move |side| (0..rays.reach()).map(move |place| (side, place)));
        places
            .filter(move |&(side, place)| gaps[side] >> place & 1 == 1)
            .map(move |(side, place)| rays.with_stone(line, side, place, color))
    }

    fn completions(&self, line: Line) -> usize {
        self.successors(line, self.color).filter(|&next| self.wins(next)).count()
    }

    fn shape(&mut self, line: Line) -> Shape {
        if let Some(shape) = self.known[line.index()] {
            return shape;
        }
        // Most lines differ from an earlier one only in ways that this colour cannot see.
        let plain = Line(line.0.map(|ray| self.twins[usize::from(ray)]));
        let shape = if plain == line { self.classify(line) } else { self.shape(plain) };
        self.known[line.index()] = Some(shape);
        shape
    }

    fn classify(&mut self, line: Line) -> Shape {
        let has_fouls = self.rule.has_fouls(self.color);
        if self.wins(line) {
            return Shape::Five;
        }
        if self.run_length(line) >= 5 {
            return if has_fouls { Shape::Overline } else { Shape::Dead };
        }
        match self.completions(line) {
            0 => {
                let successors = self.successors(line, self.color);
                successors.map(|next| self.shape(next).predecessor()).max().unwrap_or(Shape::Dead)
            }
            2 if has_fouls && self.run_length(line) != 4 => Shape::DoubleFour,
            // Counting completions would not do: in caro one stone can spoil two.
            _ if self.successors(line, !self.color).all(|next| self.completions(next) > 0) => {
                Shape::StraightFour
            }
            _ => Shape::SimpleFour,
        }
    }
}
