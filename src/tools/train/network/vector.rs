//! Float arithmetic on vectors.

use std::hint::black_box;
use std::ops::{Deref, DerefMut};

use crate::eval::network::layout::Quantisation;
use crate::simd::{Eight, FloatLanes, Floats};

/// Eight times `N` channels, which start on a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Channels<const N: usize>([Eight; N]);

/// One block of a point's channels, and as many as a board line has.
pub type Block = Channels<8>;
pub type HalfBlock = Channels<4>;
/// Where the two [halves](crate::simd::Lanes::halves) lie in a block.
pub const HALVES: [[usize; 4]; 2] = [[0, 1, 4, 5], [2, 3, 6, 7]];

impl<const N: usize> Channels<N> {
    pub const ZERO: Self = Channels([[0.0; 8]; N]);

    /// The first of these values.
    #[inline(always)]
    pub fn of(values: &[f32]) -> Self {
        Channels(values.as_chunks().0.as_chunks().0[0])
    }
}

impl<const N: usize> Deref for Channels<N> {
    type Target = [Eight; N];

    #[inline(always)]
    fn deref(&self) -> &[Eight; N] {
        &self.0
    }
}

impl<const N: usize> DerefMut for Channels<N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Eight; N] {
        &mut self.0
    }
}

/// A [`Quantisation`] in floats.
#[derive(Clone, Copy)]
pub struct Grid {
    unit: f32,
    step: f32,
    pub limit: f32,
}

impl Grid {
    pub const fn of(Quantisation { unit, limit }: Quantisation) -> Grid {
        Grid { unit: unit as f32, step: 1.0 / unit as f32, limit: limit as f32 / unit as f32 }
    }
}

/// Quantisation-aware training: values are rounded as inference rounds them, and errors pass as if they were not.
#[derive(Clone, Copy)]
pub struct Rounding {
    /// Without it the loss has a gradient that can be checked.
    pub is_on: bool,
}

impl Rounding {
    #[inline(always)]
    pub fn round<L: FloatLanes>(self, lanes: L, values: L::Floats, grid: Grid) -> L::Floats {
        if !self.is_on {
            return values;
        }
        (values * lanes.splat(grid.unit) + lanes.splat(0.5)).floor() * lanes.splat(grid.step)
    }

    #[inline(always)]
    pub fn quantise<L: FloatLanes>(self, lanes: L, values: L::Floats, grid: Grid) -> L::Floats {
        self.round(lanes, values, grid).min(lanes.splat(grid.limit)).max(lanes.splat(-grid.limit))
    }
}

/// The errors that pass back through [`Rounding::quantise`]. A value at its limit may be pulled back in, but not pushed
/// further out.
#[inline(always)]
pub fn unquantise<L: FloatLanes>(lanes: L, errors: L::Floats, values: L::Floats, grid: Grid) -> L::Floats {
    let room = lanes.splat(grid.limit * grid.limit) - values * values;
    errors.where_positive(room.max(errors * values))
}

/// The clipped ReLU.
#[inline(always)]
pub fn clip<L: FloatLanes>(lanes: L, values: L::Floats, limit: f32) -> L::Floats {
    values.max(lanes.splat(0.0)).min(lanes.splat(limit))
}

/// The errors that pass back through [`clip`], given what it made.
#[inline(always)]
pub fn unclip<L: FloatLanes>(lanes: L, errors: L::Floats, clipped: &Eight, limit: f32) -> L::Floats {
    let clipped = lanes.load(clipped);
    errors.where_positive(clipped.min(lanes.splat(limit) - clipped))
}

#[inline(always)]
pub fn add_to<L: FloatLanes>(lanes: L, sums: &mut Eight, values: L::Floats) {
    *sums = (lanes.load(sums) + values).eight();
}

#[inline(always)]
pub fn total(values: impl Floats) -> f32 {
    let pairs = (values + values.swap_pairs()).eight();
    (pairs[0] + pairs[4]) + (pairs[2] + pairs[6])
}

/// The value or zero, without a branch.
#[inline(always)]
pub fn keep_if(condition: bool, value: f32) -> f32 {
    f32::from_bits(value.to_bits() & u32::from(condition).wrapping_neg())
}

/// Eight at a time, all read before any is written: once inlined, the compiler cannot rule out an overlap.
#[inline(always)]
pub fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    let ((sums, last_sums), (values, last_values)) = (sums.as_chunks_mut::<8>(), values.as_chunks::<8>());
    for (sums, values) in sums.iter_mut().zip(values) {
        let mut totals = *sums;
        for (total, value) in totals.iter_mut().zip(values) {
            *total += value * factor;
        }
        *sums = totals;
    }
    for (sum, value) in last_sums.iter_mut().zip(last_values) {
        *sum += value * factor;
    }
}

/// Eight running sums, because the compiler may not reorder a single one into a vector.
#[inline(always)]
pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    let ((one, last_one), (other, last_other)) = (one.as_chunks::<8>(), other.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (one, other) in one.iter().zip(other) {
        for (sum, (one, other)) in sums.iter_mut().zip(one.iter().zip(other)) {
            *sum += one * other;
        }
    }
    // Seeing how they are added up, the compiler would keep the sums in pairs throughout.
    let sums = black_box(sums);
    let rest: f32 = last_one.iter().zip(last_other).map(|(one, other)| one * other).sum();
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7])) + rest
}

/// The network's products: every second value is multiplied by half the one before it, or by one if that is less.
/// No value may be negative.
#[inline(always)]
pub fn gate<L: FloatLanes>(lanes: L, values: L::Floats) -> L::Floats {
    values * openings(lanes, values)
}

/// Turns the errors of what [`gate`] made of these values into the errors of the values.
#[inline(always)]
pub fn ungate<L: FloatLanes>(lanes: L, errors: L::Floats, values: L::Floats) -> L::Floats {
    /// The value from which a gate opens no further. One that is not a gate is there already.
    const FULLY_OPEN: Eight = [2.0, 0.0, 2.0, 0.0, 2.0, 0.0, 2.0, 0.0];
    let pulls = (errors * values * lanes.splat(0.5)).swap_pairs();
    errors * openings(lanes, values) + pulls.where_positive(lanes.load(&FULLY_OPEN) - values)
}

/// What each value is multiplied by.
#[inline(always)]
fn openings<L: FloatLanes>(lanes: L, values: L::Floats) -> L::Floats {
    const UNGATED: Eight = [1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0];
    (values.swap_pairs() * lanes.splat(0.5)).min(lanes.splat(1.0)).max(lanes.load(&UNGATED))
}
