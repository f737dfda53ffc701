//! The arithmetic in AVX2.
//!
//! Every `unsafe` block here rests on two facts. An [`Avx2`] exists only if the processor has the
//! instructions; and each load and store goes through a reference to at least as many plain integers.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::mem::transmute;

use super::{BATCH, Half, Lanes, LineLayer, LineSums, PANEL, Row, Square, Tile, WIDTH};

/// Proof that the processor has AVX2 and the bit instructions of its generation.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Avx2(()))
    }

    /// Runs `body`, which the compiler may fill with these instructions.
    #[inline(always)]
    pub fn enable<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn run<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: `self` proves the features.
        unsafe { run(body) }
    }
}

type Vectors = [__m256i; WIDTH / 32];

#[inline(always)]
fn vectors(row: &Row) -> Vectors {
    // SAFETY: both types are plain integers of the same size.
    unsafe { transmute::<Row, Vectors>(*row) }
}

#[inline(always)]
fn vector(half: &Half) -> __m256i {
    // SAFETY: both types are plain integers of the same size.
    unsafe { transmute::<Half, __m256i>(*half) }
}

#[inline(always)]
fn words(sums: &LineSums) -> [__m256i; 2] {
    // SAFETY: both types are plain integers of the same size.
    unsafe { transmute::<LineSums, [__m256i; 2]>(*sums) }
}

impl Avx2 {
    /// For each channel, the sum of two products, in the order of [`LineSums`].
    #[inline(always)]
    fn paired_products(self, [a, b]: [__m256i; 2], [for_a, for_b]: [__m256i; 2]) -> [__m256i; 2] {
        // SAFETY: see the top of the file.
        unsafe {
            [
                _mm256_maddubs_epi16(_mm256_unpacklo_epi8(a, b), _mm256_unpacklo_epi8(for_a, for_b)),
                _mm256_maddubs_epi16(_mm256_unpackhi_epi8(a, b), _mm256_unpackhi_epi8(for_a, for_b)),
            ]
        }
    }

    /// From the order of [`LineSums`] back to bytes: shifted, and clamped to 0..=127.
    #[inline(always)]
    fn narrow(self, low: __m256i, high: __m256i) -> __m256i {
        const SHIFT: i32 = LineLayer::SHIFT as i32;
        // SAFETY: see the top of the file.
        unsafe {
            let bytes = _mm256_packs_epi16(_mm256_srai_epi16::<SHIFT>(low), _mm256_srai_epi16::<SHIFT>(high));
            _mm256_max_epi8(bytes, _mm256_setzero_si256())
        }
    }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn activate(self, [a, b, c, d]: [&Row; 4]) -> Row {
        let (mut sum, b, c, d) = (vectors(a), vectors(b), vectors(c), vectors(d));
        // SAFETY: see the top of the file.
        unsafe {
            for (at, sum) in sum.iter_mut().enumerate() {
                let total = _mm256_adds_epi8(_mm256_add_epi8(*sum, b[at]), _mm256_add_epi8(c[at], d[at]));
                *sum = _mm256_max_epi8(total, _mm256_setzero_si256());
            }
            transmute::<Vectors, Row>(sum)
        }
    }

    #[inline(always)]
    fn gate(self, activation: &Row) -> Row {
        let mut gated = vectors(activation);
        // SAFETY: see the top of the file.
        unsafe {
            for pairs in &mut gated {
                let products = _mm256_maddubs_epi16(*pairs, _mm256_srli_epi16::<8>(*pairs));
                // Doubled, a product has its 128ths in the high byte, where the second value was.
                let doubled = _mm256_slli_epi16::<1>(_mm256_add_epi16(products, _mm256_set1_epi16(64)));
                *pairs = _mm256_blendv_epi8(doubled, *pairs, _mm256_set1_epi16(0xff));
            }
            transmute::<Vectors, Row>(gated)
        }
    }

