//! Muon, for the weights of a dense layer: it steps along the orthogonal matrix nearest to their momentum, so that the
//! directions of the gradient that are small learn as fast as the large ones.

use crate::tools::train::network::vector::{add, dot};

const MEMORY: f32 = 0.95;
/// The root mean square of a step, in learning rates.
const STEP: f32 = 0.3;
/// The polynomial of the Newton-Schulz iteration, which draws every singular value towards one.
const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
const ITERATIONS: usize = 5;

/// Updates the momentum, and turns the gradient into the step to take against it. Both are by row.
#[inline(always)]
pub fn orthogonal_step(gradient: &mut [f32], momentum: &mut [f32], columns: usize) {
    for (gradient, momentum) in gradient.iter_mut().zip(momentum) {
        *momentum = MEMORY * *momentum + *gradient;
        *gradient += MEMORY * *momentum;
    }
    let [a, b, c] = COEFFICIENTS;
    let rows = gradient.len() / columns;
    // The work goes by the cube of the number of rows, so they must be the shorter side.
    let (mut matrix, short, long) = if rows > columns {
        (transposed(gradient, columns), columns, rows)
    } else {
        (gradient.to_vec(), rows, columns)
    };
    let length = dot(&matrix, &matrix).sqrt().max(1e-12);
    matrix.iter_mut().for_each(|value| *value /= length);
    for _ in 0..ITERATIONS {
        let square = product(&matrix, &transposed(&matrix, long), short);
        let mut factor = vec![0.0; square.len()];
        add(&mut factor, &square, b);
        add(&mut factor, &product(&square, &square, short), c);
        factor.iter_mut().step_by(short + 1).for_each(|diagonal| *diagonal += a);
        matrix = product(&factor, &matrix, long);
    }
    gradient.fill(0.0);
    add(
        gradient,
        &if rows > columns { transposed(&matrix, long) } else { matrix },
        STEP * (long as f32).sqrt(),
    );
}

#[inline(always)]
fn transposed(matrix: &[f32], columns: usize) -> Vec<f32> {
    (0..columns).flat_map(|column| matrix[column..].iter().step_by(columns).copied()).collect()
}

/// `columns` are those of `right`.
#[inline(always)]
fn product(left: &[f32], right: &[f32], columns: usize) -> Vec<f32> {
    let inner = right.len() / columns;
    let mut product = vec![0.0; left.len() / inner * columns];
    for (at, right) in right.chunks_exact(columns).enumerate() {
        for (sums, left) in product.chunks_exact_mut(columns).zip(left.chunks_exact(inner)) {
            add(sums, right, left[at]);
        }
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_direction_gets_as_long_a_step_as_a_large_one() {
        for (columns, places) in [(2, [1, 4]), (3, [1, 5])] {
            let (mut gradient, mut momentum) = ([0.0; 6], [0.0; 6]);
            (gradient[places[0]], gradient[places[1]]) = (50.0, -1.0);
            orthogonal_step(&mut gradient, &mut momentum, columns);
            let steps = gradient.map(|step| step / (STEP * 3f32.sqrt()));
            assert!(
                (0.65..1.25).contains(&steps[places[0]]) && (0.65..1.25).contains(&-steps[places[1]]),
                "{steps:?}"
            );
            assert_eq!((steps.iter().filter(|&&step| step == 0.0).count(), momentum[places[0]]), (4, 50.0));
        }
    }
}
