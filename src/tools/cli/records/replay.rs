use std::path::PathBuf;

use anyhow::Result;

use crate::tools::cli::common::BoardArgs;
use crate::tools::load::{Loaded, read_records};
use crate::tools::terminal::screen::Screen;

#[derive(clap::Args)]
pub struct Args {
    /// A record in SGF, psq or pos form, told apart by its content
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Only this game of the file
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    #[command(flatten)]
    board: BoardArgs,
    /// Draw with . X and O, without colour
    #[arg(long)]
    ascii: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let games = read_records(&args.file, args.board.assumed(), args.game)?;
    let mut screen = Screen::new(args.ascii);
    for Loaded { record, replayed, number, .. } in &games {
        let title =
            if games.len() > 1 { format!("Game {number} of {}: ", games.len()) } else { String::new() };
        if !crate::tools::terminal::replay(&title, record, replayed, &mut screen) {
            break;
        }
    }
    Ok(())
}
