//! The two ways to talk with the person at the keyboard.

use std::io::{IsTerminal, stdin};
use std::path::Path;

use crossterm::event::KeyCode;

use super::keyboard::Capture;
use super::live::Live;
use super::screen::Screen;
use crate::game::{Game, Rows};
use crate::record::printable;
use crate::tools::prompt;
use crate::tools::say::say;

/// Line by line, as a script needs it, or [`Live`] for a person at a terminal.
pub struct Dialogue {
    pub screen: Screen,
    /// Whether the answers come from a keyboard.
    pub is_attended: bool,
    /// Begins with the first board.
    live: Option<Live>,
    /// Waits for the next question, so that no board is drawn over it unread.
    news: Vec<String>,
}

impl Dialogue {
    /// If the game's `source` has used up standard input, the keys come from the terminal itself.
    pub fn new(ascii: bool, rows: Rows, source: Option<&Path>) -> Dialogue {
        let screen = Screen::new(ascii, rows);
        let has_terminal = || screen.is_terminal() && Capture::new().is_ok();
        let is_attended = stdin().is_terminal() || source == Some(Path::new("-")) && has_terminal();
        Dialogue { screen, is_attended, live: None, news: Vec::new() }
    }

    /// Whether keys are read one by one.
    pub fn is_live(&self) -> bool {
        self.is_attended
            && self.screen.is_terminal()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    pub fn show(&mut self, heading: &str, game: &Game) {
        if self.is_live() {
            let start = || Live::new(game, self.screen.rows, self.screen.ascii);
            self.live.get_or_insert_with(start).show(heading, game);
        } else {
            self.screen.show(heading, game);
        }
    }

    pub fn tell(&mut self, text: &str) {
        match &mut self.live {
            Some(live) => live.tell(text),
            None => say!("{text}"),
        }
    }

    pub fn tell_later(&mut self, text: String) {
        self.news.push(text);
    }

    /// Repeats notes on the game that went to standard error, if a board will be drawn over them.
    pub fn repeat_notes(&mut self, notes: Vec<String>) {
        if self.is_live() {
            self.news.extend(notes.iter().map(|note| format!("note: {}", printable(note))));
        }
    }

    fn tell_news(&mut self) {
        std::mem::take(&mut self.news).iter().for_each(|text| self.tell(text));
    }

    /// Tells something that is too long to stand under the board.
    pub fn tell_at_length(&mut self, page: &'static str) {
        match &mut self.live {
            Some(live) => live.page = Some(page),
            None => say!("{page}"),
        }
    }

    /// Returns `None` for Ctrl-C, or if there is no keyboard.
    pub fn ask_for_key(&mut self, prompt: &str) -> Option<KeyCode> {
        self.tell_news();
        self.live.as_mut()?.ask_for_key(prompt)
    }

    /// Returns the answer, or `None` if there will be no more.
    pub fn ask(&mut self, question: &str) -> Option<String> {
        self.tell_news();
        match &mut self.live {
            Some(live) => live.ask(question),
            None => prompt::ask(question),
        }
    }
}
