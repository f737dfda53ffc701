//! The instructions of `vector128.rs` in NEON. `simd128.rs` says what each does.

use std::arch::aarch64::*;

// A word's first byte is taken to be its low one.
const _: () = assert!(cfg!(all(target_feature = "neon", target_endian = "little")));

pub type I8x16 = int8x16_t;
pub type I16x8 = int16x8_t;
pub type I32x4 = int32x4_t;
/// Each of the eight products has a sum of its own, and neighbours are added only at the end.
pub type Dots = [int32x4_t; 2];

macro_rules! instructions {
    ($(fn $name:ident$(<$bits:ident>)?($($arguments:tt)*) -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        pub fn $name$(<const $bits: i32>)?($($arguments)*) -> $result {
            // SAFETY: the target has NEON, and each load goes through a reference to as many bytes as it reads.
            unsafe { $body }
        }
    )+};
}

instructions! {
    fn add8(a: I8x16, b: I8x16) -> I8x16 = vaddq_s8(a, b);
    fn sub8(a: I8x16, b: I8x16) -> I8x16 = vsubq_s8(a, b);
    fn saturating_add8(a: I8x16, b: I8x16) -> I8x16 = vqaddq_s8(a, b);
    fn relu8(a: I8x16) -> I8x16 = vmaxq_s8(a, vdupq_n_s8(0));
    fn widen8(a: I8x16) -> [I16x8; 2] = [vmovl_s8(vget_low_s8(a)), vmovl_high_s8(a)];
    fn as_words(a: I8x16) -> I16x8 = vreinterpretq_s16_s8(a);
    fn as_bytes(a: I16x8) -> I8x16 = vreinterpretq_s8_s16(a);

    fn splat16(a: i16) -> I16x8 = vdupq_n_s16(a);
    fn add16(a: I16x8, b: I16x8) -> I16x8 = vaddq_s16(a, b);
    fn sub16(a: I16x8, b: I16x8) -> I16x8 = vsubq_s16(a, b);
    fn mul16(a: I16x8, b: I16x8) -> I16x8 = vmulq_s16(a, b);
    fn and16(a: I16x8, b: I16x8) -> I16x8 = vandq_s16(a, b);
    fn max16(a: I16x8, b: I16x8) -> I16x8 = vmaxq_s16(a, b);
    fn saturating_add16(a: I16x8, b: I16x8) -> I16x8 = vqaddq_s16(a, b);
    fn any_above16(a: I16x8, limit: i16) -> bool = vmaxvq_s16(a) > limit;
    fn shift16<BITS>(a: I16x8) -> I16x8 = vshrq_n_s16::<BITS>(a);
    fn narrow16(low: I16x8, high: I16x8) -> I8x16 = vqmovn_high_s16(vqmovn_s16(low), high);
    fn spread_pairs(a: I16x8) -> [I16x8; 4] = [
        vreinterpretq_s16_s32(vdupq_laneq_s32::<0>(vreinterpretq_s32_s16(a))),
        vreinterpretq_s16_s32(vdupq_laneq_s32::<1>(vreinterpretq_s32_s16(a))),
        vreinterpretq_s16_s32(vdupq_laneq_s32::<2>(vreinterpretq_s32_s16(a))),
        vreinterpretq_s16_s32(vdupq_laneq_s32::<3>(vreinterpretq_s32_s16(a))),
    ];

    fn add32(a: I32x4, b: I32x4) -> I32x4 = vaddq_s32(a, b);
    fn sub32(a: I32x4, b: I32x4) -> I32x4 = vsubq_s32(a, b);
    fn shift32<BITS>(a: I32x4) -> I32x4 = vshrq_n_s32::<BITS>(a);
    fn narrow32(low: I32x4, high: I32x4) -> I16x8 = vqmovn_high_s32(vqmovn_s32(low), high);
    fn add_neighbours(a: I32x4, b: I32x4) -> I32x4 = vpaddq_s32(a, b);

    fn no_dots() -> Dots = [vdupq_n_s32(0); 2];
    fn add_dots(dots: Dots, a: I16x8, b: I16x8) -> Dots =
        [vmlal_s16(dots[0], vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(dots[1], a, b)];
    fn finish_dots(dots: Dots) -> I32x4 = vpaddq_s32(dots[0], dots[1]);

    fn load_widened(bytes: &[i8; 8]) -> I16x8 = vmovl_s8(vld1_s8(bytes.as_ptr()));
    // With both factors signed, the compiler fuses the widening and the multiplication.
    fn load_widened_positive(bytes: &[i8; 8]) -> I16x8 = vmovl_s8(vld1_s8(bytes.as_ptr()));
}
