use std::path::PathBuf;

use anyhow::Result;

use crate::study::LoadedGame;
use crate::tools::cli::game_args::{GameArgs, SOURCE_HELP};
use crate::tools::terminal::{Dialogue, replay};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "GAME", help = SOURCE_HELP, required_unless_present_any = ["black_stones", "white_stones"])]
    source: Option<PathBuf>,
    /// Draw with . X and O, without colour
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let input = args.game.open(args.source.as_deref())?;
    let mut dialogue = Dialogue::new(args.ascii, args.game.rows(), args.source.as_deref());
    let has_many = args.game.game.is_none() && input.count() > 1;
    for game in args.game.games(&input)? {
        let game = game?;
        dialogue.repeat_notes(game.notes.clone());
        let LoadedGame { record, replayed, number, .. } = game;
        let title = if has_many { format!("Game {number} of {}: ", input.count()) } else { String::new() };
        if !replay(&title, &record, &replayed, &mut dialogue) {
            break;
        }
    }
    Ok(())
}
