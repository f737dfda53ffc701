//! A small network over line patterns, which gives a value and a move policy. See `docs/network.md`.

mod architecture;
mod dense;
mod expert;
pub mod factors;
mod fold;
mod head;
mod infer;
pub mod layout;
mod pools;

use std::sync::{Arc, OnceLock};

pub use architecture::Architecture;
pub use expert::Expert;
use fold::Folded;
use head::Head;
pub(super) use infer::Inference;
use layout::Layout;

use crate::game::Rule;
use crate::threats::Position;

/// A network's parameters, and the tables that inference makes of them.
pub struct Network {
    architecture: Architecture,
    layout: Layout,
    parameters: Vec<i16>,
    /// These two are made when they are first needed.
    folded: [OnceLock<Arc<Folded>>; Rule::ALL.len()],
    heads: [OnceLock<Box<Head>>; Expert::COUNT],
}

impl Network {
    pub(crate) fn new(architecture: Architecture, parameters: Vec<i16>) -> Network {
        let (folded, heads) = (Default::default(), [const { OnceLock::new() }; _]);
        Network { architecture, layout: Layout::of(architecture), parameters, folded, heads }
    }

    pub(crate) fn architecture(&self) -> Architecture {
        self.architecture
    }

    pub(super) fn parameters(&self) -> &[i16] {
        &self.parameters
    }

    fn folded(&self, rule: Rule) -> Arc<Folded> {
        let fold = || Arc::new(Folded::new(&self.layout, &self.parameters, rule));
        self.folded[rule as usize].get_or_init(fold).clone()
    }

    #[inline(always)]
    fn head(&self, position: &Position) -> &Head {
        let expert = Expert::of(position, self.architecture.experts);
        self.heads[expert.index()].get_or_init(|| Box::new(Head::new(&self.layout, &self.parameters, expert)))
    }
}
