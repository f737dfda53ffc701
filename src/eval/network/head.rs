//! From the stored parameters to the layers that inference runs for one expert.

use std::array::from_fn;
use std::ops::Range;

use super::dense::Dense;
use super::expert::Expert;
use super::layout::{self, Layer, Layout, ROW};
use crate::eval::features::{self, OFFSETS};
use crate::eval::{LOGIT, UNIT};
use crate::game::Point;
use crate::simd::PANEL;

/// A weight of this size is 1.0.
pub const WEIGHT_UNIT: i32 = 1024;
pub const POOL_UNIT: i32 = ROW.unit * layout::POOL_DIVISOR;
pub const HIDDEN_UNIT: i32 = 256;
/// The differences of point indices, the least first.
const STEPS: usize = 2 * Point::INDICES;

/// A layer with one output.
pub struct Output {
    pub weights: Vec<[i16; PANEL]>,
    pub bias: i32,
}

/// It serves either colour, so in each block of channels it has the mover's view first.
pub struct Head {
    pub first: Dense,
    pub second: Dense,
    pub value: Output,
    pub spread: Option<[Output; 2]>,
    pub policy: Dense,
    /// By the age of a move, then by the step from it.
    locality: [[i16; STEPS]; 2],
}

impl Head {
    pub fn new(layout: &Layout, parameters: &[i16], expert: Expert) -> Head {
        let mut sums = vec![0; layout.shared_head.len()];
        for part in layout.parts(expert) {
            sums.iter_mut().zip(&parameters[part]).for_each(|(sum, &parameter)| *sum += i64::from(parameter));
        }
        let get = |part: &Range<usize>, at: usize, unit: i32| {
            (sums[part.start + at] * i64::from(unit) + i64::from(UNIT / 2)).div_euclid(UNIT.into()) as i32
        };
        let dense = |layer: &Layer, input_unit: i32| {
            let weight = |from, to| get(&layer.weights, from * layer.outputs + to, WEIGHT_UNIT) as i16;
            let bias = |case, to| get(&layer.biases, case * layer.outputs + to, input_unit * WEIGHT_UNIT);
            Dense::new(layer, weight, bias)
        };
        let output = |layer: &Layer| {
            let weights = |panel| from_fn(|at| get(&layer.weights, panel * PANEL + at, WEIGHT_UNIT) as i16);
            let bias = get(&layer.biases, 0, HIDDEN_UNIT * WEIGHT_UNIT);
            Output { weights: (0..layer.inputs / PANEL).map(weights).collect(), bias }
        };
        Head {
            first: dense(&layout.first, POOL_UNIT),
            second: dense(&layout.second, HIDDEN_UNIT),
            value: output(&layout.value),
            spread: layout.spread.as_ref().map(|layers| layers.each_ref().map(output)),
            policy: dense(&layout.policy, HIDDEN_UNIT),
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
