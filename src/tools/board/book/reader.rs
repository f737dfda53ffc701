//! Looking up the position on show, and again whenever the book changes.

use std::sync::mpsc::Receiver;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::{Link, page};
use crate::session::{BookAnswer, Query};
use crate::tools::book::Book;

/// How often to see whether another tab or program has changed the file, or a fault has gone.
const POLL: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(2);

pub enum Read {
    Watch(Option<Box<Query>>),
    Game(u32),
    /// This tab has changed the book.
    Again,
    End,
}

pub struct Reader {
    link: Link,
    book: Option<Book>,
    query: Option<Box<Query>>,
    /// If the query has been answered, when the file had last been changed by then.
    answered: Option<Option<SystemTime>>,
    fault: Option<String>,
}

impl Reader {
    pub fn new(link: Link) -> Reader {
        Reader { link, book: None, query: None, answered: None, fault: None }
    }

    /// Of the positions that queue up, as under a held key, only the last is looked up.
    pub fn run(mut self, inbox: &Receiver<Read>) {
        (self.link.answer)(BookAnswer::ReadFault(None));
        loop {
            for read in inbox.recv_timeout(POLL).into_iter().chain(inbox.try_iter()) {
                match read {
                    Read::Watch(query) => (self.query, self.answered) = (query, None),
                    Read::Game(id) => self.send_game(id),
                    Read::Again => self.answered = None,
                    Read::End => return,
                }
            }
            self.send_page();
        }
    }

    fn send_page(&mut self) {
        let Some(query) = self.query.clone() else { return };
        let changed_at = self.link.file.changed_at();
        if self.answered == Some(changed_at) {
            return;
        }
        let page = self.read(|book| page::look_up(book, &query));
        let fault = page.as_ref().err().map(|cause| format!("{cause:#}"));
        if let Ok(page) = page {
            self.answered = Some(changed_at);
            (self.link.answer)(BookAnswer::Page(query.id, Box::new(page)));
        }
        if self.fault != fault {
            self.fault.clone_from(&fault);
            (self.link.answer)(BookAnswer::ReadFault(fault));
        }
    }

    fn send_game(&mut self, id: u32) {
        let Some(query) = self.query.clone() else { return };
        let game = self.read(|book| book.game_at(id, &query.game.setup()));
        (self.link.answer)(BookAnswer::Game(query.id, game.map(|(record, place)| (Box::new(record), place))));
    }

    /// After a fault the file is opened anew, since the user may have replaced it.
    fn read<T>(&mut self, work: impl FnOnce(&Book) -> Result<T>) -> Result<T> {
        let book = self.book.take().map_or_else(|| self.link.file.open(PATIENCE), Ok)?;
        let result = work(&book)?;
        self.book = Some(book);
        Ok(result)
    }
}
