//! The parameters of a network that has learned nothing.

use fastrand::Rng;

use crate::eval::network::Architecture;
use crate::eval::network::factors::{BLOCK_LENGTH, SHAPES_BY_SLANT};
use crate::eval::network::layout::Layout;
use crate::tools::train::Design;

/// Only the shapes start with opinions among the rows; finer patterns start as their shapes do.
pub fn random_parameters(architecture: Architecture, rng: &mut Rng) -> Vec<f32> {
    let layout = Layout::of(architecture);
    let mut parameters = vec![0.0; Design::Network(architecture).parameter_count()];
    let mut scatter = |values: &mut [f32], spread: f32| values.fill_with(|| (rng.f32() * 2.0 - 1.0) * spread);
    for tables in parameters.chunks_mut(BLOCK_LENGTH).take(layout.blocks) {
        let shapes = &mut tables[SHAPES_BY_SLANT.places];
        let (straight, diagonal) = shapes.split_at_mut(shapes.len() / 2);
        scatter(straight, 0.12);
        diagonal.copy_from_slice(straight);
    }
    let shared = &mut parameters[layout.shared_head.places];
    for (layer, gain) in
        [(&layout.first, 0.8), (&layout.second, 2.0), (&layout.value, 1.0), (&layout.policy, 0.5)]
    {
        scatter(&mut shared[layer.weights.clone()], gain / (layer.inputs as f32).sqrt());
    }
    shared[layout.first.biases].fill(0.3);
    scatter(&mut shared[layout.policy.biases], 0.5);
    parameters
}
