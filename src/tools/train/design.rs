//! What a list of parameters is being trained to be.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use fastrand::Rng;

use super::network::{AuxiliaryHead, grow};
use crate::eval::network::factors::{BLOCK_LENGTH, PATTERNS_BY_SLANT};
use crate::eval::network::layout::{Layer, Layout};
use crate::eval::network::{Architecture, Network};
use crate::eval::{UNIT, Weights, linear};

/// A run of parameters that are trained alike.
#[derive(Clone, Copy)]
pub struct Tensor {
    pub length: usize,
    /// How hard training pulls it towards zero. A tensor that few samples see is pulled harder, which leaves
    /// the shared ones to speak.
    pub decay: f32,
    /// A factor on the learning rate.
    pub rate: f32,
    /// For a matrix that every sample sees, the length of its rows.
    pub columns: Option<usize>,
}

impl Tensor {
    fn plain(length: usize, decay: f32) -> Tensor {
        Tensor { length, decay, rate: 1.0, columns: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    Network(Architecture),
    Linear,
}

impl Design {
    pub fn of(weights: &Weights) -> Design {
        match weights {
            Weights::Network(network) => Design::Network(network.architecture()),
            Weights::Linear(_) => Design::Linear,
        }
    }

    /// In order, and with no gap between them.
    pub fn tensors(self) -> Vec<Tensor> {
        match self {
            Design::Network(architecture) => network_tensors(&Layout::of(architecture)),
            Design::Linear => vec![Tensor::plain(linear::layout::COUNT, 0.005)],
        }
    }

    /// Those that are trained, of which the stored ones come first.
    pub fn parameter_count(self) -> usize {
        self.tensors().iter().map(|tensor| tensor.length).sum()
    }

    /// What is stored of these parameters.
    pub fn weights(self, parameters: &[f32]) -> Weights {
        assert_eq!(parameters.len(), self.parameter_count());
        let rounded = parameters.iter().map(|parameter| (parameter * UNIT as f32).round() as i16);
        match self {
            Design::Network(architecture) => {
                let stored = rounded.take(Layout::of(architecture).expert_heads.end).collect();
                Weights::Network(Arc::new(Network::new(architecture, stored)))
            }
            Design::Linear => Weights::Linear(rounded.collect()),
        }
    }
}

/// The parameters with which training goes on from these weights.
pub fn parameters_of(weights: &Weights) -> Vec<f32> {
    let stored = weights.parameters().iter().map(|&parameter| f32::from(parameter) / UNIT as f32);
    stored.chain(std::iter::repeat(0.0)).take(Design::of(weights).parameter_count()).collect()
}

/// A network with a larger head, which judges as these weights do.
pub fn grown(weights: &Weights, to: Architecture, seed: u64) -> Result<Weights> {
    let Design::Network(from) = Design::of(weights) else { bail!("the linear scores have no shape") };
    let grown = grow(&parameters_of(weights), from, to, &mut Rng::with_seed(seed));
    Ok(Design::Network(to)
        .weights(&grown.with_context(|| format!("it has the shape {from}, and --shape means {to}"))?))
}

fn network_tensors(layout: &Layout) -> Vec<Tensor> {
    let common = |length| Tensor::plain(length, 0.02);
    let dense = |layer: &Layer| {
        let columns = Some(layer.outputs).filter(|&outputs| outputs > 1);
        [Tensor { columns, ..common(layer.weights.len()) }, common(layer.biases.len())]
    };
    let tables = [common(PATTERNS_BY_SLANT.end), Tensor::plain(BLOCK_LENGTH - PATTERNS_BY_SLANT.end, 0.5)];
    let mut tensors = tables.repeat(layout.blocks);
    if let Some(lines) = &layout.lines {
        tensors
            .extend(tables.into_iter().chain([common(lines.input_biases.len())]).chain(dense(&lines.layer)));
    }
    tensors.extend(layout.main_layers().into_iter().flat_map(dense));
    tensors.push(common(layout.shared_head.len() - layout.locality.start));
    // The parts learn slowly, and so leave to the shared head what it can learn.
    let parts = [(&layout.variant_heads, 1.0), (&layout.expert_heads, 0.3)];
    tensors.extend(parts.map(|(heads, decay)| Tensor { rate: 0.25, ..Tensor::plain(heads.len(), decay) }));
    tensors.push(common(AuxiliaryHead::length(layout)));
    tensors
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_of_every_design_are_read_as_they_were_written() {
        let mut rng = fastrand::Rng::with_seed(24);
        let wide = "width=64,first=96,products=1,experts=1,lines=1,spread=1".parse().unwrap();
        for design in [Design::Linear, Design::Network(Architecture::SIMPLEST), Design::Network(wide)] {
            let parameters: Vec<f32> =
                (0..design.parameter_count()).map(|_| f32::from(rng.i16(..)) / UNIT as f32).collect();
            let read = Weights::from_bytes(&design.weights(&parameters).to_bytes()).unwrap();
            let stored = parameters.len() - if design == Design::Linear { 0 } else { 33 };
            assert_eq!((Design::of(&read), read.parameters().len()), (design, stored));
            assert!(parameters_of(&read)[..stored] == parameters[..stored], "{design:?}");
        }
    }
}
