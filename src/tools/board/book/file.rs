//! The book's file, which all tabs share.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::Result;

use crate::tools::board::private;
use crate::tools::book::Book;

pub struct BookFile {
    path: PathBuf,
    /// Closing a file drops all of the process's POSIX locks on it, so nobody may open it while it is being created.
    creating: Mutex<()>,
    is_known_whole: AtomicBool,
}

impl BookFile {
    /// Nothing is opened yet, so a bad file cannot keep the board from starting.
    pub fn new(path: PathBuf) -> BookFile {
        BookFile { path, creating: Mutex::new(()), is_known_whole: AtomicBool::new(false) }
    }

    /// `patience` is how long each later use waits for another program's lock. Opening it waits far longer.
    pub(super) fn open(&self, patience: Duration) -> Result<Book> {
        {
            let _alone = self.creating.lock().unwrap_or_else(PoisonError::into_inner);
            // This fails if it exists. Any other cause is told by the opening.
            _ = private::create_empty(&self.path);
        }
        let book = Book::open(&self.path)?;
        book.set_patience(patience)?;
        Ok(book)
    }

    /// The first time, this reads all of it, so that nothing is written into a damaged file.
    pub(super) fn open_to_write(&self, patience: Duration) -> Result<Book> {
        let book = self.open(patience)?;
        if !self.is_known_whole.load(Relaxed) {
            book.require_whole()?;
            self.is_known_whole.store(true, Relaxed);
        }
        Ok(book)
    }

    pub(super) fn changed_at(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|file| file.modified()).ok()
    }
}
