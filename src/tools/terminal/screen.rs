//! Showing a game to somebody who only watches it.

use console::Term;

use super::diagram::stone;
pub use super::diagram::{draw_board, draw_numbered};
use crate::game::{Color, Game, Rows};
use crate::tools::say::say;

/// Shows a game on standard output: in place and in colour on a terminal, as plain text in a pipe.
pub struct Screen {
    terminal: Option<Term>,
    pub(super) ascii: bool,
    pub(super) rows: Rows,
    has_drawn: bool,
}

impl Screen {
    pub fn new(ascii: bool, rows: Rows) -> Screen {
        let terminal = Some(Term::stdout()).filter(Term::is_term);
        Screen { ascii: ascii || terminal.is_none(), terminal, rows, has_drawn: false }
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal.is_some()
    }

    pub fn stone(&self, color: Color) -> String {
        stone(color, self.ascii).to_string()
    }

    /// Draws the board under a heading, over the last one if this is a terminal.
    pub fn show(&mut self, heading: &str, game: &Game) {
        if let Some(terminal) = &self.terminal {
            // A terminal that cannot do this simply scrolls.
            let _ = match std::mem::replace(&mut self.has_drawn, true) {
                true => terminal.move_cursor_to(0, 0).and_then(|()| terminal.clear_to_end_of_screen()),
                false => terminal.clear_screen(),
            };
        }
        say!("{heading}\n{}", draw_board(game, self.rows, self.ascii));
    }
}
