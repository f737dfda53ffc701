//! The arithmetic in vectors of 128 bits, written once over the instructions of `neon.rs` or `simd128.rs`. Either set is
//! known to be there when the program is compiled.

use std::array::from_fn;
use std::mem::transmute;

#[cfg(target_arch = "aarch64")]
use super::neon::*;
#[cfg(target_feature = "simd128")]
use super::simd128::*;
use super::{BATCH, Half, Lanes, LineLayer, LineSums, PANEL, Portable, QUARTER, Row, Square, WIDTH};

#[derive(Clone, Copy)]
pub struct Vector128;

/// Defines the moves between vectors and arrays.
macro_rules! transmutations {
    ($($load:ident, $store:ident: $vector:ty = $array:ty;)+) => {$(
        /// The vector at this place in a longer array.
        #[inline(always)]
        fn $load(array: &[<$array as IntoIterator>::Item], at: usize) -> $vector {
            // SAFETY: both types are plain integers of the same size.
            unsafe { transmute::<$array, $vector>(array.as_chunks().0[at]) }
        }

        #[inline(always)]
        fn $store(array: &mut [<$array as IntoIterator>::Item], at: usize, vector: $vector) {
            // SAFETY: both types are plain integers of the same size.
            array.as_chunks_mut().0[at] = unsafe { transmute::<$vector, $array>(vector) };
        }
    )+};
}

transmutations! {
    load8, store8: I8x16 = [i8; 16];
    load16, store16: I16x8 = [i16; 8];
    load32, store32: I32x4 = [i32; 4];
}

/// One eight of some bytes, in words.
#[inline(always)]
fn widened(bytes: &[i8], eight: usize) -> I16x8 {
    load_widened(&bytes.as_chunks().0[eight])
}

/// One eight of the products of weights and values that are not negative.
#[inline(always)]
fn products(values: &Half, weights: &Half, eight: usize) -> I16x8 {
    mul16(load_widened_positive(&values.0.as_chunks().0[eight]), widened(&weights.0, eight))
}

/// A [`LineLayer`] with half the multiplications.
///
/// Black's outputs are `A·black + B·white`, and white's are `A·white + B·black`. So their sum is
/// `(A + B)·(black + white)`, and their difference is `(A − B)·(black − white)`.
pub struct FoldedLayer {
    /// `A + B` and `A − B`: by pair of inputs, that pair's weights to each output.
    weights: [[[i16; 2 * QUARTER]; QUARTER / 2]; 2],
    doubled_biases: [i32; QUARTER],
    /// The identities hold only while no sum of the plain layer saturates, which is certain up to this input.
    input_limit: i16,
}

impl FoldedLayer {
    /// The arguments are those of [`LineLayer::new`].
    pub fn new(weight: impl Fn(usize, usize) -> i8, bias: impl Fn(usize) -> i16) -> FoldedLayer {
        let weight = |from, to| i16::from(weight(from, to));
        let folded = |sign: i16, from, to| weight(from, to) + sign * weight(QUARTER + from, to);
        let mut input_limit = i16::from(i8::MAX);
        for to in 0..QUARTER {
            let room = i16::MAX - bias(to).saturating_abs();
            for (first, sign) in [(0, 1), (0, -1), (QUARTER, 1), (QUARTER, -1)] {
                let gain: i16 = (first..first + QUARTER).map(|from| (sign * weight(from, to)).max(0)).sum();
                input_limit = input_limit.min(room / gain.max(1));
            }
        }
        FoldedLayer {
            weights: [1, -1]
                .map(|sign| from_fn(|pair| from_fn(|at| folded(sign, 2 * pair + at % 2, at / 2)))),
            doubled_biases: from_fn(|to| 2 * i32::from(bias(to))),
            input_limit,
        }
    }
}

/// Adds the products of eight inputs to sixteen totals. `weights` gives those of a pair of inputs, interleaved.
#[inline(always)]
fn add_products<'a>(totals: &mut [Dots; 4], inputs: I16x8, weights: impl Fn(usize) -> &'a [i16]) {
    for (pair, inputs) in spread_pairs(inputs).into_iter().enumerate() {
        for (four, total) in totals.iter_mut().enumerate() {
            *total = add_dots(*total, inputs, load16(weights(pair), four));
        }
    }
}

#[cold]
#[inline(never)]
fn summarise_with_saturation(inputs: &Half, layer: &LineLayer) -> Half {
    Portable.summarise(inputs, layer)
}

impl Lanes for Vector128 {
    #[inline(always)]
    fn activate(self, rows: [&Row; 4]) -> Row {
        let mut sum = Row([0; WIDTH]);
        for at in 0..WIDTH / 16 {
            let row = |number: usize| load8(&rows[number].0, at);
            store8(&mut sum.0, at, relu8(saturating_add8(add8(row(0), row(1)), add8(row(2), row(3)))));
        }
        sum
    }

