//! The arithmetic in plain Rust: the definition that the vector versions are tested against.

use super::{BATCH, Lanes, PANEL, Row, Square, WIDTH};

#[derive(Clone, Copy)]
pub struct Portable;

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
    fn dots(self, activations: [&Row; BATCH], weights: &Row) -> [i32; BATCH] {
        activations.map(|activation| {
            let pairs = activation.0.iter().zip(&weights.0);
            pairs.map(|(&value, &weight)| i32::from(value) * i32::from(weight)).sum()
        })
    }

    #[inline(always)]
    fn multiply(self, inputs: &[i16; PANEL], weights: &Square, sums: &mut [i32; PANEL]) {
        let inputs = inputs.map(|input| (input as u16).min(i16::MAX as u16) as i16);
        for (pair, tile) in inputs.as_chunks::<2>().0.iter().zip(weights) {
            for (sum, weights) in sums.iter_mut().zip(tile.0.as_chunks::<2>().0) {
                let product = |which: usize| i32::from(pair[which]) * i32::from(weights[which]);
                *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
            }
        }
    }
}
