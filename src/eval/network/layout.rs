//! Where each parameter of a network lies. Inference and training share this.
//!
//! A point's channels come in blocks, each with [tables](super::factors) of its own. The blocks are followed by
//! the parts that are added up to make a head: one that all share, one for each variant and, if there are
//! [experts](super::expert), one for each situation and one for each phase.

use std::ops::Range;

use super::Architecture;
use super::expert::{Expert, PHASES};
use super::factors::{BLOCK_LENGTH, TABLES, VIEW};
use crate::eval::features::{OFFSETS, SITUATIONS, VARIANTS, following};
use crate::eval::tensor::Tensor;

/// A row value or activation of this size is 1.0.
pub const ROW_UNIT: i32 = 64;
pub const ROW_LIMIT: i32 = 63;
#[cfg(feature = "tools")]
pub const ACTIVATION_LIMIT: i32 = 127;
/// The pooled activations are divided by this.
pub const POOL_DIVISOR: i32 = 8;

/// The channels of a block: the board as black sees it, then as white does.
pub const CHANNELS: usize = 2 * VIEW;

pub struct Layout {
    pub blocks: usize,
    pub shared_head: Tensor,
    variant_heads: Tensor,
    /// By situation, then by phase. It is empty without experts.
    expert_heads: Tensor,

    // Places within a head. There the mover's view comes first in each block of channels.
    /// From the pool, with a bias for each situation.
    pub first: Layer,
    pub second: Layer,
    pub value: Layer,
    /// From the first hidden layer to the weights with which every candidate's channels are scored.
    pub policy: Layer,
    /// A score for a candidate's offset from the last move, and one for that from the move before.
    pub locality: Range<usize>,
}

pub struct Layer {
    pub inputs: usize,
    pub outputs: usize,
    /// For each input, its weight to every output.
    pub weights: Range<usize>,
    /// For each case, a bias for every output.
    pub biases: Range<usize>,
}

impl Layer {
    fn at(start: usize, inputs: usize, outputs: usize, cases: usize) -> Layer {
        let weights = start..start + inputs * outputs;
        Layer { inputs, outputs, biases: following(weights.clone(), cases * outputs), weights }
    }
}

impl Layout {
    pub fn of(architecture: Architecture) -> Layout {
        let blocks = architecture.width / VIEW;
        let first = Layer::at(0, blocks * CHANNELS, architecture.first, SITUATIONS);
        let second = Layer::at(first.biases.end, first.outputs, architecture.second, 1);
        let value = Layer::at(second.biases.end, second.outputs, 1, 1);
        let policy = Layer::at(value.biases.end, first.outputs, first.inputs, 1);
        let locality = following(policy.biases.clone(), 2 * OFFSETS);
        let shared_head = Tensor::first(locality.end, 0.02).moved(blocks * BLOCK_LENGTH);
        let variant_heads = shared_head.then(VARIANTS * locality.end, 1.0);
        let expert_parts = if architecture.experts { SITUATIONS + PHASES } else { 0 };
        let expert_heads = variant_heads.then(expert_parts * locality.end, 0.3);
        Layout { blocks, shared_head, variant_heads, expert_heads, first, second, value, policy, locality }
    }

    pub fn tensors(&self) -> Vec<Tensor> {
        let tables = (0..self.blocks).flat_map(|block| TABLES.map(|table| table.moved(block * BLOCK_LENGTH)));
        tables
            .chain([&self.shared_head, &self.variant_heads, &self.expert_heads].map(Tensor::clone))
            .collect()
    }

    /// The parts whose sum is this expert's head.
    pub fn parts(&self, expert: Expert) -> impl Iterator<Item = Range<usize>> {
        let length = self.shared_head.places.len();
        let parts = [
            (&self.shared_head, 0),
            (&self.variant_heads, expert.variant),
            (&self.expert_heads, expert.situation),
            (&self.expert_heads, SITUATIONS + expert.phase),
        ];
        parts.into_iter().filter(|(tensor, _)| !tensor.places.is_empty()).map(move |(tensor, number)| {
            let start = tensor.places.start + number * length;
            start..start + length
        })
    }
}
