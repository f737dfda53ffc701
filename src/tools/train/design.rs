//! What a list of parameters is being trained to be.

use std::sync::Arc;

use crate::eval::network::layout::Layout;
use crate::eval::network::{Architecture, Network};
use crate::eval::{Tensor, Weights, linear};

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
            Design::Network(architecture) => Layout::of(architecture).tensors(),
            Design::Linear => vec![linear::layout::WEIGHTS],
        }
    }

    pub fn parameter_count(self) -> usize {
        self.tensors().iter().map(|tensor| tensor.places.len()).sum()
    }

    /// The parameters are in units of 1 / [`UNIT`](crate::eval::UNIT).
    pub fn weights(self, parameters: Vec<i16>) -> Weights {
        assert_eq!(parameters.len(), self.parameter_count());
        match self {
            Design::Network(architecture) => {
                Weights::Network(Arc::new(Network::new(architecture, parameters)))
            }
            Design::Linear => Weights::Linear(parameters.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_of_every_design_are_read_as_they_were_written() {
        let mut rng = fastrand::Rng::with_seed(24);
        let wide = "width=64,first=96,products=1,experts=1".parse().unwrap();
        for design in [Design::Linear, Design::Network(Architecture::SIMPLEST), Design::Network(wide)] {
            assert!(design.tensors().windows(2).all(|pair| pair[0].places.end == pair[1].places.start));
            let parameters: Vec<i16> = (0..design.parameter_count()).map(|_| rng.i16(..)).collect();
            let read = Weights::from_bytes(&design.weights(parameters.clone()).to_bytes()).unwrap();
            assert!(Design::of(&read) == design && read.parameters() == parameters, "{design:?}");
        }
    }
}
