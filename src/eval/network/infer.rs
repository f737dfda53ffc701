//! The network in integers, kept up to date lazily.
//!
//! A point's activation is a function of its star alone, so nothing is stored per point and nothing is
//! undone. Each height keeps only the pool, which is the parent's pool plus what the move changed.

use std::sync::Arc;

use super::Network;
use super::fold::{Folded, HIDDEN_UNIT, POOL_UNIT, STEPS, WEIGHT_UNIT};
use super::layout::{self, CHANNELS, HIDDEN, ROW_UNIT};
use crate::eval::features::situation;
use crate::eval::{LOGIT, Rated, Score};
use crate::game::{Direction, Point};
use crate::simd::{Isa, Lanes, Row, dispatch};
use crate::threats::{MAX_HEIGHT, PointSet, Position, Star};

#[derive(Clone, Copy)]
struct Level {
    pool: [i16; CHANNELS],
    hidden: [i16; HIDDEN],
    /// The positions that `pool` and `hidden` were last computed for.
    pool_key: u64,
    hidden_key: u64,
}

pub struct Inference {
    network: Arc<Network>,
    isa: Isa,
    folded: Arc<Folded>,
    levels: Vec<Level>,
}

impl Inference {
    pub fn new(network: Arc<Network>, isa: Isa, position: &Position) -> Inference {
        let level = Level { pool: [0; CHANNELS], hidden: [0; HIDDEN], pool_key: 0, hidden_key: 0 };
        Inference {
            folded: network.folded(position.rule()),
            network,
            isa,
            levels: vec![level; MAX_HEIGHT + 1],
        }
    }

    pub fn reset(&mut self, position: &Position) {
        self.folded = self.network.folded(position.rule());
        let mut pool = [0; CHANNELS];
        dispatch!(self.isa, |lanes| for point in position.empty_points() {
            lanes.add_difference(
                &mut pool,
                &Rows::of(&self.folded).pooled(lanes, position.star(point)),
                &Row([0; CHANNELS]),
            );
        });
        (self.levels[0].pool, self.levels[0].pool_key) = (pool, position.key());
    }

    pub fn value(&mut self, position: &Position) -> Score {
        dispatch!(self.isa, |lanes| {
            let hidden = self.hidden(lanes, position);
            let head = &self.folded.heads[position.turn().index()];
            let mut sums = head.second_bias;
            lanes.multiply(&hidden, &head.second, &mut sums);
            let mut value = head.value_bias;
            for (hidden, weight) in rectify(sums, WEIGHT_UNIT).into_iter().zip(head.value) {
                value = value.wrapping_add(i32::from(hidden) * i32::from(weight));
            }
            Score::estimate(value / WEIGHT_UNIT * Score::PER_LOGIT / HIDDEN_UNIT)
        })
    }

    pub fn rate(
        &mut self,
        position: &Position,
        points: &PointSet,
        bonus: impl Fn(Point) -> i32,
        moves: &mut Vec<Rated>,
    ) {
        dispatch!(self.isa, |lanes| {
            let hidden = self.hidden(lanes, position);
            let (rows, head) = (Rows::of(&self.folded), &self.folded.heads[position.turn().index()]);
            let mut sums = head.policy_bias;
            lanes.multiply(&hidden, &head.policy, &mut sums);
            let (weights, shift) = narrow(sums);
            // A move that is not known counts as far from every point.
            let [last, earlier] = position.recent().map(|stone| stone.map_or(STEPS * 3 / 4, Point::index));
            for point in points {
                let activation = rows.activation(lanes, position.star(point));
                let logit = lanes.dot(&activation, &weights) >> shift;
                let step = |from: usize| point.index().wrapping_sub(from) % STEPS;
                let locality =
                    i32::from(head.locality[0][step(last)]) + i32::from(head.locality[1][step(earlier)]);
                moves.push(Rated::new(point, logit + locality + bonus(point)));
            }
        })
    }

