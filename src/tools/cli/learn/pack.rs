use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::tools::cli::common::{Overwrite, require_other_file};
use crate::tools::files::require_ending;
use crate::tools::say::say;
use crate::tools::train::{PlayedGame, read_games, shard};

#[derive(clap::Args)]
pub struct Args {
    /// A file written by `sente selfplay`
    games: PathBuf,
    /// The shard to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<()> {
    require_other_file(&args.out, &args.games)?;
    require_ending(&args.out, "shard")?;
    // Another shard is hours of work, so it is not replaced unasked.
    let mut out = args.overwrite.claim(&args.out, None)?;
    let contents = read_games(&args.games)?;
    let positions: usize = contents.games.iter().map(PlayedGame::positions).sum();
    ensure!(positions > 0, "{} holds no searched position", args.games.display());
    let bytes = shard::write(&contents.settings, &contents.games);
    out.write(&bytes)?;
    let (games, each) = (contents.games.len(), bytes.len() as f64 / positions as f64);
    say!("{}: {games} games, {positions} positions, {each:.2} bytes a position", args.out.display());
    Ok(())
}
