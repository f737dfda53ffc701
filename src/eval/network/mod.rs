//! The NNUE: a small network over line patterns, which gives a value and a move policy. See `docs/network.md`.

mod accumulator;
mod architecture;
pub mod board_lines;
mod dense;
mod expert;
pub mod factors;
mod head;
mod inference;
pub mod layout;
mod row_tables;
#[cfg(test)]
mod tests;
mod undo_stack;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use architecture::Architecture;
pub use expert::Expert;
use head::Head;
pub(super) use inference::Inference;
use layout::Layout;
use row_tables::RowTables;

use crate::game::Rule;
use crate::threats::Position;

/// A rule's tables take up to 10 MB, so those of all five would not fit the least memory that a manager allows.
const KEPT_RULES: usize = 2;

/// A network's parameters, and the tables that inference makes of them.
pub struct Network {
    architecture: Architecture,
    layout: Layout,
    parameters: Vec<i16>,
    /// These two are made when they are needed. The rule used last comes first.
    tables: Mutex<Vec<(Rule, Arc<RowTables>)>>,
    heads: [OnceLock<Box<Head>>; Expert::COUNT],
}

impl Network {
    pub(crate) fn new(architecture: Architecture, parameters: Vec<i16>) -> Network {
        let (tables, heads) = (Default::default(), [const { OnceLock::new() }; _]);
        Network { architecture, layout: Layout::of(architecture), parameters, tables, heads }
    }

    pub(crate) fn architecture(&self) -> Architecture {
        self.architecture
    }

    pub(super) fn parameters(&self) -> &[i16] {
        &self.parameters
    }

    fn tables(&self, rule: Rule) -> Arc<RowTables> {
        let mut kept = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.extract_if(.., |kept| kept.0 == rule).next();
        kept.truncate(KEPT_RULES - 1);
        let tables = known
            .map_or_else(|| Arc::new(RowTables::new(&self.layout, &self.parameters, rule)), |known| known.1);
        kept.insert(0, (rule, tables.clone()));
        tables
    }

    #[inline(always)]
    fn head(&self, position: &Position) -> &Head {
        let expert = Expert::of(position, self.architecture.experts);
        self.heads[expert.index()].get_or_init(|| Box::new(Head::new(&self.layout, &self.parameters, expert)))
    }
}
