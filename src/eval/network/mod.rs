//! A small network over line patterns, which gives a value and a move policy. See `docs/network.md`.

mod architecture;
mod dense;
pub mod factors;
mod fold;
mod infer;
pub mod layout;
mod pools;

use std::sync::{Arc, OnceLock};

pub use architecture::Architecture;
use fold::Folded;
pub(super) use infer::Inference;

use crate::game::Rule;

pub struct Network {
    architecture: Architecture,
    parameters: Vec<i16>,
    folded: [OnceLock<Arc<Folded>>; Rule::ALL.len()],
}

impl Network {
    pub(super) fn new(architecture: Architecture, parameters: Vec<i16>) -> Network {
        Network { architecture, parameters, folded: Default::default() }
    }

    pub(super) fn architecture(&self) -> Architecture {
        self.architecture
    }

    pub(super) fn parameters(&self) -> &[i16] {
        &self.parameters
    }

    fn folded(&self, rule: Rule) -> Arc<Folded> {
        let fold = || Arc::new(Folded::new(self.architecture, &self.parameters, rule));
        self.folded[rule as usize].get_or_init(fold).clone()
    }
}
