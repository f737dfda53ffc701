//! The GUI's commands that name a file. None of them writes over one that exists.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::Game;
use crate::record::{Format, ReadOptions, WriteOptions, counted};
use crate::study::Given;
use crate::tools::book::yixin::transfer::{export, is_database, load, source_name};
use crate::tools::book::{Book, Filter, Importer, Trust};
use crate::tools::files::{Destination, SQLITE_MARK, series, starts_with};

pub struct OpenBook {
    pub book: Book,
    is_checked: bool,
    /// The `.db` that this book stands in for.
    database: Option<PathBuf>,
}

impl OpenBook {
    pub fn new(path: &Path, never_writes: bool) -> Result<OpenBook> {
        let book = if never_writes { Book::read(path) } else { Book::open(path) }?;
        Ok(OpenBook { book, is_checked: false, database: None })
    }

    /// A damaged book is not written to. The check reads the whole file, so it waits until it is needed.
    pub fn for_writing(&mut self) -> Result<&Book> {
        if !self.is_checked {
            self.book.require_whole()?;
            self.is_checked = true;
        }
        Ok(&self.book)
    }

    /// There is nothing left to write, but the user should know where the work is.
    pub fn save(&self, say: &dyn Fn(String)) -> Result<()> {
        say(format!("every change is saved as it is made, in {}", self.book.path().display()));
        if let Some(database) = &self.database {
            say(format!(
                "{} is not written to; dbsplit, or `sente book export`, writes a new .db",
                database.display()
            ));
        }
        Ok(())
    }

    /// Takes in a `.db`, another book, or a tree such as RenLib's, which is read as of `game`'s rule and size.
    pub fn merge(&mut self, path: &Path, game: &Game, say: &dyn Fn(String)) -> Result<()> {
        ensure!(path.is_file(), "cannot read {}: there is no such file", path.display());
        let book = self.for_writing()?;
        let mut importer = Importer::new(book);
        if starts_with(path, SQLITE_MARK) {
            say(format!("merged {}", book.merge(&Book::read(path)?, &source_name(path), Trust::Nothing)?.0));
            return Ok(());
        } else if is_database(path) {
            add_database(&mut importer, path, say)?;
        } else {
            add_trees(&mut importer, path, game)?;
        }
        importer.commit()?;
        say(format!("merged {}", importer.added()));
        Ok(())
    }

    pub fn split(&self, path: &Path, game: &Game, say: &dyn Fn(String)) -> Result<()> {
        let writer = export(&self.book, Some(game), None)?;
        writer.omissions().for_each(say);
        ensure!(writer.positions() > 0, "nothing was written: no position under this one can go in a .db");
        let mut out = Destination::first_free(series(path), None)?;
        out.write_with(|output| writer.write(output))?;
        say(format!("wrote {} to {}", counted(writer.positions(), "position"), out.path().display()));
        Ok(())
    }

    pub fn write_lib(&self, path: &Path, game: &Game, say: &dyn Fn(String)) -> Result<()> {
        let (record, _) = self.book.branch(game, &Filter::default(), 1)?;
        let bytes = record.write(Format::RenLib, &WriteOptions::default())?;
        let mut out = Destination::first_free(series(path), None)?;
        out.write(&bytes)?;
        say(format!("wrote {} to {}", counted(record.nodes().count() - 1, "move"), out.path().display()));
        Ok(())
    }
}

/// Opens another book. For Yixin's `NAME.db` that is `NAME.db.book`, which starts as a copy of it.
pub fn switch(
    open: &mut Option<OpenBook>,
    path: &Path,
    never_writes: bool,
    say: &dyn Fn(String),
) -> Result<()> {
    let open_new = || {
        if !is_database(path) || starts_with(path, SQLITE_MARK) {
            return OpenBook::new(path, never_writes);
        }
        let stand_in = path.with_added_extension("book");
        if path.exists() && stand_in.exists() {
            say(format!("{} was copied before; dbmerge takes in what it has gained since", path.display()));
        } else if path.exists() && !never_writes {
            copy_to_book(path, &stand_in, say)?;
        }
        Ok(OpenBook { database: Some(path.to_owned()), ..OpenBook::new(&stand_in, never_writes)? })
    };
    let new = open_new().with_context(|| match open {
        Some(old) => format!("the book is still {}", old.book.path().display()),
        None => "no book is open".to_owned(),
    })?;
    // The GUI puts this name in its title.
    say(format!("DATABASE LOAD START {}", new.book.path().display()));
    say("DATABASE LOAD DONE".to_owned());
    open.insert(new).save(say)
}

/// The book gets its name only once it is complete. A copy that was cut short is continued the next time.
fn copy_to_book(database: &Path, path: &Path, say: &dyn Fn(String)) -> Result<()> {
    let file = load(database, None)?;
    file.omission().into_iter().for_each(say);
    let partial = path.with_added_extension("part");
    let book = Book::open(&partial)?;
    let mut importer = Importer::new(&book);
    file.add_to(&mut importer)?;
    importer.commit()?;
    drop(book);
    std::fs::rename(&partial, path).with_context(|| format!("cannot write {}", path.display()))
}

fn add_database(importer: &mut Importer, path: &Path, say: &dyn Fn(String)) -> Result<()> {
    let file = load(path, None)?;
    file.omission().into_iter().for_each(say);
    file.add_to(importer)
}

fn add_trees(importer: &mut Importer, path: &Path, game: &Game) -> Result<()> {
    let options = ReadOptions { rule: Some(game.rule()), size: Some(game.size()), ..ReadOptions::default() };
    // Made absolute, `-` is a file like any other.
    let input =
        crate::tools::load::open(Some(&std::path::absolute(path)?), Given { options, ..Given::default() })?;
    input.require_whole()?;
    importer.as_trees = Some(true);
    input
        .records(None)?
        .try_for_each(|record| importer.add_record(&input, record, |_| ())?.map_or(Ok(()), Err))
}