    #[inline(always)]
    fn hidden(&mut self, lanes: impl Lanes, position: &Position) -> [i16; HIDDEN] {
        let height = position.height();
        if self.levels[height].hidden_key != position.key() {
            let mut inputs = self.pool(lanes, position);
            // The true sums are never negative, so one that looks it has outgrown the type.
            for input in &mut inputs {
                *input = (*input as u16).min(i16::MAX as u16) as i16;
            }
            let head = &self.folded.heads[position.turn().index()];
            let mut sums = head.first_biases[situation(position)];
            lanes.multiply(&inputs, &head.first, &mut sums);
            self.levels[height].hidden = rectify(sums, POOL_UNIT * WEIGHT_UNIT / HIDDEN_UNIT);
            self.levels[height].hidden_key = position.key();
        }
        self.levels[height].hidden
    }

    /// Rolls forward from the last height whose pool is still for the current line.
    #[inline(always)]
    fn pool(&mut self, lanes: impl Lanes, position: &Position) -> [i16; CHANNELS] {
        let mut known = position.height();
        while self.levels[known].pool_key != position.key_at(known) {
            known -= 1;
        }
        let (rows, mut pool) = (Rows::of(&self.folded), self.levels[known].pool);
        for height in known + 1..=position.height() {
            for change in position.changes_at(height) {
                lanes.add_difference(
                    &mut pool,
                    &rows.pooled(lanes, change.after),
                    &rows.pooled(lanes, change.before),
                );
            }
            (self.levels[height].pool, self.levels[height].pool_key) = (pool, position.key_at(height));
        }
        pool
    }
}

/// The row tables as plain values, which stay in registers through a loop.
#[derive(Clone, Copy)]
struct Rows<'a> {
    by_slant: [&'a [Row]; 2],
    rays: usize,
}

impl Rows<'_> {
    #[inline(always)]
    fn of(folded: &Folded) -> Rows<'_> {
        let [straight, diagonal] = &folded.rows;
        Rows { by_slant: [straight, &diagonal[..straight.len()]], rays: folded.rays }
    }

    #[inline(always)]
    fn activation(&self, lanes: impl Lanes, star: Star) -> Row {
        let row = |direction| &self.by_slant[layout::slant(direction)][star.line(direction).dense(self.rays)];
        lanes.activate([
            row(Direction::Row),
            row(Direction::Column),
            row(Direction::Falling),
            row(Direction::Rising),
        ])
    }

    /// Points that see no stone add nothing to the pool, which is how one network serves every board size.
    #[inline(always)]
    fn pooled(&self, lanes: impl Lanes, star: Star) -> Row {
        self.activation(lanes, std::hint::select_unpredictable(star.sees_stones(), star, Star::CLOSED))
    }
}

#[inline(always)]
fn rectify(sums: [i32; HIDDEN], divisor: i32) -> [i16; HIDDEN] {
    let mut values = [0; HIDDEN];
    for (value, sum) in values.iter_mut().zip(sums) {
        *value = (sum >> divisor.ilog2()).clamp(0, i16::MAX.into()) as i16;
    }
    values
}

/// Scales the policy weights to fill a byte. Also returns the right shift that makes a move score of a dot
/// product with them.
#[inline(always)]
fn narrow(sums: [i32; CHANNELS]) -> (Row, u32) {
    const FULL_SHIFT: u32 = (HIDDEN_UNIT * WEIGHT_UNIT / LOGIT * ROW_UNIT).ilog2();
    let mut bits = 1 << 7;
    for sum in sums {
        bits |= sum.unsigned_abs();
    }
    // The upper limit keeps even absurd weights from overflowing a move's score.
    let dropped = (bits.ilog2() - 6).min(FULL_SHIFT - 1);
    let mut weights = Row([0; CHANNELS]);
    for (weight, sum) in weights.0.iter_mut().zip(sums) {
        *weight = (sum.wrapping_add(1 << (dropped - 1)) >> dropped).clamp(-127, 127) as i8;
    }
    (weights, FULL_SHIFT - dropped)
}
