//! The tables in which patterns and forces are looked up, built once for each rule.

use std::sync::OnceLock;

use super::classifier::Classifier;
use super::pattern::{Force, Pattern};
use super::ray::{RayPair, Rays, Star};
use crate::game::{Color, Direction, Rule};

const OVERLINE_WEIGHT: u16 = 9;
const FIVE_WEIGHT: u16 = 48;

/// Numbers chosen so that the sum over a point's four lines tells its [`Force`], and fits in a byte.
fn weight(pattern: Pattern, has_fouls: bool) -> u16 {
    match (pattern, has_fouls) {
        (Pattern::Five, _) => FIVE_WEIGHT,
        (Pattern::Overline, _) => OVERLINE_WEIGHT,
        (Pattern::SimpleFour, false) | (Pattern::StraightFour, true) => 1,
        (Pattern::SimpleFour | Pattern::StraightFour | Pattern::DoubleFour, _) => 2,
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

/// The pattern of every line for both colours under one rule.
pub struct PatternTable {
    rule: Rule,
    pub(super) rays: &'static Rays,
    patterns: Box<[[Pattern; 2]; 1 << 16]>,
    /// Each line's [`weight`]: black's in the low byte, white's in the high one.
    weights: Box<[u16; 1 << 16]>,
    /// By colour and sum of four weights.
    forces: [[Force; 256]; 2],
}

impl PatternTable {
    pub fn of(rule: Rule) -> &'static PatternTable {
        static TABLES: [OnceLock<PatternTable>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| PatternTable::new(rule))
    }

    fn new(rule: Rule) -> PatternTable {
        let rays = Rays::of(rule);
        let mut patterns = vec![[Pattern::Dead; 2]; 1 << 16];
        let mut weights = vec![0; 1 << 16];
        for color in Color::BOTH {
            let mut classifier = Classifier::new(rule, color);
            for line in rays.lines() {
                let pattern = classifier.pattern(line);
                patterns[line.index()][color.index()] = pattern;
                weights[line.index()] |= weight(pattern, rule.has_fouls(color)) << (8 * color.index());
            }
        }
        let (Ok(patterns), Ok(weights)) = (patterns.try_into(), weights.try_into()) else { unreachable!() };
        let forces =
            Color::BOTH.map(|color| std::array::from_fn(|sum| force_of(sum as u16, rule.has_fouls(color))));
        PatternTable { rule, rays, patterns, weights, forces }
    }

    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    #[inline]
    pub fn pattern(&self, line: RayPair, color: Color) -> Pattern {
        self.patterns[line.index()][color.index()]
    }

    #[inline]
    pub(super) fn forces(&self, star: Star) -> [Force; 2] {
        let sums =
            Direction::ALL.iter().map(|&way| self.weights[star.line(way).index()]).sum::<u16>().to_le_bytes();
        [0, 1].map(|color| self.forces[color][usize::from(sums[color])])
    }
}
