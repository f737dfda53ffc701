//! What the user is told and asked, with the buttons that answer.

mod game;
mod opening;
mod panel;
mod study;

use crate::game::Rows;
use crate::tools::board::table::{Mode, Table};
use panel::Prompt;

pub fn prompt(table: &Table, rows: Rows) -> Option<Prompt> {
    match table.mode {
        Mode::Play => table.playing().map(|contest| game::in_game(table, contest, rows)),
        Mode::Study => study::in_study(table, rows),
        Mode::SetUp(_) => Some(
            Prompt::new("Set up a position", "Click a point to put a stone there, and a stone to lift it.")
                .primary("Done", "finishSetUp")
                .button("Clear the board", "clear")
                .button("Cancel", "study"),
        ),
    }
}
