//! A `.db` into a book, and a book or a branch out to one.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use super::file::{DbFile, Writer};
use crate::game::Game;
use crate::record::{MAX_MEGABYTES, encoding_named};
use crate::tools::book::notes::Notes;
use crate::tools::book::{Book, Entry, Opinion};
use crate::tools::files::read_file;

/// The format has no signature, so its name must tell.
pub fn is_database(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("db"))
}

/// Reads and checks a whole file. Its results are credited to its name.
pub fn load(path: &Path, encoding: Option<&str>) -> Result<DbFile> {
    let encoding = encoding.map(encoding_named).transpose()?;
    let read = || DbFile::parse(read_file(File::open(path)?, MAX_MEGABYTES)?, &source_name(path), encoding);
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn source_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Every position with an analysis or notes; or those under `branch`, and the moves that lead there.
pub fn export(book: &Book, branch: Option<&Game>, encoding: Option<&str>) -> Result<Writer> {
    let mut writer = Writer::new(encoding.map(encoding_named).transpose()?);
    book.each_entry(branch.map(Game::setup).as_ref(), |setup, entry| {
        writer.add(&setup, &Notes { opinion: Shown::of(&entry).map(|shown| shown.opinion), ..entry.notes })
    })?;
    if let Some(mut game) = branch.filter(|_| writer.positions() > 0).cloned() {
        while !game.moves().is_empty() {
            writer.add_if_missing(&game.setup())?;
            game.undo();
        }
    }
    Ok(writer)
}

/// The one result that Yixin's record has room for.
pub struct Shown {
    pub opinion: Opinion,
    pub is_own: bool,
}

impl Shown {
    /// A label that a person chose, such as `!`, comes first. Then come Sente's proof, somebody's result, Sente's
    /// estimate and somebody's estimate.
    pub fn of(entry: &Entry) -> Option<Shown> {
        let theirs = entry.notes.opinion.clone().map(|opinion| Shown { opinion, is_own: false });
        let Some(value) = entry.value else { return theirs };
        let outranks_own = |Shown { opinion, .. }: &Shown| {
            opinion.label.is_ascii_graphic() && !(opinion.is_result() && value.score.plies().is_some())
        };
        theirs
            .filter(outranks_own)
            .or(Some(Shown { opinion: Opinion::from_value(value, "Sente"), is_own: true }))
    }
}
