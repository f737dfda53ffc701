//! The tables in which shapes and forces are looked up, built once for each rule.

use std::sync::OnceLock;

use super::classify::Classifier;
use super::ray::{RayPair, Rays, Star};
use super::shape::{Force, Shape, Threats};
use crate::game::{Color, Direction, Rule};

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
    pub fn shape(&self, line: RayPair, color: Color) -> Shape {
        self.shapes[line.index()][color.index()]
    }

    #[inline]
    pub fn threats(&self, star: Star, color: Color) -> Threats {
        Threats::of(Direction::ALL.map(|way| self.shape(star.line(way), color)))
    }

    #[inline]
    pub(super) fn forces(&self, star: Star) -> [Force; 2] {
        let sums =
            Direction::ALL.iter().map(|&way| self.weights[star.line(way).index()]).sum::<u16>().to_le_bytes();
        [0, 1].map(|color| self.forces[color][usize::from(sums[color])])
    }
}
