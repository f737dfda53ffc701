//! Eight floats at once, for the trainer. No multiplication is fused with an addition, so every instruction set
//! gives the same bits.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

use super::Portable;

/// [`Floats`] as they lie in memory.
pub type Eight = [f32; 8];

pub trait FloatLanes: Copy {
    type Floats: Floats;

    fn load(self, values: &Eight) -> Self::Floats;
    fn splat(self, value: f32) -> Self::Floats;
}

pub trait Floats: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn eight(self) -> Eight;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn floor(self) -> Self;
    /// Zero wherever `condition` is not above zero.
    fn where_positive(self, condition: Self) -> Self;
    /// Each changes places with its neighbour.
    fn swap_pairs(self) -> Self;
}

#[derive(Clone, Copy)]
pub struct Plain(Eight);

/// The instruction sets in which the compiler finds the vectors of floats by itself.
pub trait PlainFloats: Copy {}

impl PlainFloats for Portable {}
#[cfg(target_arch = "aarch64")]
impl PlainFloats for super::Vector128 {}

impl<T: PlainFloats> FloatLanes for T {
    type Floats = Plain;

    #[inline(always)]
    fn load(self, values: &Eight) -> Plain {
        Plain(*values)
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Plain {
        Plain([value; 8])
    }
}

/// Defines methods that pair off the floats of two values.
macro_rules! lanewise {
    ($($name:ident: |$one:ident, $other:ident| $body:expr),+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Plain(from_fn(|at| (|$one: f32, $other: f32| $body)(self.0[at], other.0[at])))
        }
    )+};
}

impl Add for Plain {
    type Output = Plain;
    lanewise!(add: |one, other| one + other);
}

impl Sub for Plain {
    type Output = Plain;
    lanewise!(sub: |one, other| one - other);
}

impl Mul for Plain {
    type Output = Plain;
    lanewise!(mul: |one, other| one * other);
}

impl Floats for Plain {
    lanewise!(
        min: |one, other| if one < other { one } else { other },
        max: |one, other| if one > other { one } else { other },
        where_positive: |value, condition| if condition > 0.0 { value } else { 0.0 }
    );

    #[inline(always)]
    fn eight(self) -> Eight {
        self.0
    }

    #[inline(always)]
    fn floor(self) -> Plain {
        Plain(self.0.map(f32::floor))
    }

    #[inline(always)]
    fn swap_pairs(self) -> Plain {
        Plain(from_fn(|at| self.0[at ^ 1]))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::*;
    use crate::simd::avx2::Avx2;

    /// Only an [`Avx2`] makes one, so it too is proof that the processor has the instructions.
    #[derive(Clone, Copy)]
    pub struct Vector(__m256);

    /// Defines methods that are one expression in intrinsics.
    macro_rules! intrinsic {
        ($(fn $name:ident($($arguments:tt)*) -> $result:ty = $body:expr;)+) => {$(
            #[inline(always)]
            fn $name($($arguments)*) -> $result {
                // SAFETY: `self` proves the features, and only plain floats are transmuted.
                unsafe { $body }
            }
        )+};
    }

    impl FloatLanes for Avx2 {
        type Floats = Vector;
        intrinsic! {
            fn load(self, values: &Eight) -> Vector = Vector(transmute::<Eight, __m256>(*values));
            fn splat(self, value: f32) -> Vector = Vector(_mm256_set1_ps(value));
        }
    }

    impl Add for Vector {
        type Output = Vector;
        intrinsic! { fn add(self, other: Vector) -> Vector = Vector(_mm256_add_ps(self.0, other.0)); }
    }

    impl Sub for Vector {
        type Output = Vector;
        intrinsic! { fn sub(self, other: Vector) -> Vector = Vector(_mm256_sub_ps(self.0, other.0)); }
    }

    impl Mul for Vector {
        type Output = Vector;
        intrinsic! { fn mul(self, other: Vector) -> Vector = Vector(_mm256_mul_ps(self.0, other.0)); }
    }

    impl Floats for Vector {
        intrinsic! {
            fn eight(self) -> Eight = transmute::<__m256, Eight>(self.0);
            fn min(self, other: Vector) -> Vector = Vector(_mm256_min_ps(self.0, other.0));
            fn max(self, other: Vector) -> Vector = Vector(_mm256_max_ps(self.0, other.0));
            fn floor(self) -> Vector = Vector(_mm256_floor_ps(self.0));
            fn swap_pairs(self) -> Vector = Vector(_mm256_permute_ps::<0b10_11_00_01>(self.0));
            fn where_positive(self, condition: Vector) -> Vector =
                Vector(_mm256_and_ps(self.0, _mm256_cmp_ps::<_CMP_GT_OQ>(condition.0, _mm256_setzero_ps())));
        }
    }
}