    #[inline(always)]
    fn gate(self, activation: &Row) -> Row {
        let mut gated = *activation;
        for at in 0..WIDTH / 16 {
            // A gate's top bit is clear, so the shift leaves the value doubled. The product then has its 128ths in the
            // high byte, where the value was.
            let pairs = as_words(load8(&activation.0, at));
            let gates = and16(pairs, splat16(0xff));
            let doubled = add16(mul16(gates, shift16::<7>(pairs)), splat16(128));
            store8(&mut gated.0, at, as_bytes(add16(and16(doubled, splat16(!0xff)), gates)));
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
        let mut totals: [I16x8; WIDTH / 8] = from_fn(|at| load16(sums, at));
        for number in 0..count {
            let (after, before) = pair(number);
            for (at, totals) in totals.as_chunks_mut().0.iter_mut().enumerate() {
                let [low, high] = widen8(sub8(load8(&after.0, at), load8(&before.0, at)));
                *totals = [add16(totals[0], low), add16(totals[1], high)];
            }
        }
        for (at, total) in totals.into_iter().enumerate() {
            store16(sums, at, total);
        }
    }

    #[inline(always)]
    fn halves(self, activation: &Row) -> [Half; 2] {
        Portable.halves(activation)
    }

    #[inline(always)]
    fn send(self, sums: &mut LineSums, [after, before]: [&Half; 2], weights: [&Half; 2]) {
        for (at, eight) in [0, 2, 1, 3].into_iter().enumerate() {
            let sum = add16(load16(&sums.0, at), products(after, weights[0], eight));
            store16(&mut sums.0, at, sub16(sum, products(before, weights[1], eight)));
        }
    }

    #[inline(always)]
    fn line_inputs(self, sums: &LineSums, layer: &LineLayer) -> Half {
        const SHIFT: i32 = LineLayer::SHIFT as i32;
        let input =
            |at| shift16::<SHIFT>(saturating_add16(load16(&sums.0, at), load16(&layer.input_biases.0, at)));
        let mut inputs = Half::default();
        for colour in 0..2 {
            store8(&mut inputs.0, colour, relu8(narrow16(input(colour), input(2 + colour))));
        }
        inputs
    }

    #[inline(always)]
    fn summarise(self, inputs: &Half, layer: &LineLayer) -> Half {
        const SHIFT: i32 = LineLayer::SHIFT as i32;
        let folded = &layer.folded;
        let (black, white) = (widen8(load8(&inputs.0, 0)), widen8(load8(&inputs.0, 1)));
        if any_above16(max16(max16(black[0], black[1]), max16(white[0], white[1])), folded.input_limit) {
            return summarise_with_saturation(inputs, layer);
        }
        let [mut plus, mut minus] = [[no_dots(); 4]; 2];
        for at in 0..2 {
            add_products(&mut plus, add16(black[at], white[at]), |pair| &folded.weights[0][4 * at + pair]);
        }
        for at in 0..2 {
            add_products(&mut minus, sub16(black[at], white[at]), |pair| &folded.weights[1][4 * at + pair]);
        }
        let mut outputs = [[finish_dots(no_dots()); 4]; 2];
        for at in 0..4 {
            let sum = add32(finish_dots(plus[at]), load32(&folded.doubled_biases, at));
            let difference = finish_dots(minus[at]);
            outputs[0][at] = shift32::<{ SHIFT + 1 }>(add32(sum, difference));
            outputs[1][at] = shift32::<{ SHIFT + 1 }>(sub32(sum, difference));
        }
        let mut summary = Half::default();
        for (colour, [a, b, c, d]) in outputs.into_iter().enumerate() {
            store8(&mut summary.0, colour, relu8(narrow16(narrow32(a, b), narrow32(c, d))));
        }
        summary
    }

    #[inline(always)]
    fn receive(self, own: &Half, summaries: [&Half; 4], weights: [&Half; 4]) -> Half {
        let mut received = Half::default();
        for at in 0..2 {
            let mut heard = [splat16(32); 2];
            for (eight, heard) in heard.iter_mut().enumerate() {
                for line in 0..4 {
                    *heard = add16(*heard, products(summaries[line], weights[line], 2 * at + eight));
                }
            }
            let heard = narrow16(shift16::<6>(heard[0]), shift16::<6>(heard[1]));
            store8(&mut received.0, at, relu8(saturating_add8(heard, load8(&own.0, at))));
        }
        received
    }

    #[inline(always)]
    fn dots<const N: usize>(self, activations: [&[i8; N]; BATCH], weights: &[i8; N]) -> [i32; BATCH] {
        let mut dots = [0; BATCH];
        for (at, four) in activations.as_chunks::<4>().0.iter().enumerate() {
            let mut totals = [no_dots(); 4];
            for eight in 0..N / 8 {
                for (total, &activation) in totals.iter_mut().zip(four) {
                    *total = add_dots(*total, widened(activation, eight), widened(weights, eight));
                }
            }
            let neighbours = |at: usize| add_neighbours(finish_dots(totals[at]), finish_dots(totals[at + 1]));
            store32(&mut dots, at, add_neighbours(neighbours(0), neighbours(2)));
        }
        dots
    }

    #[inline(always)]
    fn multiply(self, inputs: &[i16; PANEL], weights: &Square, sums: &mut [i32; PANEL]) {
        // Half the outputs at a time leave x86-64 enough registers.
        for (half, sums) in sums.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let mut totals = [no_dots(); 4];
            for (at, tiles) in weights.as_chunks::<4>().0.iter().enumerate() {
                add_products(&mut totals, load16(inputs, at), |pair| &tiles[pair].0[half * PANEL..]);
            }
            for (at, total) in totals.into_iter().enumerate() {
                let sum = add32(load32(sums, at), finish_dots(total));
                store32(sums, at, sum);
            }
        }
    }
}
