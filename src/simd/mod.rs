//! All the `unsafe` code of the crate, behind safe functions: vector instructions chosen at run time,
//! and a few services of the system.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod memory;
mod portable;
#[cfg(all(unix, feature = "tools"))]
mod signal;

pub use memory::{prefetch, zeroed_words};
pub use portable::Portable;
#[cfg(all(unix, feature = "tools"))]
pub use signal::is_hang_up_ignored;

/// The kernels work on this many channels, or on [`PANEL`] units of a layer. Wider networks repeat them.
pub const WIDTH: usize = 64;
pub const PANEL: usize = 32;
/// How many moves are scored together: one vector of them.
pub const BATCH: usize = 8;

/// One cache line of small integers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [i8; WIDTH]);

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

    /// Each activation's dot product with the weights.
    fn dots(self, activations: [&Row; BATCH], weights: &Row) -> [i32; BATCH];

    /// Adds a matrix product to `sums`, wrapping. No input is ever negative, so one that looks it has outgrown
    /// its type, and counts as the greatest that fits.
    fn multiply(self, inputs: &[i16; PANEL], weights: &Square, sums: &mut [i32; PANEL]);
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Isa {
    pub fn best() -> Isa {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Isa::Avx2(avx2);
        }
        Isa::Portable
    }
}

/// Compiles `$body` once for each instruction set, and runs the one for `$isa` with its [`Lanes`].
/// Only code that is inlined into the body gains, hence the `#[inline(always)]` on what it calls.
macro_rules! dispatch {
    ($isa:expr, |$lanes:pat_param| $body:expr) => {
        match $isa {
            $crate::simd::Isa::Portable => {
                let $lanes = $crate::simd::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Isa::Avx2(avx2) => avx2.enable(
                #[inline(always)]
                || {
                    let $lanes = avx2;
                    $body
                },
            ),
        }
    };
}
pub(crate) use dispatch;

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn the_best_instructions_give_the_same_integers_as_the_portable_ones() {
        let run = |isa| {
            let mut rng = fastrand::Rng::with_seed(7);
            let trial = |count| {
                let rows: [Row; 8] = from_fn(|_| Row(from_fn(|_| rng.i8(-63..=63))));
                let weights = Row(from_fn(|_| rng.i8(..)));
                let square = from_fn(|_| Tile(from_fn(|_| rng.i16(..))));
                let (mut pool, mut sums) = (from_fn(|_| rng.i16(..)), [5; PANEL]);
                dispatch!(isa, |lanes| {
                    let [after, before] =
                        [0, 4].map(|first| lanes.activate(from_fn(|row| &rows[first + row])));
                    let activations =
                        rows.each_ref().map(|row| lanes.activate([row, row, &rows[0], &rows[1]]));
                    lanes.add_differences(&mut pool, count, |at| {
                        ([after, before][at % 3 / 2], &activations[at % 8])
                    });
                    lanes.multiply(&pool.as_chunks().0[1], &square, &mut sums);
                    (after, lanes.gate(&after), lanes.dots(activations.each_ref(), &weights), pool, sums)
                })
            };
            (0..300).map(trial).collect::<Vec<_>>()
        };
        assert_eq!(run(Isa::best()), run(Isa::Portable));
    }
}
