use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::open_to_write;
use crate::record::counted;
use crate::tools::book::{Book, Trust};
use crate::tools::files::is_same_file;
use crate::tools::say::say;

#[derive(clap::Args)]
pub struct Args {
    /// The book that takes the others in, and is made if it is missing
    book: PathBuf,
    /// The books to take in, which are not changed
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<PathBuf>,
    /// Only show their values, as theirs, and never play by them
    #[arg(long)]
    theirs: bool,
    /// They are your own: take their proofs without searching for them again
    #[arg(long, conflicts_with = "theirs")]
    trust: bool,
}

pub fn run(args: &Args) -> Result<()> {
    // A pattern such as *.book may name the book itself.
    let others: Vec<&PathBuf> = args.others.iter().filter(|other| !is_same_file(other, &args.book)).collect();
    ensure!(!others.is_empty(), "a book cannot be merged with itself");
    others.iter().try_for_each(|other| Book::read(other)?.require_whole())?;
    let book = open_to_write(&args.book)?;
    let trust = match (args.theirs, args.trust) {
        (true, _) => Trust::Nothing,
        (_, true) => Trust::Everything,
        _ => Trust::Estimates,
    };
    for other in others {
        let source = other.file_name().unwrap_or_default().to_string_lossy();
        let (added, analyses) = book.merge(&Book::read(other)?, &source, trust)?;
        let analyses = format!("new or deeper analysis of {}", counted(analyses, "position"));
        say!("{}: {added}; {analyses}", other.display());
    }
    Ok(())
}