    #[inline(always)]
    fn add_differences<'a>(
        self,
        sums: &mut [i16; WIDTH],
        count: usize,
        mut pair: impl FnMut(usize) -> (Row, &'a Row),
    ) {
        // SAFETY: see the top of the file.
        unsafe {
            // Widening bytes is slow. So two neighbours are summed as one number, low + 256 * high, and the high
            // one again by itself, which is that number's 256th, rounded. They are parted at the end.
            let [mut both, mut highs] = [[_mm256_setzero_si256(); WIDTH / 32]; 2];
            for number in 0..count {
                let (after, before) = pair(number);
                for at in 0..WIDTH / 32 {
                    let difference = _mm256_sub_epi16(vectors(&after)[at], vectors(before)[at]);
                    both[at] = _mm256_add_epi16(both[at], difference);
                    highs[at] =
                        _mm256_add_epi16(highs[at], _mm256_mulhrs_epi16(difference, _mm256_set1_epi16(128)));
                }
            }
            for (at, sums) in sums.as_chunks_mut::<32>().0.iter_mut().enumerate() {
                let lows = _mm256_sub_epi16(both[at], _mm256_slli_epi16::<8>(highs[at]));
                let (one, other) =
                    (_mm256_unpacklo_epi16(lows, highs[at]), _mm256_unpackhi_epi16(lows, highs[at]));
                let [first, last] = transmute::<[i16; 32], [__m256i; 2]>(*sums);
                *sums = transmute::<[__m256i; 2], [i16; 32]>([
                    _mm256_add_epi16(first, _mm256_permute2x128_si256::<0x20>(one, other)),
                    _mm256_add_epi16(last, _mm256_permute2x128_si256::<0x31>(one, other)),
                ]);
            }
        }
    }

    #[inline(always)]
    fn halves(self, activation: &Row) -> [Half; 2] {
        let [black, white] = vectors(activation);
        // SAFETY: see the top of the file.
        unsafe {
            transmute::<[__m256i; 2], [Half; 2]>([
                _mm256_permute2x128_si256::<0x20>(black, white),
                _mm256_permute2x128_si256::<0x31>(black, white),
            ])
        }
    }

    #[inline(always)]
    fn send(self, sums: &mut LineSums, [after, before]: [&Half; 2], weights: [&Half; 2]) {
        // SAFETY: see the top of the file.
        unsafe {
            let weights = [vector(weights[0]), _mm256_sub_epi8(_mm256_setzero_si256(), vector(weights[1]))];
            let ([low, high], old) =
                (self.paired_products([vector(after), vector(before)], weights), words(sums));
            *sums = transmute::<[__m256i; 2], LineSums>([
                _mm256_add_epi16(old[0], low),
                _mm256_add_epi16(old[1], high),
            ]);
        }
    }

    #[inline(always)]
    fn line_inputs(self, sums: &LineSums, layer: &LineLayer) -> Half {
        let (sums, biases) = (words(sums), words(&layer.input_biases));
        // SAFETY: see the top of the file.
        unsafe {
            let (low, high) = (_mm256_adds_epi16(sums[0], biases[0]), _mm256_adds_epi16(sums[1], biases[1]));
            transmute::<__m256i, Half>(self.narrow(low, high))
        }
    }

