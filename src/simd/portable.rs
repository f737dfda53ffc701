//! The arithmetic in plain Rust: the definition that the vector versions are tested against.

use std::array::from_fn;

use super::{BATCH, HALF, Half, Lanes, LineLayer, LineSums, PANEL, QUARTER, Row, Square, WIDTH};

#[derive(Clone, Copy)]
pub struct Portable;

#[inline(always)]
fn narrow(sum: i16) -> i16 {
    (sum >> LineLayer::SHIFT).clamp(0, i8::MAX.into())
}

impl Lanes for Portable {
    #[inline(always)]
    fn activate(self, [a, b, c, d]: [&Row; 4]) -> Row {
        let mut sum = Row([0; WIDTH]);
        for (at, sum) in sum.0.iter_mut().enumerate() {
            *sum = (a.0[at] + b.0[at]).saturating_add(c.0[at] + d.0[at]).max(0);
        }
        sum
    }

    #[inline(always)]
    fn gate(self, activation: &Row) -> Row {
        let mut gated = *activation;
        for [gate, value] in gated.0.as_chunks_mut().0 {
            *value = ((i16::from(*gate) * i16::from(*value) + 64) >> 7) as i8;
        }
        gated
    }

    #[inline(always)]
    fn add_differences<'a>(
        self,
        sums: &mut [i16; WIDTH],
        count: usize,
        mut pair: impl FnMut(usize) -> (Row, &'a Row),
    ) {
        for number in 0..count {
            let (after, before) = pair(number);
            for (at, sum) in sums.iter_mut().enumerate() {
                *sum = sum.wrapping_add((after.0[at] - before.0[at]).into());
            }
        }
    }

    #[inline(always)]
    fn halves(self, activation: &Row) -> [Half; 2] {
        let (quarters, mut halves) = (activation.0.as_chunks::<QUARTER>().0, [Half::default(); 2]);
        for (at, quarter) in quarters.iter().enumerate() {
            halves[at % 2].0.as_chunks_mut().0[at / 2] = *quarter;
        }
        halves
    }

    #[inline(always)]
    fn send(self, sums: &mut LineSums, [after, before]: [&Half; 2], weights: [&Half; 2]) {
        let mut changes = [0; HALF];
        for (at, change) in changes.iter_mut().enumerate() {
            *change = i16::from(after.0[at]) * i16::from(weights[0].0[at])
                - i16::from(before.0[at]) * i16::from(weights[1].0[at]);
        }
        for (sum, change) in sums.0.iter_mut().zip(swap_middle(changes)) {
            *sum = sum.wrapping_add(change);
        }
    }

    #[inline(always)]
    fn line_inputs(self, sums: &LineSums, layer: &LineLayer) -> Half {
        let mut inputs = sums.0;
        for (input, &bias) in inputs.iter_mut().zip(&layer.input_biases.0) {
            *input = narrow(input.saturating_add(bias));
        }
        Half(swap_middle(inputs).map(|input| input as i8))
    }

    /// It goes by eights in the order of memory, so that the compiler finds vectors in it.
    #[inline(always)]
    fn summarise(self, inputs: &Half, layer: &LineLayer) -> Half {
        let inputs = inputs.0.map(i16::from);
        // What each colour's inputs give to its own outputs, and then to the other's.
        let mut totals = [layer.biases.0, [0; HALF]];
        for (pair, weights) in layer.words.iter().enumerate() {
            for (eight, totals) in totals.as_flattened_mut().as_chunks_mut::<8>().0.iter_mut().enumerate() {
                let (from, [even, odd]) = (eight % 2 * QUARTER + 2 * pair, &weights[eight / 2]);
                let mut sums = *totals;
                for (at, sum) in sums.iter_mut().enumerate() {
                    *sum = sum.saturating_add(inputs[from] * even[at] + inputs[from + 1] * odd[at]);
                }
                *totals = sums;
            }
        }
        let ([own, other], mut summary) = ([swap_middle(totals[0]), swap_middle(totals[1])], Half::default());
        for (colour, outputs) in summary.0.as_chunks_mut::<QUARTER>().0.iter_mut().enumerate() {
            for (at, output) in outputs.iter_mut().enumerate() {
                *output =
                    narrow(own[colour * QUARTER + at].saturating_add(other[(1 - colour) * QUARTER + at]))
                        as i8;
            }
        }
        summary
    }

    #[inline(always)]
    fn receive(self, own: &Half, summaries: [&Half; 4], weights: [&Half; 4]) -> Half {
        Half(from_fn(|at| {
            let product = |line: usize| i16::from(summaries[line].0[at]) * i16::from(weights[line].0[at]);
            let heard = ((0..4).map(product).sum::<i16>() + 32) >> 6;
            (heard.clamp(i8::MIN.into(), i8::MAX.into()) as i8).saturating_add(own.0[at]).max(0)
        }))
    }

    #[inline(always)]
    fn dots<const N: usize>(self, activations: [&[i8; N]; BATCH], weights: &[i8; N]) -> [i32; BATCH] {
        activations.map(|activation| {
            let pairs = activation.iter().zip(weights);
            pairs.map(|(&value, &weight)| i32::from(value) * i32::from(weight)).sum()
        })
    }

    #[inline(always)]
    fn multiply(self, inputs: &[i16; PANEL], weights: &Square, sums: &mut [i32; PANEL]) {
        for (pair, tile) in inputs.as_chunks::<2>().0.iter().zip(weights) {
            for (sum, weights) in sums.iter_mut().zip(tile.0.as_chunks::<2>().0) {
                let product = |which: usize| i32::from(pair[which]) * i32::from(weights[which]);
                *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
            }
        }
    }
}

/// Into the order of [`LineSums`], or out of it.
#[inline(always)]
fn swap_middle(mut sums: [i16; HALF]) -> [i16; HALF] {
    sums.as_chunks_mut::<8>().0.swap(1, 2);
    sums
}
