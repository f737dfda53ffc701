//! The two lines of a record that mean something: the game that was played, and the main line, which other programs
//! take for it. They differ only while a variation is promoted. The result then waits in a note on the game's last
//! move, since in the header it would be a claim about the variation.

use super::notes::NoteKind;
use super::record::Record;
use super::sgf::{read_result, result_value, write_ending};
use crate::game::{Ending, Move};

pub(crate) struct Lines {
    pub main: Vec<Move>,
    pub played: Vec<Move>,
    /// Of the played line, in SGF's words.
    result: String,
}

impl Lines {
    pub(crate) fn set_ending(&mut self, ending: Option<Ending>) {
        self.result = ending.map(write_ending).unwrap_or_default();
    }
}

impl Record {
    pub(crate) fn lines(&self) -> Lines {
        let (main, stated) = (self.moves(), result_value(self.result, &self.result_text));
        match self.notes.first(NoteKind::Played).filter(|_| stated.is_empty()) {
            Some((end, result)) => Lines { main, played: self.node(end).moves(), result: result.to_owned() },
            None => Lines { played: main.clone(), main, result: stated.to_owned() },
        }
    }

    /// Each line stops where its moves do. Whatever follows there stays, as a variation.
    pub(crate) fn set_lines(&mut self, Lines { main, played, mut result }: Lines) {
        self.notes.remove_all(NoteKind::End);
        self.notes.remove_all(NoteKind::Played);
        if played != main {
            self.promote_line(&played);
            self.add_line(&played).replace(NoteKind::Played, Some(&std::mem::take(&mut result)));
        }
        (self.result, self.result_text) = (read_result(&result), result);
        self.promote_line(&main);
        let end = self.add_line(&main).id();
        if self.node(end).first_child().is_some() {
            self.node_mut(end).replace(NoteKind::End, Some(""));
        }
    }
}
