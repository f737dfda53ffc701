//! The network in integers: from the [accumulator](super::accumulator) through a head to the value and the policy.

use std::array::from_fn;
use std::sync::Arc;

use super::Network;
use super::accumulator::Accumulator;
use super::head::{HIDDEN_UNIT, Head, Output, POOL_UNIT, WEIGHT_UNIT};
use super::layout::{CHANNELS, ROW};
use super::row_tables::RowTables;
use crate::eval::features::situation;
use crate::eval::{Evaluation, LOGIT, Score, ScoredMove, Spread};
use crate::game::Point;
use crate::simd::{BATCH, HALF, Half, Isa, Lanes, PANEL, QUARTER, dispatch};
use crate::threats::{MAX_PLY, PointSet, Position};

const PLIES: usize = MAX_PLY + 1;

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
    tables: Arc<RowTables>,
    trunk: Box<Trunk>,
    /// The second hidden layer, by panel.
    deeper: Vec<[i16; PANEL]>,
}

/// What the value and the policy share, for each ply of the current line.
struct Trunk {
    accumulator: Accumulator,
    /// The pools as the first layer takes them, by panel.
    inputs: Vec<[i16; PANEL]>,
    /// The first hidden layer: by ply, then by panel.
    hidden: Vec<[i16; PANEL]>,
    panels: usize,
    /// The positions that it was last computed for.
    hidden_keys: [u64; PLIES],
}

impl Inference {
    pub fn new(network: Arc<Network>, isa: Isa, position: &Position) -> Inference {
        let (tables, first) = (network.tables(position.rule()), &network.layout.first);
        let trunk = Box::new(Trunk {
            accumulator: Accumulator::new(tables.blocks.len()),
            inputs: vec![[0; PANEL]; first.inputs / PANEL],
            hidden: vec![[0; PANEL]; PLIES * first.outputs / PANEL],
            panels: first.outputs / PANEL,
            hidden_keys: [0; PLIES],
        });
        let deeper = vec![[0; PANEL]; network.layout.second.outputs / PANEL];
        Inference { network, isa, tables, trunk, deeper }
    }

    pub fn reset(&mut self, position: &Position) {
        self.tables = self.network.tables(position.rule());
        let accumulator = &mut self.trunk.accumulator;
        specialise!(self, |lanes, PRODUCTS| accumulator.reset::<PRODUCTS>(lanes, &self.tables, position));
    }

    pub fn evaluate(&mut self, position: &Position) -> Evaluation {
        specialise!(self, |lanes, PRODUCTS| {
            let head = self.network.head(position);
            let (_, hidden) = self.trunk.catch_up::<PRODUCTS>(lanes, &self.tables, head, position);
            for (panel, units) in self.deeper.iter_mut().enumerate() {
                *units = rectify(head.second.panel(lanes, hidden, 0, panel), WEIGHT_UNIT);
            }
            let spread = match &head.spread {
                Some([up, down]) => Spread::new(read(up, &self.deeper), read(down, &self.deeper)),
                None => Spread::USUAL,
            };
            Evaluation { value: Score::estimate(read(&head.value, &self.deeper)), spread }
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
            let (head, mover, tables) = (self.network.head(position), position.turn().index(), &*self.tables);
            let (accumulator, hidden) = self.trunk.catch_up::<PRODUCTS>(lanes, tables, head, position);
            let [last, earlier] = position.recent();
            let [last, earlier] = [head.locality(0, last), head.locality(1, earlier)];
            let count = points.len();
            moves.resize(count.next_multiple_of(BATCH), ScoredMove::WORST);
            for (rated, point) in moves.iter_mut().zip(points) {
                let locality = i32::from(last[point.index()]) + i32::from(earlier[point.index()]);
                *rated = ScoredMove::new(point, locality + bonus(point));
            }
            let batches = moves.as_chunks_mut::<BATCH>().0;
            for block in 0..tables.blocks.len() {
                let views = [
                    head.policy.panel(lanes, hidden, 0, 2 * block + mover),
                    head.policy.panel(lanes, hidden, 0, 2 * block + 1 - mover),
                ];
                let (weights, shift) = narrow::<CHANNELS>(views.as_flattened());
                let activation = accumulator.activations(block);
                for batch in &mut *batches {
                    let logits = lanes.dots(from_fn(|at| &activation(batch[at].index()).0), &weights);
                    add_logits(batch, logits, shift);
                }
            }
            if let (Some(lines), Some(line_tables)) = (accumulator.lines(), &tables.lines) {
                let (weights, shift) =
                    narrow::<HALF>(&head.policy.panel(lanes, hidden, 0, 2 * tables.blocks.len()));
                let views = weights.as_chunks::<QUARTER>().0;
                let weights = [views[mover], views[1 - mover]];
                let weights = &weights.as_flattened().as_chunks::<HALF>().0[0];
                let (activation, links) = (accumulator.activations(0), line_tables.links.lookup());
                let mut received = [Half::default(); BATCH];
                for batch in batches {
                    for (received, rated) in received.iter_mut().zip(&*batch) {
                        let index = rated.index();
                        let links = links(position.star_at(index).dense(tables.rays));
                        *received = lines.receive(lanes, index, activation(index), links);
                    }
                    add_logits(batch, lanes.dots(from_fn(|at| &received[at].0), weights), shift);
                }
            }
            moves.truncate(count);
        })
    }
}

