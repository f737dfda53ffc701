//! A small network over line patterns, which gives a value and a move policy. See `docs/network.md`.

mod file;
mod fold;
mod infer;
pub mod layout;

use std::sync::{Arc, LazyLock, OnceLock};

use fold::Folded;
pub(super) use infer::Inference;

use crate::game::Rule;

pub struct Network {
    /// In the order of [`layout`], in units of 1 / [`layout::UNIT`].
    parameters: Vec<i16>,
    folded: [OnceLock<Arc<Folded>>; Rule::ALL.len()],
}

impl Network {
    pub fn new(parameters: Vec<i16>) -> Network {
        assert_eq!(parameters.len(), layout::PARAMETERS);
        Network { parameters, folded: Default::default() }
    }

    /// The network that is built into the binary.
    pub fn shipped() -> Arc<Network> {
        static SHIPPED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(
                Network::from_bytes(include_bytes!("shipped.net")).expect("the shipped network is whole"),
            )
        });
        SHIPPED.clone()
    }

    pub fn parameters(&self) -> &[i16] {
        &self.parameters
    }

    fn folded(&self, rule: Rule) -> Arc<Folded> {
        self.folded[rule as usize].get_or_init(|| Arc::new(Folded::new(&self.parameters, rule))).clone()
    }
}
