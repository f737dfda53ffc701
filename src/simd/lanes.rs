//! The network's integer kernels, and the types that they work on.

use std::array::from_fn;
use std::ops::Index;

/// The kernels work on this many channels, or on [`PANEL`] units of a layer. Wider networks repeat them.
pub const WIDTH: usize = 64;
pub const HALF: usize = WIDTH / 2;
pub const QUARTER: usize = WIDTH / 4;
pub const PANEL: usize = 32;
/// How many moves are scored together: one vector of them.
pub const BATCH: usize = 8;

/// One cache line of small integers: black's channels, then white's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [i8; WIDTH]);

/// Half as many of black's channels, then of white's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub struct Half(pub [i8; HALF]);

/// A sum for each channel of a [`Half`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub struct LineSums(pub(super) [i16; HALF]);

impl LineSums {
    pub fn from_fn(sum: impl Fn(usize) -> i16) -> LineSums {
        LineSums(from_fn(|place| sum(LineSums::place(place))))
    }

    #[inline(always)]
    pub fn add(&mut self, other: &LineSums) {
        for (sum, &other) in self.0.iter_mut().zip(&other.0) {
            *sum = sum.wrapping_add(other);
        }
    }

    /// The middle two eights change places, which is how AVX2 widens bytes.
    #[inline(always)]
    fn place(channel: usize) -> usize {
        channel % 8 + channel / 16 * 8 + channel / 8 % 2 * 16
    }
}

impl Index<usize> for LineSums {
    type Output = i16;

    #[inline(always)]
    fn index(&self, channel: usize) -> &i16 {
        &self.0[LineSums::place(channel)]
    }
}

/// A dense layer from [`LineSums`] to a [`Half`], which treats the colours alike.
pub struct LineLayer {
    pub(super) input_biases: LineSums,
    /// By pair of inputs, then by eight outputs: those of the inputs' colour, then the other's. Each holds that pair's
    /// weights to those outputs, twice.
    #[cfg(target_arch = "x86_64")]
    pub(super) weights: [[Half; 4]; QUARTER / 2],
    /// The same for the portable code: once, widened, and with each input of a pair apart.
    pub(super) words: [[[[i16; 8]; 2]; 4]; QUARTER / 2],
    pub(super) biases: LineSums,
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    pub(super) folded: super::vector128::FoldedLayer,
}

impl LineLayer {
    /// Sums lose this many bits on the way to a byte.
    pub const SHIFT: u32 = 5;

    /// Each is asked about black's channels. To `weight`, which takes an input and an output, white's are inputs too.
    pub fn new(
        input_bias: impl Fn(usize) -> i16,
        weight: impl Fn(usize, usize) -> i8,
        bias: impl Fn(usize) -> i16,
    ) -> LineLayer {
        let weights = |pair: usize, eight: usize| {
            Half(from_fn(|at| weight(eight / 2 * QUARTER + 2 * pair + at % 2, eight % 2 * 8 + at / 2 % 8)))
        };
        let words = |half: Half| from_fn(|input| from_fn(|at| half.0[2 * at + input].into()));
        LineLayer {
            input_biases: LineSums::from_fn(|channel| input_bias(channel % QUARTER)),
            #[cfg(target_arch = "x86_64")]
            weights: from_fn(|pair| from_fn(|eight| weights(pair, eight))),
            words: from_fn(|pair| from_fn(|eight| words(weights(pair, eight)))),
            biases: LineSums::from_fn(|channel| bias(channel % QUARTER)),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            folded: super::vector128::FoldedLayer::new(&weight, &bias),
        }
    }
}

/// The weights from two neighbouring inputs to a panel of outputs, interleaved: output 0 from each, then output 1.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Tile(pub [i16; 2 * PANEL]);

/// The weights from one panel of units to another.
pub type Square = [Tile; PANEL / 2];

/// The network's integer arithmetic. Every implementation gives exactly the same results.
pub trait Lanes: Copy {
    /// The sum of four rows whose values lie within ±63, clamped to 0..=127.
    fn activate(self, rows: [&Row; 4]) -> Row;

    /// Multiplies every second value of an activation by the one before it, in 128ths, and rounds.
    fn gate(self, activation: &Row) -> Row;

    /// Adds the first of each of `count` pairs of activations and takes away the second, wrapping.
    fn add_differences<'a>(
        self,
        sums: &mut [i16; WIDTH],
        count: usize,
        pair: impl FnMut(usize) -> (Row, &'a Row),
    );

    /// The first half of each colour's channels, and the second.
    fn halves(self, activation: &Row) -> [Half; 2];

    /// Adds the first values times the first weights and takes away the second times the second, wrapping. No value
    /// is negative, and the weights lie within ±127.
    fn send(self, sums: &mut LineSums, values: [&Half; 2], weights: [&Half; 2]);

    /// The layer's inputs: the sums with their biases, shifted and clamped to 0..=127.
    fn line_inputs(self, sums: &LineSums, layer: &LineLayer) -> Half;

    /// Runs the layer, and shifts and clamps its outputs likewise. Each colour's inputs are summed in pairs, and those
    /// sums saturate.
    fn summarise(self, inputs: &Half, layer: &LineLayer) -> Half;

    /// Weighs four summaries in 64ths, rounds, and adds that to `own`, all within a byte and at last not below zero.
    /// The weights lie within ±63.
    fn receive(self, own: &Half, summaries: [&Half; 4], weights: [&Half; 4]) -> Half;

    /// Each activation's dot product with the weights. `N` is a multiple of [`HALF`].
    fn dots<const N: usize>(self, activations: [&[i8; N]; BATCH], weights: &[i8; N]) -> [i32; BATCH];

    /// Adds a matrix product to `sums`, wrapping.
    fn multiply(self, inputs: &[i16; PANEL], weights: &Square, sums: &mut [i32; PANEL]);
}
