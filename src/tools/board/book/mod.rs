//! One tab's use of the book. Another program can lock the file for long, so the session's thread never touches it.
//!
//! The `reader` and the `writer` have a thread each, and so has the `work` of growing or adding while it lasts.

mod file;
mod page;
mod reader;
mod work;
mod writer;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::Builder;

use crate::search::StopSignal;
use crate::session::{BookAnswer, BookRequest, BookWork};
pub use file::BookFile;
use reader::{Read, Reader};
use writer::{Change, Writer};

/// Dropping it stops the work. What is waiting to be written still is.
pub struct TabBook {
    link: Link,
    changes: Sender<Change>,
    /// Stops the latest work.
    stop: StopSignal,
}

/// What each of the threads needs.
#[derive(Clone)]
struct Link {
    file: Arc<BookFile>,
    reads: Sender<Read>,
    answer: Arc<dyn Fn(BookAnswer) + Send + Sync>,
}

impl Link {
    fn note_change(&self) {
        _ = self.reads.send(Read::Again);
    }
}

impl TabBook {
    pub fn new(
        file: Arc<BookFile>,
        answer: impl Fn(BookAnswer) + Send + Sync + 'static,
    ) -> io::Result<TabBook> {
        let ((reads, read_inbox), (changes, change_inbox)) = (channel(), channel());
        let link = Link { file, reads, answer: Arc::new(answer) };
        let (reader, writer) = (Reader::new(link.clone()), Writer::new(link.clone()));
        let book = TabBook { link, changes, stop: StopSignal::new() };
        Builder::new().spawn(move || reader.run(&read_inbox))?;
        Builder::new().spawn(move || writer.run(&change_inbox))?;
        Ok(book)
    }

    pub fn ask(&mut self, request: BookRequest) {
        match request {
            BookRequest::Watch(query) => _ = self.link.reads.send(Read::Watch(query)),
            BookRequest::Game(id) => _ = self.link.reads.send(Read::Game(id)),
            BookRequest::Keep(result) => _ = self.changes.send(Change::Keep(result)),
            BookRequest::Comment(edit) => _ = self.changes.send(Change::Comment(edit)),
            BookRequest::Work(work) => {
                std::mem::take(&mut self.stop).stop();
                if let Some((id, work)) = work {
                    self.start(id, *work);
                }
            }
        }
    }

    fn start(&self, id: u64, work: BookWork) {
        let (link, stop) = (self.link.clone(), self.stop.clone());
        if let Err(cause) = Builder::new().spawn(move || work::run(&link, id, work, &stop)) {
            (self.link.answer)(BookAnswer::Ended(id, Err(cause.into())));
        }
    }
}

impl Drop for TabBook {
    fn drop(&mut self) {
        self.stop.stop();
        _ = self.link.reads.send(Read::End);
    }
}
