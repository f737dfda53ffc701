//! Linear pattern scores: every two lines through an empty point add a weight for the patterns that a stone there
//! would make on them.

mod evaluator;
pub mod layout;

pub(super) use evaluator::LinearEvaluator;
