use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::filter_args::FilterArgs;
use super::nothing_here;
use crate::game::Game;
use crate::record::{Format, WriteOptions, counted};
use crate::tools::book::{Book, yixin};
use crate::tools::cli::common::{Overwrite, require_other_file};
use crate::tools::cli::study::position::PositionArgs;
use crate::tools::files::{Destination, record_format};
use crate::tools::say::{remark, say};

#[derive(clap::Args)]
pub struct Args {
    /// The book's file
    book: PathBuf,
    #[command(flatten)]
    position: PositionArgs,
    /// The file to write: by its ending RenLib's .lib, Yixin's .db, or SGF
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Write the games that reached the position, as SGF, in place of the tree
    #[arg(long)]
    games: bool,
    /// Leave out a move that is known only from fewer games than this
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "games")]
    min_games: u32,
    /// The encoding of the text in a .lib or .db, such as gbk [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    out_encoding: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    filter: FilterArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (book, game) = (Book::read(&args.book)?, args.position.one()?);
    require_other_file(&args.out, &args.book)?;
    // Yixin's database holds positions, and is no format of records.
    let format = (!yixin::is_database(&args.out)).then(|| record_format(&args.out).ok());
    ensure!(
        format.is_none_or(|format| matches!(format, Some(Format::Sgf | Format::RenLib))),
        "cannot write {}: a branch is written as .sgf, .lib or .db",
        args.out.display()
    );
    let format = format.flatten();
    ensure!(format == Some(Format::Sgf) || !args.games, "--games writes SGF");
    ensure!(
        format != Some(Format::Sgf) || args.out_encoding.is_none(),
        "--out-encoding is only for .lib and .db"
    );
    let mut out = args.overwrite.claim(&args.out, None)?;
    let written = match format {
        None => write_database(args, &book, &game, &mut out),
        Some(_) if args.games => write_games(args, &book, &game, &mut out),
        Some(format) => write_tree(args, &book, &game, format, &mut out),
    }?;
    let message = format!("Wrote {written} to {}", out.path().display());
    // What is said must not end up in the record, when that goes to standard output.
    if out.is_stream() {
        remark!("{message}")
    } else {
        say!("{message}")
    }
    Ok(())
}

/// The whole book, unless a position, a rule or a size is named.
fn write_database(args: &Args, book: &Book, game: &Game, out: &mut Destination) -> Result<String> {
    let branch = (!args.position.is_unstated()?).then_some(game);
    let writer = yixin::export(book, branch, args.out_encoding.as_deref())?;
    for omission in writer.omissions() {
        remark!("note: {omission}");
    }
    if book.look_up(game, &args.filter.filter(), 0)?.tally.games() > 0 {
        remark!("note: a .db holds values and notes, and no games");
    }
    ensure!(writer.positions() > 0, "there is no analysis or note here that can go in a .db");
    out.write_with(|output| writer.write(output))?;
    Ok(counted(writer.positions(), "position"))
}

fn write_games(args: &Args, book: &Book, game: &Game, out: &mut Destination) -> Result<String> {
    let (filter, mut count) = (args.filter.filter(), 0);
    ensure!(book.look_up(game, &filter, 0)?.tally.games() > 0, "no such game reached this position");
    out.write_with(|output| {
        count = book.each_game(&game.setup(), &filter, |record| Ok(write!(output, "{}", record.sgf())?))?;
        Ok(())
    })?;
    Ok(counted(count, "game"))
}

fn write_tree(
    args: &Args,
    book: &Book,
    game: &Game,
    format: Format,
    out: &mut Destination,
) -> Result<String> {
    let (record, unreached) = book.branch(game, &args.filter.filter(), args.min_games)?;
    let moves = record.nodes().count() - 1;
    if moves == game.moves().len() && book.entry(&game.setup())?.is_none() {
        ensure!(unreached == 0, "none of the book's moves begin here; take a later position");
        anyhow::bail!(nothing_here(book, game)?);
    }
    let options = WriteOptions { encoding: args.out_encoding.clone(), ..WriteOptions::default() };
    out.write(&record.write(format, &options)?)?;
    if unreached > 0 {
        remark!(
            "note: left out are {} to which no legal moves of the book lead from here",
            counted(unreached, "position")
        );
    }
    Ok(counted(moves, "move"))
}
