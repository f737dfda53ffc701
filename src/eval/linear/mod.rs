//! Linear threat scores: every two lines through an empty point add a weight for the shapes that a stone there
//! would make on them. See `docs/linear.md`.

mod infer;
pub mod layout;

pub(super) use infer::Inference;
