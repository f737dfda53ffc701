//! Where each parameter of a network lies. Inference and training share this.
//!
//! A point's channels come in blocks, each with [tables](super::factors) of its own. The blocks are followed by
//! a head that every variant shares, and then by one for each variant, which is added to it.

use std::ops::Range;

use super::Architecture;
use super::factors::{BLOCK_LENGTH, TABLES, VIEW};
use crate::eval::features::{OFFSETS, SITUATIONS, VARIANTS, following, variant};
use crate::eval::tensor::Tensor;
use crate::game::{Color, Rule};

/// A row value or activation of this size is 1.0.
pub const ROW_UNIT: i32 = 64;
pub const ROW_LIMIT: i32 = 63;
pub const ACTIVATION_LIMIT: i32 = 127;
/// The pooled activations are divided by this.
pub const POOL_DIVISOR: i32 = 8;

/// The channels of a block: the board as black sees it, then as white does.
pub const CHANNELS: usize = 2 * VIEW;

pub struct Layout {
    pub blocks: usize,
    pub shared_head: Tensor,
    variant_heads: Tensor,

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
        Layout { blocks, shared_head, variant_heads, first, second, value, policy, locality }
    }

    pub fn tensors(&self) -> Vec<Tensor> {
        let tables = (0..self.blocks).flat_map(|block| TABLES.map(|table| table.moved(block * BLOCK_LENGTH)));
        tables.chain([self.shared_head.clone(), self.variant_heads.clone()]).collect()
    }

    /// The two heads whose sum this mover uses.
    pub fn heads(&self, rule: Rule, mover: Color) -> [Range<usize>; 2] {
        let length = self.shared_head.places.len();
        let start = self.variant_heads.places.start + variant(rule, mover) * length;
        [self.shared_head.places.clone(), start..start + length]
    }
}

/// The channel of the pool that is this input of a head.
#[inline(always)]
pub fn channel(input: usize, mover: Color) -> usize {
    input ^ (mover.index() * VIEW)
}
