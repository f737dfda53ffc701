//! `sente book`.

mod add;
mod export;
mod filter_args;
mod grow;
mod json;
mod merge;
mod show;

use anyhow::Result;

use crate::game::Game;
use crate::tools::book::Book;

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

/// For a position that the book does not have. Most often its rule or size is not the book's.
fn nothing_here(book: &Book, game: &Game) -> Result<String> {
    let leagues = book.leagues()?;
    if leagues.is_empty() || leagues.contains(&(game.rule(), game.size())) {
        return Ok("the book has nothing on this position".to_owned());
    }
    let flags: Vec<String> =
        leagues.iter().map(|(rule, size)| format!("--rule {rule} --size {size}")).collect();
    Ok(format!("the book has nothing in {} on {}; try {}", game.rule(), game.size(), flags.join(", or ")))
}
