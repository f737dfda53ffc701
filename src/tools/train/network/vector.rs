//! Float arithmetic, written so that the compiler turns it into vector instructions.

use std::array::from_fn;
use std::hint::black_box;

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
pub fn gate(values: &mut [f32]) {
    for values in values.as_chunks_mut::<8>().0 {
        let openings = openings(*values);
        *values = from_fn(|at| values[at] * openings[at]);
    }
}

/// Turns the errors of what [`gate`] made of these values into the errors of the values.
#[inline(always)]
pub fn ungate(errors: &mut [f32], values: &[f32]) {
    for (errors, &values) in errors.as_chunks_mut::<8>().0.iter_mut().zip(values.as_chunks::<8>().0) {
        let (after, openings) = (*errors, openings(values));
        let pulls = swap_pairs(from_fn(|at| after[at] * values[at] * 0.5));
        *errors = from_fn(|at| after[at] * openings[at] + keep_if(values[at] < FULLY_OPEN[at], pulls[at]));
    }
}

/// The value from which a gate opens no further. One that is not a gate is there already.
const FULLY_OPEN: [f32; 8] = [2.0, 0.0, 2.0, 0.0, 2.0, 0.0, 2.0, 0.0];

/// What each value is multiplied by. All eight are treated alike, or the compiler would take them one by one.
#[inline(always)]
fn openings(values: [f32; 8]) -> [f32; 8] {
    swap_pairs(from_fn(|at| if values[at] < FULLY_OPEN[at] { values[at] * 0.5 } else { 1.0 }))
}

#[inline(always)]
fn swap_pairs(values: [f32; 8]) -> [f32; 8] {
    from_fn(|at| values[at ^ 1])
}
