//! A small network over line patterns, which gives a value and a move policy. See `docs/network.md`.

mod fold;
mod infer;
pub mod layout;

use std::sync::{Arc, OnceLock};

use fold::Folded;
pub(super) use infer::Inference;

use crate::game::Rule;

pub struct Network {
    parameters: Vec<i16>,
    folded: [OnceLock<Arc<Folded>>; Rule::ALL.len()],
}

impl Network {
    pub(super) fn new(parameters: Vec<i16>) -> Network {
        Network { parameters, folded: Default::default() }
    }

    pub(super) fn parameters(&self) -> &[i16] {
        &self.parameters
    }

    fn folded(&self, rule: Rule) -> Arc<Folded> {
        self.folded[rule as usize].get_or_init(|| Arc::new(Folded::new(&self.parameters, rule))).clone()
    }
}
