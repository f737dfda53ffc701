//! The network in integers, kept up to date lazily.
//!
//! The first layer's input comes from the [pools](super::pools). Each height keeps its first hidden layer too,
//! which the value and the policy share.

use std::array::from_fn;
use std::sync::Arc;

use super::Network;
use super::fold::Folded;
use super::head::{HIDDEN_UNIT, Head, POOL_UNIT, WEIGHT_UNIT};
use super::layout::{CHANNELS, ROW_UNIT};
use super::pools::Pools;
use crate::eval::features::situation;
use crate::eval::{LOGIT, Score, ScoredMove};
use crate::game::Point;
use crate::simd::{BATCH, Isa, Lanes, PANEL, Row, dispatch};
use crate::threats::{MAX_PLY, PointSet, Position};

const HEIGHTS: usize = MAX_PLY + 1;

/// As `dispatch!`, and also makes a constant of whether the network has products.
macro_rules! specialise {
    ($self:ident, |$lanes:ident, $products:ident| $body:expr) => {
        if $self.network.architecture().products {
            const $products: bool = true;
            dispatch!($self.isa, |$lanes| $body)
        } else {
            const $products: bool = false;
            dispatch!($self.isa, |$lanes| $body)
        }
    };
}

pub struct Inference {
    network: Arc<Network>,
    isa: Isa,
    folded: Arc<Folded>,
    line: Box<Heights>,
}

/// What has been computed at each height of the current line.
struct Heights {
    pools: Pools,
    /// The first hidden layer: by height, then by panel.
    hidden: Vec<[i16; PANEL]>,
    panels: usize,
    /// The positions that it was last computed for.
    hidden_keys: [u64; HEIGHTS],
}

impl Inference {
    pub fn new(network: Arc<Network>, isa: Isa, position: &Position) -> Inference {
        let (folded, panels) = (network.folded(position.rule()), network.architecture().first / PANEL);
        let line = Box::new(Heights {
            pools: Pools::new(folded.blocks.len()),
            hidden: vec![[0; PANEL]; HEIGHTS * panels],
            panels,
            hidden_keys: [0; HEIGHTS],
        });
        Inference { network, isa, folded, line }
    }

    pub fn reset(&mut self, position: &Position) {
        self.folded = self.network.folded(position.rule());
        specialise!(self, |lanes, PRODUCTS| self.line.pools.reset::<PRODUCTS>(lanes, &self.folded, position));
    }

    pub fn value(&mut self, position: &Position) -> Score {
        specialise!(self, |lanes, PRODUCTS| {
            let head = self.network.head(position);
            let (_, hidden) = self.line.catch_up::<PRODUCTS>(lanes, &self.folded, head, position);
            let mut value = head.value_bias;
            for (panel, weights) in head.value.iter().enumerate() {
                let deeper = rectify(head.second.panel(lanes, hidden.iter(), 0, panel), WEIGHT_UNIT);
                for (unit, &weight) in deeper.into_iter().zip(weights) {
                    value = value.wrapping_add(i32::from(unit) * i32::from(weight));
                }
            }
            Score::estimate(value / WEIGHT_UNIT * Score::PER_LOGIT / HIDDEN_UNIT)
        })
    }

    pub fn rate(
        &mut self,
        position: &Position,
        points: &PointSet,
        bonus: impl Fn(Point) -> i32,
        moves: &mut Vec<ScoredMove>,
    ) {
        specialise!(self, |lanes, PRODUCTS| {
            let (head, mover) = (self.network.head(position), position.turn().index());
            let (pools, hidden) = self.line.catch_up::<PRODUCTS>(lanes, &self.folded, head, position);
            let [last, earlier] = position.recent();
            let [last, earlier] = [head.locality(0, last), head.locality(1, earlier)];
            let count = points.len();
            moves.resize(count.next_multiple_of(BATCH), ScoredMove::WORST);
            for (rated, point) in moves.iter_mut().zip(points) {
                let locality = i32::from(last[point.index()]) + i32::from(earlier[point.index()]);
                *rated = ScoredMove::new(point, locality + bonus(point));
            }
            for block in 0..self.folded.blocks.len() {
                let views = [
                    head.policy.panel(lanes, hidden.iter(), 0, 2 * block + mover),
                    head.policy.panel(lanes, hidden.iter(), 0, 2 * block + 1 - mover),
                ];
                let ((weights, shift), activation) = (narrow(views.as_flattened()), pools.activations(block));
                for batch in moves.as_chunks_mut::<BATCH>().0 {
                    let logits = lanes.dots(from_fn(|at| activation(batch[at].index())), &weights);
                    for (rated, logit) in batch.iter_mut().zip(logits) {
                        *rated = rated.plus(logit >> shift);
                    }
                }
            }
            moves.truncate(count);
        })
    }
}

impl Heights {
    /// The pools and the first hidden layer, for the position as it is now.
    #[inline(always)]
    fn catch_up<const PRODUCTS: bool>(
        &mut self,
        lanes: impl Lanes,
        folded: &Folded,
        head: &Head,
        position: &Position,
    ) -> (&Pools, &[[i16; PANEL]]) {
        let (height, mover) = (position.ply(), position.turn().index());
        let places = height * self.panels..(height + 1) * self.panels;
        let pool = self.pools.catch_up::<PRODUCTS>(lanes, folded, position);
        if self.hidden_keys[height] != position.key() {
            for (panel, units) in self.hidden[places.clone()].iter_mut().enumerate() {
                let views = pool.as_flattened().as_chunks().0;
                let movers_first = (0..views.len()).map(|view| &views[view ^ mover]);
                let sums = head.first.panel(lanes, movers_first, situation(position), panel);
                *units = rectify(sums, POOL_UNIT * WEIGHT_UNIT / HIDDEN_UNIT);
                if PRODUCTS {
                    gate(units);
                }
            }
            self.hidden_keys[height] = position.key();
        }
        (&self.pools, &self.hidden[places])
    }
}

#[inline(always)]
fn rectify(sums: [i32; PANEL], divisor: i32) -> [i16; PANEL] {
    let mut values = [0; PANEL];
    for (value, sum) in values.iter_mut().zip(sums) {
        *value = (sum >> divisor.ilog2()).clamp(0, i16::MAX.into()) as i16;
    }
    values
}

/// Multiplies every second unit by half the one before it, or by one if that is less.
#[inline(always)]
fn gate(units: &mut [i16; PANEL]) {
    const OPEN: i32 = 2 * HIDDEN_UNIT;
    for [gate, unit] in units.as_chunks_mut().0 {
        *unit = ((i32::from(*gate).min(OPEN) * i32::from(*unit) + OPEN / 2) >> OPEN.ilog2()) as i16;
    }
}

/// Scales the policy weights to fill a byte. Also returns the right shift that makes a move score of a dot
/// product with them.
#[inline(always)]
fn narrow(sums: &[i32]) -> (Row, u32) {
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
