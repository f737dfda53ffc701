//! The parameters of a network that has learned nothing.

use fastrand::Rng;

use super::AuxiliaryHead;
use crate::eval::network::Architecture;
use crate::eval::network::factors::{BLOCK_LENGTH, PATTERNS_BY_SLANT, VIEW};
use crate::eval::network::layout::Layout;
use crate::eval::{Score, Spread};

/// Only the patterns start with opinions among the rows; finer factors start as their patterns do.
pub fn random_parameters(architecture: Architecture, rng: &mut Rng) -> Vec<f32> {
    let layout = Layout::of(architecture);
    let mut parameters = vec![0.0; layout.expert_heads.end + AuxiliaryHead::length(&layout)];
    let mut scatter = |values: &mut [f32], mean: f32, spread: f32| {
        values.fill_with(|| mean + (rng.f32() * 2.0 - 1.0) * spread)
    };
    let blocks = layout.blocks + usize::from(architecture.lines);
    for (block, tables) in parameters.chunks_mut(BLOCK_LENGTH).take(blocks).enumerate() {
        let (straight, diagonal) = tables[PATTERNS_BY_SLANT].split_at_mut(PATTERNS_BY_SLANT.len() / 2);
        if block < layout.blocks {
            scatter(straight, 0.0, 0.12);
        } else {
            for (send, receive) in straight.chunks_mut(VIEW).map(|view| view.split_at_mut(VIEW / 2)) {
                scatter(send, 0.4, 0.4);
                scatter(receive, 0.0, 0.5);
            }
        }
        diagonal.copy_from_slice(straight);
    }
    if let Some(lines) = layout.lines {
        scatter(&mut parameters[lines.layer.weights], 0.0, 1.7 / (lines.layer.inputs as f32).sqrt());
    }
    let shared = &mut parameters[layout.shared_head];
    for (layer, gain) in
        [(&layout.first, 0.8), (&layout.second, 2.0), (&layout.value, 1.0), (&layout.policy, 0.5)]
    {
        scatter(&mut shared[layer.weights.clone()], 0.0, gain / (layer.inputs as f32).sqrt());
    }
    shared[layout.first.biases].fill(0.3);
    for layer in layout.spread.into_iter().flatten() {
        shared[layer.biases].fill(Spread::USUAL.upside as f32 / Score::PER_LOGIT as f32);
    }
    scatter(&mut shared[layout.policy.biases], 0.0, 0.5);
    parameters
}
