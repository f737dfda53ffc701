//! The flag that every command which names points shares.

use crate::game::Rows;

#[derive(clap::Args, Clone, Copy)]
pub struct RowsArg {
    /// Where row 1 is in the points that are read, printed and drawn: top, or bottom as players count
    #[arg(long, env = "SENTE_ROWS", value_name = "EDGE", default_value = "top", value_parser = parse)]
    pub rows: Rows,
}

/// An empty `SENTE_ROWS` counts as unset.
fn parse(text: &str) -> Result<Rows, crate::game::NotationError> {
    if text.is_empty() { Ok(Rows::default()) } else { text.parse() }
}
