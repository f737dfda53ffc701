//! The flag that every command which names points shares.

use crate::game::{NotationError, Rows};

#[derive(clap::Args, Clone, Copy)]
pub struct RowsArg {
    /// Where row 1 is, in all points that are read, printed and drawn: top or bottom [default: bottom, but top in a file of moves that run together]
    #[arg(long, env = "SENTE_ROWS", value_name = "EDGE", value_parser = parse)]
    rows: Option<StatedRows>,
}

/// An empty `SENTE_ROWS` counts as unset.
#[derive(Clone, Copy)]
struct StatedRows(Option<Rows>);

fn parse(text: &str) -> Result<StatedRows, NotationError> {
    (!text.is_empty()).then(|| text.parse()).transpose().map(StatedRows)
}

impl RowsArg {
    pub fn stated(self) -> Option<Rows> {
        self.rows?.0
    }

    /// For the points that a person types or reads.
    pub fn of_people(self) -> Rows {
        self.stated().unwrap_or(Rows::Bottom)
    }

    /// For a file of moves that run together, as managers and Sente write them.
    pub fn of_files(self) -> Rows {
        self.stated().unwrap_or(Rows::Top)
    }
}
