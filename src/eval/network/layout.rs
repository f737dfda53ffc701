//! Where each parameter of a network lies, and how finely inference keeps it. Inference and training share this.
//!
//! A point's channels come in blocks, each with [tables](super::factors) of its own. With
//! [board lines](super::board_lines), one more block of tables gives the links, and the lines' layer follows. Last come
//! the parts that are added up to make a head: one that all share, one for each variant and, if there are
//! [experts](super::expert), one for each situation and one for each phase.

use std::ops::Range;

use super::Architecture;
use super::expert::{Expert, PHASES};
use super::factors::{BLOCK_LENGTH, VIEW};
use crate::eval::features::{OFFSETS, SITUATIONS, VARIANTS, following};
use crate::simd::{HALF, QUARTER};

/// How some numbers are kept in bytes: `unit` stands for 1.0, and none is beyond ±`limit`.
#[derive(Clone, Copy)]
pub struct Quantisation {
    pub unit: i32,
    pub limit: i32,
}

/// Rows, and the weights with which a point receives. Activations have this unit too, and go up to 127.
pub const ROW: Quantisation = Quantisation { unit: 64, limit: 63 };
/// The weights with which a point sends. They are coarse, so that no board line's sum can overflow.
pub const SEND: Quantisation = Quantisation { unit: 8, limit: 9 };
/// The inputs, weights and outputs of the lines' layer.
pub const LINE: Quantisation = Quantisation { unit: 32, limit: 127 };
/// The pooled activations are divided by this. The pooled summaries are kept in the same unit.
pub const POOL_DIVISOR: i32 = 8;
/// What a point sends or receives is divided by this.
pub const LINK_DIVISOR: i32 = 2;

/// The channels of a block: the board as black sees it, then as white does.
pub const CHANNELS: usize = 2 * VIEW;

pub struct Layout {
    /// How many blocks of channels a point has. The tables of the links come after theirs.
    pub blocks: usize,
    pub lines: Option<LineLayout>,
    pub shared_head: Range<usize>,
    pub variant_heads: Range<usize>,
    /// By situation, then by phase. It is empty without experts, and ends the parameters.
    pub expert_heads: Range<usize>,

    // Places within a head. There the mover's view comes first in each block of channels, and in the lines' channels
    // that follow them.
    /// From the pools, with a bias for each situation.
    pub first: Layer,
    pub second: Layer,
    pub value: Layer,
    /// From the first hidden layer to the weights with which every candidate's channels are scored.
    pub policy: Layer,
    /// A score for a candidate's offset from the last move, and one for that from the move before.
    pub locality: Range<usize>,
    /// From the second hidden layer to the upside, and to the downside.
    pub spread: Option<[Layer; 2]>,
}

/// The layer that makes a summary of a board line's sums, for either colour. That colour's inputs come first.
pub struct LineLayout {
    pub input_biases: Range<usize>,
    pub layer: Layer,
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
        let (blocks, links) = (architecture.width / VIEW, usize::from(architecture.lines));
        let first = Layer::at(0, blocks * CHANNELS + links * HALF, architecture.first, SITUATIONS);
        let second = Layer::at(first.biases.end, first.outputs, architecture.second, 1);
        let value = Layer::at(second.biases.end, second.outputs, 1, 1);
        let policy = Layer::at(value.biases.end, first.outputs, first.inputs, 1);
        let locality = following(policy.biases.clone(), 2 * OFFSETS);
        let spread = architecture.spread.then(|| {
            let upside = Layer::at(locality.end, second.outputs, 1, 1);
            let downside = Layer::at(upside.biases.end, second.outputs, 1, 1);
            [upside, downside]
        });
        let head_length = spread.as_ref().map_or(locality.end, |[_, last]| last.biases.end);

        let tables = 0..(blocks + links) * BLOCK_LENGTH;
        let lines = architecture.lines.then(|| LineLayout {
            input_biases: following(tables.clone(), QUARTER),
            layer: Layer::at(tables.end + QUARTER, HALF, QUARTER, 1),
        });
        let shared_head =
            following(lines.as_ref().map_or(tables, |lines| lines.layer.biases.clone()), head_length);
        let variant_heads = following(shared_head.clone(), VARIANTS * head_length);
        let expert_parts = if architecture.experts { SITUATIONS + PHASES } else { 0 };
        let expert_heads = following(variant_heads.clone(), expert_parts * head_length);
        Layout {
            blocks,
            lines,
            shared_head,
            variant_heads,
            expert_heads,
            first,
            second,
            value,
            policy,
            locality,
            spread,
        }
    }

    /// The layers that every head has, in the order in which they lie.
    #[cfg(feature = "tools")]
    pub fn main_layers(&self) -> [&Layer; 4] {
        [&self.first, &self.second, &self.value, &self.policy]
    }

    /// The parts whose sum is this expert's head.
    pub fn parts(&self, expert: Expert) -> impl Iterator<Item = Range<usize>> {
        let length = self.shared_head.len();
        let parts = [
            (&self.shared_head, 0),
            (&self.variant_heads, expert.variant),
            (&self.expert_heads, expert.situation),
            (&self.expert_heads, SITUATIONS + expert.phase),
        ];
        parts.into_iter().filter(|(heads, _)| !heads.is_empty()).map(move |(heads, number)| {
            let start = heads.start + number * length;
            start..start + length
        })
    }
}
