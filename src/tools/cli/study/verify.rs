//! `sente verify`.

use std::io::{self, Read};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};

use crate::game::{Game, Rows};
use crate::record::MAX_BYTES;
use crate::solve::verify;
use crate::tools::cli::rows::RowsArg;
use crate::tools::files::read_text;
use crate::tools::say::say;

#[derive(clap::Args)]
pub struct Args {
    /// A proof saved by `sente solve --proof`, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    rows: RowsArg,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (name, text) = if args.file.as_os_str() == "-" {
        let mut bytes = Vec::new();
        io::stdin()
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .context("cannot read standard input")?;
        ("standard input".to_owned(), encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    } else {
        (args.file.display().to_string(), read_text(&args.file)?)
    };
    let rows = args.rows.of_people();
    let proof = verify(&text).map_err(|error| anyhow!("{name} is rejected: {}", error.describe(rows)))?;
    let game = proof.game();
    say!(
        "verified: {} wins, in {} on {}, after {} ({} moves in the tree)",
        proof.winner(),
        game.rule(),
        game.size(),
        history(game, rows),
        proof.size()
    );
    Ok(ExitCode::SUCCESS)
}

fn history(game: &Game, rows: Rows) -> String {
    let moves: Vec<String> = game.moves().iter().map(|made| made.name(rows, game.size())).collect();
    let moves = moves.join(if game.is_plain() { "" } else { " " });
    match game.start().stones().count() {
        0 => moves,
        stones if moves.is_empty() => format!("{stones} set-up stones"),
        stones => format!("{stones} set-up stones and {moves}"),
    }
}