impl Trunk {
    /// The accumulator and the first hidden layer, for the position as it is now.
    #[inline(always)]
    fn catch_up<const PRODUCTS: bool>(
        &mut self,
        lanes: impl Lanes,
        tables: &RowTables,
        head: &Head,
        position: &Position,
    ) -> (&Accumulator, &[[i16; PANEL]]) {
        let (ply, mover) = (position.ply(), position.turn().index());
        let hidden = &mut self.hidden[ply * self.panels..][..self.panels];
        let (pools, line_pool) = self.accumulator.catch_up::<PRODUCTS>(lanes, tables, position);
        if self.hidden_keys[ply] != position.key() {
            let views = pools.as_flattened().as_chunks::<PANEL>().0;
            for (view, inputs) in self.inputs[..views.len()].iter_mut().enumerate() {
                // No activation is negative, so a pool that looks it has outgrown its type.
                *inputs = views[view ^ mover].map(|sum| (sum as u16).min(i16::MAX as u16) as i16);
            }
            if let Some(pool) = line_pool {
                let inputs = self.inputs[views.len()].as_chunks_mut::<QUARTER>().0;
                (inputs[mover], inputs[1 - mover]) =
                    (from_fn(|at| pool[at]), from_fn(|at| pool[QUARTER + at]));
            }
            for (panel, units) in hidden.iter_mut().enumerate() {
                let sums = head.first.panel(lanes, &self.inputs, situation(position), panel);
                *units = rectify(sums, POOL_UNIT * WEIGHT_UNIT / HIDDEN_UNIT);
                if PRODUCTS {
                    gate(units);
                }
            }
            self.hidden_keys[ply] = position.key();
        }
        (&self.accumulator, hidden)
    }
}

/// An output, in the units of a score.
#[inline(always)]
fn read(output: &Output, units: &[[i16; PANEL]]) -> i32 {
    let mut sum = output.bias;
    for (units, weights) in units.iter().zip(&output.weights) {
        for (&unit, &weight) in units.iter().zip(weights) {
            sum = sum.wrapping_add(i32::from(unit) * i32::from(weight));
        }
    }
    sum / WEIGHT_UNIT * Score::PER_LOGIT / HIDDEN_UNIT
}

#[inline(always)]
fn add_logits(batch: &mut [ScoredMove; BATCH], logits: [i32; BATCH], shift: u32) {
    for (rated, logit) in batch.iter_mut().zip(logits) {
        *rated = rated.plus(logit >> shift);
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
fn narrow<const N: usize>(sums: &[i32]) -> ([i8; N], u32) {
    const FULL_SHIFT: u32 = (HIDDEN_UNIT * WEIGHT_UNIT / LOGIT * ROW.unit).ilog2();
    let mut bits = 1 << 7;
    for sum in sums {
        bits |= sum.unsigned_abs();
    }
    // The upper limit keeps even absurd weights from overflowing a move's score.
    let dropped = (bits.ilog2() - 6).min(FULL_SHIFT - 1);
    let mut weights = [0; N];
    for (weight, sum) in weights.iter_mut().zip(sums) {
        *weight = (sum.wrapping_add(1 << (dropped - 1)) >> dropped).clamp(-127, 127) as i8;
    }
    (weights, FULL_SHIFT - dropped)
}
