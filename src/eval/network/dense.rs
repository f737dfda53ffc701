//! A dense layer of any size in integers, cut into the squares that the kernel multiplies.

use std::array::from_fn;

use super::layout::Layer;
use crate::simd::{Lanes, PANEL, Square, Tile};

pub struct Dense {
    /// By panel of outputs, then by panel of inputs.
    squares: Vec<Square>,
    /// By case, then by panel of outputs.
    biases: Vec<[i32; PANEL]>,
    panels: usize,
}

impl Dense {
    /// `weight` is asked for an input and an output, and `bias` for a case and an output.
    pub fn new(
        layer: &Layer,
        weight: impl Fn(usize, usize) -> i16,
        bias: impl Fn(usize, usize) -> i32,
    ) -> Dense {
        let starts = |units: usize| (0..units).step_by(PANEL);
        let square = |(from, to): (usize, usize)| {
            from_fn(|pair| Tile(from_fn(|at| weight(from + 2 * pair + at % 2, to + at / 2))))
        };
        let corners = starts(layer.outputs).flat_map(|to| starts(layer.inputs).map(move |from| (from, to)));
        let biases = |start: usize| from_fn(|at| bias(start / layer.outputs, start % layer.outputs + at));
        Dense {
            squares: corners.map(square).collect(),
            biases: starts(layer.biases.len()).map(biases).collect(),
            panels: layer.outputs / PANEL,
        }
    }

    /// One panel of the outputs.
    #[inline(always)]
    pub fn panel(
        &self,
        lanes: impl Lanes,
        inputs: &[[i16; PANEL]],
        case: usize,
        panel: usize,
    ) -> [i32; PANEL] {
        let mut sums = self.biases[case * self.panels + panel];
        for (square, inputs) in self.squares[panel * inputs.len()..].iter().zip(inputs) {
            lanes.multiply(inputs, square, &mut sums);
        }
        sums
    }
}
