use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::record::counted;
use crate::tools::book::Book;
use crate::tools::files::is_same_file;
use crate::tools::say::{outlast_output, say};

#[derive(clap::Args)]
pub struct Args {
    /// The book that takes the others in, and is made if it is missing
    book: PathBuf,
    /// The books to take in, which are not changed
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<PathBuf>,
    /// They are somebody else's: show their values as theirs, and never play or announce a win by them
    #[arg(long)]
    theirs: bool,
}

pub fn run(args: &Args) -> Result<()> {
    // A pattern such as *.book may name the book itself.
    let others: Vec<&PathBuf> = args.others.iter().filter(|other| !is_same_file(other, &args.book)).collect();
    ensure!(!others.is_empty(), "a book cannot be merged with itself");
    others.iter().try_for_each(|other| Book::read(other)?.require_whole())?;
    let book = Book::open(&args.book)?;
    book.require_whole()?;
    outlast_output();
    for other in others {
        let source = other.file_name().filter(|_| args.theirs).map(|name| name.to_string_lossy());
        let (added, analyses) = book.merge(&Book::read(other)?, source.as_deref())?;
        let analyses = format!("new or deeper analysis of {}", counted(analyses, "position"));
        say!("{}: {added}; {analyses}", other.display());
    }
    Ok(())
}
