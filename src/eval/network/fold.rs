//! From the stored parameters to the tables that inference reads under one rule.

use std::array::from_fn;
use std::ops::Range;

use super::Architecture;
use super::dense::Dense;
use super::factors::{BLOCK_LENGTH, Factors, VIEW};
use super::layout::{self, CHANNELS, Layer, Layout, ROW_LIMIT, ROW_UNIT};
use crate::eval::features::{self, OFFSETS};
use crate::eval::{LOGIT, UNIT};
use crate::game::{Color, Point, Rule};
use crate::simd::{Isa, PANEL, Row, dispatch};
use crate::threats::Rays;

/// A weight of this size is 1.0.
pub const WEIGHT_UNIT: i32 = 1024;
pub const POOL_UNIT: i32 = ROW_UNIT * layout::POOL_DIVISOR;
pub const HIDDEN_UNIT: i32 = 256;
/// The differences of point indices, the least first.
const STEPS: usize = 2 * Point::INDICES;

pub struct Folded {
    pub rays: usize,
    /// Each block's rows by slant, then by dense line index.
    pub blocks: Vec<[Vec<Row>; 2]>,
    /// By mover.
    pub heads: [Head; 2],
}

/// A head for one mover, with its channels in the pool's order.
pub struct Head {
    pub first: Dense,
    pub second: Dense,
    pub value: Vec<[i16; PANEL]>,
    pub value_bias: i32,
    pub policy: Dense,
    /// By the age of a move, then by the step from it.
    locality: [[i16; STEPS]; 2],
}

impl Folded {
    pub fn new(architecture: Architecture, parameters: &[i16], rule: Rule) -> Folded {
        let (rays, factors, layout) = (Rays::of(rule), Factors::new(rule), Layout::of(architecture));
        let block =
            |tables| [0, 1].map(|slant| dispatch!(Isa::best(), |_| fold_rows(tables, &factors, rays, slant)));
        Folded {
            rays: rays.count(),
            blocks: parameters.chunks(BLOCK_LENGTH).take(layout.blocks).map(block).collect(),
            heads: Color::BOTH.map(|mover| Head::new(&layout, parameters, rule, mover)),
        }
    }
}

#[inline(always)]
fn fold_rows(parameters: &[i16], factors: &Factors, rays: &Rays, slant: usize) -> Vec<Row> {
    const STEP: i16 = (UNIT / ROW_UNIT) as i16;
    let mut rows: Vec<Row> = Vec::with_capacity(rays.count() * rays.count());
    for line in rays.lines() {
        let mirror = line.reversed().dense(rays.count());
        if let Some(&row) = rows.get(mirror) {
            rows.push(row);
            continue;
        }
        let mut row = Row([0; CHANNELS]);
        for (viewer, view) in Color::BOTH.into_iter().zip(row.0.as_chunks_mut::<VIEW>().0) {
            let Some(starts) = factors.of(line, slant, viewer) else { continue };
            let mut sums = [STEP / 2; VIEW];
            for start in starts {
                for (sum, &parameter) in sums.iter_mut().zip(&parameters[start..start + VIEW]) {
                    *sum = sum.saturating_add(parameter);
                }
            }
            for (value, sum) in view.iter_mut().zip(sums) {
                *value = (sum >> STEP.ilog2()).clamp(-ROW_LIMIT as i16, ROW_LIMIT as i16) as i8;
            }
        }
        rows.push(row);
    }
    rows
}

impl Head {
    fn new(layout: &Layout, parameters: &[i16], rule: Rule, mover: Color) -> Head {
        let [shared, own] = layout.heads(rule, mover).map(|places| &parameters[places]);
        let get = |part: &Range<usize>, at: usize, unit: i32| {
            let sum = i64::from(shared[part.start + at]) + i64::from(own[part.start + at]);
            (sum * i64::from(unit) + i64::from(UNIT / 2)).div_euclid(UNIT.into()) as i32
        };
        let dense = |layer: &Layer, input_unit: i32, [input, output]: [&dyn Fn(usize) -> usize; 2]| {
            let weight =
                |from, to| get(&layer.weights, input(from) * layer.outputs + output(to), WEIGHT_UNIT);
            let bias =
                |case, to| get(&layer.biases, case * layer.outputs + output(to), input_unit * WEIGHT_UNIT);
            Dense::new(layer, |from, to| weight(from, to) as i16, bias)
        };
        // The swap of the two views is its own inverse.
        let (swapped, same) = (&|channel| layout::channel(channel, mover), &|unit| unit);
        let value = |panel| from_fn(|at| get(&layout.value.weights, panel * PANEL + at, WEIGHT_UNIT) as i16);
        Head {
            first: dense(&layout.first, POOL_UNIT, [swapped, same]),
            second: dense(&layout.second, HIDDEN_UNIT, [same, same]),
            value: (0..layout.value.inputs / PANEL).map(value).collect(),
            value_bias: get(&layout.value.biases, 0, HIDDEN_UNIT * WEIGHT_UNIT),
            policy: dense(&layout.policy, HIDDEN_UNIT, [same, swapped]),
            locality: from_fn(|age| {
                from_fn(|step| get(&layout.locality, age * OFFSETS + offset_of(step), LOGIT) as i16)
            }),
        }
    }

    /// By point: the move score for its offset from the move of this `age`. A move that is not known counts as
    /// standing just past the last index, which is far from every point.
    #[inline(always)]
    pub fn locality(&self, age: usize, stone: Option<Point>) -> &[i16] {
        let start = stone.map_or(0, |stone| Point::INDICES - stone.index());
        &self.locality[age][start..][..Point::INDICES]
    }
}

/// The offset class of one of the [`STEPS`]. A step long enough to be misread wraps to another long step.
fn offset_of(step: usize) -> usize {
    let (half_row, centre) = (Point::STRIDE / 2, STEPS / 2);
    let shifted = step + half_row;
    features::offset(
        (shifted % Point::STRIDE).abs_diff(half_row),
        (shifted / Point::STRIDE).abs_diff(centre / Point::STRIDE),
    )
}