    #[inline(always)]
    fn summarise(self, inputs: &Half, layer: &LineLayer) -> Half {
        let inputs = vector(inputs);
        // SAFETY: see the top of the file.
        unsafe {
            // Each half of a vector spreads a pair of its own colour's inputs, and so works out what they give to
            // either colour. What is for the other one changes halves at the end.
            let ([low, high], zero) = (words(&layer.biases), _mm256_setzero_si256());
            let mut totals = [low, high, zero, zero];
            let doubled = [_mm256_unpacklo_epi16(inputs, inputs), _mm256_unpackhi_epi16(inputs, inputs)];
            for (doubled, weights) in doubled.into_iter().zip(layer.weights.as_chunks::<4>().0) {
                let pairs = [
                    _mm256_shuffle_epi32::<0x00>(doubled),
                    _mm256_shuffle_epi32::<0x55>(doubled),
                    _mm256_shuffle_epi32::<0xaa>(doubled),
                    _mm256_shuffle_epi32::<0xff>(doubled),
                ];
                for (pair, weights) in pairs.into_iter().zip(weights) {
                    for (total, weights) in totals.iter_mut().zip(weights) {
                        *total = _mm256_adds_epi16(*total, _mm256_maddubs_epi16(pair, vector(weights)));
                    }
                }
            }
            let low = _mm256_adds_epi16(totals[0], _mm256_permute2x128_si256::<1>(totals[2], totals[2]));
            let high = _mm256_adds_epi16(totals[1], _mm256_permute2x128_si256::<1>(totals[3], totals[3]));
            transmute::<__m256i, Half>(self.narrow(low, high))
        }
    }

    #[inline(always)]
    fn receive(self, own: &Half, [a, b, c, d]: [&Half; 4], weights: [&Half; 4]) -> Half {
        let straight = self.paired_products([vector(a), vector(b)], [vector(weights[0]), vector(weights[1])]);
        let diagonal = self.paired_products([vector(c), vector(d)], [vector(weights[2]), vector(weights[3])]);
        // SAFETY: see the top of the file.
        unsafe {
            let one_64th = _mm256_set1_epi16(512);
            let heard = _mm256_packs_epi16(
                _mm256_mulhrs_epi16(_mm256_add_epi16(straight[0], diagonal[0]), one_64th),
                _mm256_mulhrs_epi16(_mm256_add_epi16(straight[1], diagonal[1]), one_64th),
            );
            transmute::<__m256i, Half>(_mm256_max_epi8(
                _mm256_adds_epi8(heard, vector(own)),
                _mm256_setzero_si256(),
            ))
        }
    }

    #[inline(always)]
    fn dots<const N: usize>(self, activations: [&[i8; N]; BATCH], weights: &[i8; N]) -> [i32; BATCH] {
        // SAFETY: see the top of the file.
        unsafe {
            let mut sums = [_mm256_setzero_si256(); BATCH];
            for (sum, activation) in sums.iter_mut().zip(activations) {
                for (&values, &weights) in activation.as_chunks().0.iter().zip(weights.as_chunks().0) {
                    // Activations stop at 127, so the paired products cannot saturate.
                    let pairs = _mm256_maddubs_epi16(vector(&Half(values)), vector(&Half(weights)));
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
            // Neighbours are added until each half of a vector has one number for each of four activations.
            let [a, b, c, d, e, f, g, h] = sums;
            let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let last = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
            let crossed = _mm256_permute2x128_si256::<0x21>(first, last);
            let totals = _mm256_add_epi32(_mm256_blend_epi32::<0xf0>(first, last), crossed);
            transmute::<__m256i, [i32; BATCH]>(totals)
        }
    }

    #[inline(always)]
    fn multiply(self, inputs: &[i16; PANEL], weights: &Square, sums: &mut [i32; PANEL]) {
        // SAFETY: see the top of the file.
        unsafe {
            // A pair is spread over a vector fastest from memory, where the compiler would not leave it.
            let (inputs, mut totals) = (black_box(inputs), transmute::<[i32; PANEL], [__m256i; 4]>(*sums));
            for (&pair, &tile) in inputs.as_chunks().0.iter().zip(weights) {
                let pair = transmute::<[i16; 2], i32>(pair);
                for (total, weights) in totals.iter_mut().zip(transmute::<Tile, [__m256i; 4]>(tile)) {
                    *total = _mm256_add_epi32(*total, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
                }
            }
            *sums = transmute::<[__m256i; 4], [i32; PANEL]>(totals);
        }
    }
}
