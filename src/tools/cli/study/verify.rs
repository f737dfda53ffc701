use std::path::PathBuf;

use anyhow::{Result, anyhow};

use crate::game::{Game, Rows};
use crate::solve::verify;
use crate::tools::cli::rows::RowsArg;
use crate::tools::files::read_text;
use crate::tools::load::read_standard_input;
use crate::tools::say::say;

#[derive(clap::Args)]
pub struct Args {
    /// A proof saved by `sente solve --proof`, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    rows: RowsArg,
}

pub fn run(args: &Args) -> Result<()> {
    let (name, text) = if args.file.as_os_str() == "-" {
        ("standard input".to_owned(), encoding_rs::UTF_8.decode(&read_standard_input()?).0.into_owned())
    } else {
        (args.file.display().to_string(), read_text(&args.file)?)
    };
    let rows = args.rows.of_people();
    let proof = verify(&text).map_err(|error| anyhow!("{name} is rejected: {}", error.describe(rows)))?;
    let game = proof.game();
    say!(
        "verified: {} wins, in {} on {}, after {}, by {} ({} moves in the tree)",
        proof.winner(),
        game.rule(),
        game.size(),
        history(game, rows),
        rows.names(game.size(), proof.reply(game).as_slice(), ""),
        proof.size()
    );
    Ok(())
}

fn history(game: &Game, rows: Rows) -> String {
    let moves = game.move_list(rows);
    match game.start().stones().count() {
        0 => moves,
        stones if moves.is_empty() => format!("{stones} set-up stones"),
        stones => format!("{stones} set-up stones and {moves}"),
    }
}
