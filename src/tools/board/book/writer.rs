//! Writing analysis and comments. What cannot be written waits, and is tried again.

use std::collections::VecDeque;
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use anyhow::Result;

use super::Link;
use crate::eval::Weights;
use crate::session::{BookAnswer, CommentEdit, SearchResult};
use crate::tools::book::Book;

const PATIENCE: Duration = Duration::from_secs(3);
/// Once the tab has gone, nobody is waiting.
const LAST_PATIENCE: Duration = Duration::from_secs(120);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
/// Beyond so many, the oldest results are given up. A comment never is.
const MAX_WAITING_RESULTS: usize = 10_000;

static NETWORK: LazyLock<u32> = LazyLock::new(|| Weights::shipped().checksum());

pub enum Change {
    Keep(Box<SearchResult>),
    Comment(Box<CommentEdit>),
}

pub struct Writer {
    link: Link,
    comments: VecDeque<CommentEdit>,
    results: VecDeque<SearchResult>,
}

impl Writer {
    pub fn new(link: Link) -> Writer {
        Writer { link, comments: VecDeque::new(), results: VecDeque::new() }
    }

    pub fn run(mut self, inbox: &Receiver<Change>) {
        let mut told = None;
        loop {
            let is_idle = self.comments.is_empty() && self.results.is_empty();
            let next = if is_idle { inbox.recv().map_err(TryRecvError::from) } else { inbox.try_recv() };
            match next {
                Ok(change) => self.queue(change),
                Err(TryRecvError::Disconnected) if is_idle => return,
                Err(TryRecvError::Disconnected) => {
                    _ = self.write_all(LAST_PATIENCE);
                    return;
                }
                Err(TryRecvError::Empty) => {
                    let fault = self.write_all(PATIENCE).err().map(|cause| format!("{cause:#}"));
                    if told != fault {
                        told.clone_from(&fault);
                        (self.link.answer)(BookAnswer::WriteFault(fault));
                    }
                    if told.is_some() {
                        std::thread::sleep(RETRY_PAUSE);
                    }
                }
            }
        }
    }

    fn queue(&mut self, change: Change) {
        match change {
            Change::Comment(edit) => self.comments.push_back(*edit),
            Change::Keep(result) => {
                if self.results.len() == MAX_WAITING_RESULTS {
                    self.results.pop_front();
                }
                self.results.push_back(*result);
            }
        }
    }

    /// The file is opened each time, since the user may have moved or replaced it.
    fn write_all(&mut self, patience: Duration) -> Result<()> {
        let book = self.link.file.open_to_write(patience)?;
        while let Some(edit) = self.comments.front() {
            write_comment(&book, edit)?;
            self.comments.pop_front();
            self.link.note_change();
        }
        while let Some(SearchResult { setup, report }) = self.results.front() {
            book.keep(setup, report, *NETWORK)?;
            self.results.pop_front();
            self.link.note_change();
        }
        Ok(())
    }
}

/// If somebody else has changed the comment meanwhile, both texts stay.
fn write_comment(book: &Book, CommentEdit { setup, before, after }: &CommentEdit) -> Result<()> {
    book.edit(setup, |notes| {
        if notes.comment == *before {
            notes.comment.clone_from(after);
        } else {
            let mut ours = notes.clone();
            ours.comment.clone_from(after);
            notes.absorb(ours);
        }
    })
}
