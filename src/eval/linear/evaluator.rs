//! The linear scores in play, with the six terms of every four patterns summed beforehand.

use std::sync::Arc;

use super::layout::{self, BIASES, LOCALITY, POLICY, VALUE, VALUE_DIVISOR};
use crate::eval::features::{locality, situation};
use crate::eval::{LOGIT, Score, UNIT};
use crate::game::{Color, Point, Rule};
use crate::threats::{MAX_PLY, Pattern, PatternTable, PointSet, Position, Star};

/// What one colour's patterns at a point add, with black to move and with white.
#[derive(Clone, Copy)]
struct Worth {
    value: [i32; 2],
    policy: [i32; 2],
}

pub struct LinearEvaluator {
    parameters: Arc<[i16]>,
    rule: Rule,
    /// By colour, then by its four patterns as the digits of one number.
    worths: [Vec<Worth>; 2],
    /// At each ply, the key of a position and its value sums with either side to move.
    sums: Vec<(u64, [i32; 2])>,
}

impl LinearEvaluator {
    pub fn new(parameters: Arc<[i16]>, position: &Position) -> LinearEvaluator {
        let rule = position.rule();
        LinearEvaluator { worths: fold(&parameters, rule), parameters, rule, sums: Vec::new() }
    }

    pub fn reset(&mut self, position: &Position) {
        if self.rule != position.rule() {
            *self = LinearEvaluator::new(self.parameters.clone(), position);
        }
        let mut sums = [0; 2];
        for point in position.empty_points() {
            self.add(&mut sums, position.patterns(), position.star(point), 1);
        }
        self.sums = vec![(position.key(), sums); MAX_PLY + 1];
    }

    /// Rolls the sums forward from the last ply at which they are still for the current line.
    pub fn value(&mut self, position: &Position) -> Score {
        let known = (0..=position.ply()).rfind(|&ply| self.sums[ply].0 == position.key_at(ply)).unwrap_or(0);
        let (mut sums, mut counted) = (self.sums[known].1, PointSet::default());
        for (point, before) in (known + 1..=position.ply()).flat_map(|ply| position.changes_at(ply)) {
            if !counted.contains(point) {
                counted.insert(point);
                self.add(&mut sums, position.patterns(), position.star(point), 1);
                self.add(&mut sums, position.patterns(), before, -1);
            }
        }
        self.sums[position.ply()] = (position.key(), sums);
        let sum = sums[position.turn().index()] / VALUE_DIVISOR;
        let logit = sum + self.weight(position, BIASES.start + situation(position));
        Score::estimate(logit.saturating_mul(Score::PER_LOGIT) / UNIT)
    }

    pub fn logit(&self, position: &Position, point: Point) -> i32 {
        let worths = self.worths(position.patterns(), position.star(point));
        let patterns = worths.map(|worth| worth.policy[position.turn().index()]);
        let near = locality(position, point).map(|place| self.weight(position, LOCALITY.start + place));
        patterns.iter().chain(&near).sum::<i32>() * LOGIT / UNIT
    }

    /// Points that see no stone add nothing, so that the weights suit every board size.
    #[inline(always)]
    fn add(&self, sums: &mut [i32; 2], patterns: &PatternTable, star: Star, sign: i32) {
        if star.sees_stones() {
            for Worth { value, .. } in self.worths(patterns, star) {
                *sums = [sums[0] + sign * value[0], sums[1] + sign * value[1]];
            }
        }
    }

    #[inline(always)]
    fn worths(&self, patterns: &PatternTable, star: Star) -> [Worth; 2] {
        Color::BOTH.map(|color| {
            let digits = layout::made_by(color, patterns, star);
            self.worths[color.index()]
                [digits.iter().fold(0, |number, pattern| number * Pattern::COUNT + pattern)]
        })
    }

    fn weight(&self, position: &Position, place: usize) -> i32 {
        self.parameters[layout::of_variant(self.rule, position.turn())][place].into()
    }
}

fn fold(parameters: &[i16], rule: Rule) -> [Vec<Worth>; 2] {
    let worth = |color: Color, number: usize| {
        let digits = [3, 2, 1, 0].map(|power| number / Pattern::COUNT.pow(power) % Pattern::COUNT);
        let [value, policy] = [VALUE.start, POLICY.start].map(|table| {
            Color::BOTH.map(|mover| {
                let weights = &parameters[layout::of_variant(rule, mover)];
                layout::terms(digits, color == mover)
                    .iter()
                    .map(|term| i32::from(weights[table + term]))
                    .sum()
            })
        });
        Worth { value, policy }
    };
    Color::BOTH.map(|color| (0..Pattern::COUNT.pow(4)).map(|number| worth(color, number)).collect())
}
