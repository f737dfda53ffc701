//! The arithmetic in AVX2.
//!
//! Every `unsafe` block here rests on two facts. An [`Avx2`] exists only if the processor has the
//! instructions; and each load and store goes through a reference to at least as many plain integers.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::mem::transmute;

use super::{BATCH, Lanes, PANEL, Row, Square, Tile, WIDTH};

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
    fn dots(self, activations: [&Row; BATCH], weights: &Row) -> [i32; BATCH] {
        // SAFETY: see the top of the file.
        unsafe {
            let mut sums = [_mm256_setzero_si256(); BATCH];
            for (sum, activation) in sums.iter_mut().zip(activations) {
                for (values, weights) in vectors(activation).into_iter().zip(vectors(weights)) {
                    // Activations stop at 127, so the paired products cannot saturate.
                    let pairs = _mm256_maddubs_epi16(values, weights);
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
            let [low, high] = transmute::<[i16; PANEL], [__m256i; 2]>(*inputs);
            let most = _mm256_set1_epi16(i16::MAX);
            let inputs = [_mm256_min_epu16(low, most), _mm256_min_epu16(high, most)];
            // A pair is spread over a vector fastest from memory, where the compiler would not leave it.
            let pairs = transmute::<[__m256i; 2], [i32; PANEL / 2]>(inputs);
            let (pairs, mut totals) = (black_box(&pairs), transmute::<[i32; PANEL], [__m256i; 4]>(*sums));
            for (&pair, &tile) in pairs.iter().zip(weights) {
                for (total, weights) in totals.iter_mut().zip(transmute::<Tile, [__m256i; 4]>(tile)) {
                    *total = _mm256_add_epi32(*total, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
                }
            }
            *sums = transmute::<[__m256i; 4], [i32; PANEL]>(totals);
        }
    }
}
