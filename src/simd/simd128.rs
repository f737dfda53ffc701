//! The instructions of `vector128.rs` in WebAssembly. The number in a name is the width of the arguments' lanes.
//!
//! The rounding and widening multiplications are avoided, since each takes several instructions on x86-64.

use std::arch::wasm32::*;

pub type I8x16 = v128;
pub type I16x8 = v128;
pub type I32x4 = v128;
/// Four running sums, each of the products of two neighbouring words.
pub type Dots = v128;

macro_rules! instructions {
    ($($(#[$doc:meta])* fn $name:ident$(<$bits:ident>)?($($arguments:tt)*) -> $result:ty = $body:expr;)+) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name$(<const $bits: i32>)?($($arguments)*) -> $result {
            $body
        }
    )+};
}

instructions! {
    fn add8(a: I8x16, b: I8x16) -> I8x16 = i8x16_add(a, b);
    fn sub8(a: I8x16, b: I8x16) -> I8x16 = i8x16_sub(a, b);
    fn saturating_add8(a: I8x16, b: I8x16) -> I8x16 = i8x16_add_sat(a, b);
    fn relu8(a: I8x16) -> I8x16 = i8x16_max(a, i8x16_splat(0));
    fn widen8(a: I8x16) -> [I16x8; 2] = [i16x8_extend_low_i8x16(a), i16x8_extend_high_i8x16(a)];
    fn as_words(a: I8x16) -> I16x8 = a;
    fn as_bytes(a: I16x8) -> I8x16 = a;

    fn splat16(a: i16) -> I16x8 = i16x8_splat(a);
    fn add16(a: I16x8, b: I16x8) -> I16x8 = i16x8_add(a, b);
    fn sub16(a: I16x8, b: I16x8) -> I16x8 = i16x8_sub(a, b);
    fn mul16(a: I16x8, b: I16x8) -> I16x8 = i16x8_mul(a, b);
    fn and16(a: I16x8, b: I16x8) -> I16x8 = v128_and(a, b);
    fn max16(a: I16x8, b: I16x8) -> I16x8 = i16x8_max(a, b);
    fn saturating_add16(a: I16x8, b: I16x8) -> I16x8 = i16x8_add_sat(a, b);
    fn any_above16(a: I16x8, limit: i16) -> bool = v128_any_true(i16x8_gt(a, i16x8_splat(limit)));
    /// To the right, keeping the sign.
    fn shift16<BITS>(a: I16x8) -> I16x8 = i16x8_shr(a, BITS as u32);
    /// It saturates.
    fn narrow16(low: I16x8, high: I16x8) -> I8x16 = i8x16_narrow_i16x8(low, high);
    /// For each pair of neighbouring words, a vector full of it.
    fn spread_pairs(a: I16x8) -> [I16x8; 4] = [
        i32x4_shuffle::<0, 0, 0, 0>(a, a),
        i32x4_shuffle::<1, 1, 1, 1>(a, a),
        i32x4_shuffle::<2, 2, 2, 2>(a, a),
        i32x4_shuffle::<3, 3, 3, 3>(a, a),
    ];

    fn add32(a: I32x4, b: I32x4) -> I32x4 = i32x4_add(a, b);
    fn sub32(a: I32x4, b: I32x4) -> I32x4 = i32x4_sub(a, b);
    fn shift32<BITS>(a: I32x4) -> I32x4 = i32x4_shr(a, BITS as u32);
    fn narrow32(low: I32x4, high: I32x4) -> I16x8 = i16x8_narrow_i32x4(low, high);
    /// The two sums of neighbours in `a`, then those in `b`.
    fn add_neighbours(a: I32x4, b: I32x4) -> I32x4 =
        i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b));

    fn no_dots() -> Dots = i32x4_splat(0);
    fn add_dots(dots: Dots, a: I16x8, b: I16x8) -> Dots = i32x4_add(dots, i32x4_dot_i16x8(a, b));
    fn finish_dots(dots: Dots) -> I32x4 = dots;
}

#[inline(always)]
pub fn load_widened(bytes: &[i8; 8]) -> I16x8 {
    // SAFETY: the eight bytes are there, and need no alignment.
    unsafe { i16x8_load_extend_i8x8(bytes.as_ptr()) }
}

/// For bytes that are not negative. Widening them as unsigned keeps the compiler from fusing this and a multiplication
/// by signed bytes into a widening one.
#[inline(always)]
pub fn load_widened_positive(bytes: &[i8; 8]) -> I16x8 {
    // SAFETY: the eight bytes are there, and need no alignment.
    unsafe { i16x8_load_extend_u8x8(bytes.as_ptr().cast()) }
}
