//! The vector instructions against the portable code.

use std::array::from_fn;
use std::fmt::Debug;

use fastrand::Rng;

use super::*;

/// Runs seeded trials with the best instructions and with the portable ones.
fn assert_twins<T: Debug + PartialEq>(trial: impl Fn(Isa, &mut Rng) -> T) {
    #[cfg(target_arch = "x86_64")]
    assert_eq!(matches!(Isa::best(), Isa::Avx2(_)), is_x86_feature_detected!("avx2"), "AVX2 goes untested");
    #[cfg(target_arch = "aarch64")]
    assert!(matches!(Isa::best(), Isa::Vector128), "NEON goes untested");
    for seed in 0..300 {
        let [best, portable] = [Isa::best(), Isa::Portable].map(|isa| trial(isa, &mut Rng::with_seed(seed)));
        assert_eq!(best, portable, "seed {seed}");
    }
}

#[test]
fn the_kernels_of_points_and_heads_are_twins() {
    assert_twins(|isa, rng| {
        let rows: [Row; 8] = from_fn(|_| Row(from_fn(|_| rng.i8(-63..=63))));
        let (weights, square) = (from_fn(|_| rng.i8(..)), from_fn(|_| Tile(from_fn(|_| rng.i16(..)))));
        let (mut pool, mut sums) = (from_fn(|_| rng.i16(..)), [5; PANEL]);
        dispatch!(isa, |lanes| {
            let [after, before] = [0, 4].map(|first| lanes.activate(from_fn(|row| &rows[first + row])));
            let activations = rows.each_ref().map(|row| lanes.activate([row, row, &rows[0], &rows[1]]));
            let pair = |at: usize| ([after, before][at % 3 / 2], &activations[at % 8]);
            lanes.add_differences(&mut pool, rng.usize(..300), pair);
            lanes.multiply(&pool.as_chunks().0[1], &square, &mut sums);
            let dots = lanes.dots(from_fn(|at| &activations[at].0), &weights);
            (after, lanes.gate(&after), lanes.halves(&after), dots, pool, sums)
        })
    });
}

#[test]
fn the_kernels_of_board_lines_are_twins() {
    assert_twins(|isa, rng| {
        // Small numbers stay between the clamps, and large ones reach every limit.
        let shift = rng.u8(..6);
        let values: [Half; 5] = from_fn(|_| Half(from_fn(|_| rng.i8(0..) >> shift)));
        let weights: [Half; HALF] = from_fn(|_| Half(from_fn(|_| rng.i8(-63..=63) >> shift)));
        let numbers: [[i16; HALF]; 3] = from_fn(|_| from_fn(|_| rng.i16(..) >> shift));
        let layer =
            LineLayer::new(|at| numbers[0][at], |from, to| 2 * weights[from].0[to], |at| numbers[1][at]);
        let mut sums = LineSums::from_fn(|at| numbers[2][at]);
        dispatch!(isa, |lanes| {
            lanes.send(&mut sums, [&values[0], &values[1]], [&weights[0], &weights[1]]);
            let heard = lanes.receive(&values[4], from_fn(|at| &values[at]), from_fn(|at| &weights[at]));
            let inputs = lanes.line_inputs(&sums, &layer);
            (
                sums,
                inputs,
                lanes.summarise(&inputs, &layer),
                heard,
                lanes.dots([&heard.0; BATCH], &weights[5].0),
            )
        })
    });
}

#[test]
fn the_line_layers_are_twins_on_both_sides_of_saturation() {
    assert_twins(|isa, rng| {
        // One colour's inputs pull up and the other's down, so a sum that saturates shows in an output between the clamps.
        let (sign, size, bias) = ([1, -1][rng.usize(..2)], rng.i8(17..), rng.i16(0..4000));
        let layer = LineLayer::new(
            |_| 0,
            |from, _| if from < QUARTER { sign * size } else { -sign * size },
            |_| bias,
        );
        let summarise = |input: i8| dispatch!(isa, |lanes| lanes.summarise(&Half([input; HALF]), &layer));
        (0..=127).map(summarise).collect::<Vec<_>>()
    });
}

#[test]
fn the_line_layer_treats_the_colours_alike() {
    // Output 3 of each colour is its own input 1, doubled, less the other colour's input 10, plus one.
    let weight = |from, to| match (from, to) {
        (1, 3) => 64,
        (26, 3) => -32,
        _ => 0,
    };
    let layer = LineLayer::new(|at| if at == 1 { -32 } else { 0 }, weight, |at| if at == 3 { 32 } else { 0 });
    let sums = LineSums::from_fn(|at| match at {
        1 => 32 * 21,
        10 => 32 * 7,
        17 => 32 * 42,
        26 => 32 * 14,
        _ => 0,
    });
    let expected = from_fn(|at| match at {
        3 => 2 * 20 - 14 + 1,
        19 => 2 * 41 - 7 + 1,
        _ => 0,
    });
    assert_eq!(Portable.summarise(&Portable.line_inputs(&sums, &layer), &layer), Half(expected));
}

#[cfg(feature = "tools")]
#[test]
fn the_floats_are_twins() {
    assert_twins(|isa, rng| {
        let [one, other]: [Eight; 2] = from_fn(|_| from_fn(|_| f32::from(rng.i8(-9..9)) / 3.0));
        dispatch!(isa, |lanes| {
            let (a, b) = (lanes.load(&one), lanes.load(&other));
            [a * b + a - lanes.splat(0.1), a.min(b), a.max(b), a.floor(), a.where_positive(b), a.swap_pairs()]
                .map(|floats| floats.eight().map(f32::to_bits))
        })
    });
}
