//! What the user is told and asked, with the buttons that answer.

mod game;
mod opening;
mod study;

use serde::Serialize;
use ts_rs::TS;

use crate::game::Rows;
use crate::session::command::Command;
use crate::session::table::{Mode, Table};

#[derive(Serialize, TS)]
pub struct Prompt {
    title: String,
    detail: String,
    busy: bool,
    buttons: Vec<Button>,
}

#[derive(Serialize, TS)]
struct Button {
    label: String,
    command: Command,
    primary: bool,
}

impl Prompt {
    pub fn of(table: &Table, rows: Rows) -> Option<Prompt> {
        match table.mode {
            Mode::Play => table.playing().map(|live| game::in_game(table, live, rows)),
            Mode::Study => study::in_study(table, rows),
            Mode::SetUp(_) => Some(
                Prompt::new(
                    "Set up a position",
                    "Click a point to put a stone there, and a stone to lift it.",
                )
                .primary("Done", Command::FinishSetUp)
                .button("Clear the board", Command::Clear)
                .button("Cancel", Command::Study),
            ),
        }
    }

    fn new(title: impl Into<String>, detail: impl Into<String>) -> Prompt {
        Prompt { title: title.into(), detail: detail.into(), busy: false, buttons: Vec::new() }
    }

    fn busy(self) -> Prompt {
        Prompt { busy: true, ..self }
    }

    fn button(mut self, label: &str, command: Command) -> Prompt {
        self.buttons.push(Button { label: label.into(), command, primary: false });
        self
    }

    fn primary(mut self, label: &str, command: Command) -> Prompt {
        self.buttons.push(Button { label: label.into(), command, primary: true });
        self
    }
}
