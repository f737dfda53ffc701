//! `sente book`.

mod add;
mod export;
mod filter_args;
mod grow;
mod json;
mod merge;
mod show;

use std::path::Path;

use anyhow::{Result, ensure};

use crate::game::{Game, parse_points};
use crate::tools::book::Book;
use crate::tools::say::outlast_output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show a position's moves, with their values and games
    Show(show::Args),
    /// Search the positions that matter most, and back their values up
    Grow(grow::Args),
    /// Take in games, RenLib trees and Yixin databases
    Add(add::Args),
    /// Write a branch as SGF, RenLib or a Yixin database
    Export(export::Args),
    /// Join other books, or shards, to a book
    Merge(merge::Args),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Show(args) => show::run(args),
        Command::Grow(args) => grow::run(args),
        Command::Add(args) => add::run(args),
        Command::Export(args) => export::run(args),
        Command::Merge(args) => merge::run(args),
    }
}

/// Opens a book for long work, or makes it. A position in its place means that its name was forgotten.
fn open_to_write(path: &Path) -> Result<Book> {
    let is_position =
        path.to_str().is_some_and(|name| parse_points(name).is_ok_and(|moves| !moves.is_empty()));
    ensure!(
        path.exists() || !is_position,
        "{} is a position; name the book's file before it",
        path.display()
    );
    let book = Book::open(path)?;
    book.require_whole()?;
    outlast_output();
    Ok(book)
}

/// For a position that the book does not have. Most often its rule or size is not the book's.
fn nothing_here(book: &Book, game: &Game) -> Result<String> {
    let mut leagues = book.leagues()?;
    leagues.retain(|&league| league != (game.rule(), game.size()));
    if leagues.is_empty() {
        return Ok("the book has nothing on this position".to_owned());
    }
    let flags: Vec<String> =
        leagues.iter().map(|(rule, size)| format!("--rule {rule} --size {size}")).collect();
    Ok(format!(
        "the book has nothing on this position in {} on {}; try {}",
        game.rule(),
        game.size(),
        flags.join(", or ")
    ))
}
