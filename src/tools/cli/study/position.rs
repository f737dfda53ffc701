//! The arguments that name one position.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::game::{Game, Rows};
use crate::tools::cli::game_args::{GameArgs, SOURCE_HELP};

#[derive(clap::Args)]
pub struct PositionArgs {
    // Not a path, which could not be empty, as the list of no moves is.
    #[arg(index = 1, value_name = "POSITION", help = SOURCE_HELP)]
    source: Option<OsString>,
    /// Take the position after this many moves [default: all]
    #[arg(index = 2, value_name = "MOVE")]
    moves: Option<usize>,
    /// The same, as a flag
    #[arg(long = "move", value_name = "MOVE", conflicts_with = "moves")]
    moves_flag: Option<usize>,
    #[command(flatten)]
    game: GameArgs,
}

impl PositionArgs {
    pub fn source(&self) -> Option<&Path> {
        self.source.as_ref().map(Path::new)
    }

    pub fn rows(&self) -> Rows {
        self.game.rows()
    }

    /// A game that can go on. A stated result, such as a resignation, does not prevent that.
    pub fn load(&self) -> Result<Game> {
        let replayed = self.game.load(self.source())?.replayed;
        let mut game = replayed.game.clone();
        let length = game.moves().len() + usize::from(replayed.foul.is_some());
        let count = self.moves.or(self.moves_flag).unwrap_or(length);
        ensure!(count <= length, "the game has only {length} moves");
        while game.moves().len() > count {
            game.undo();
        }
        let is_open = game.moves().len() == count && game.outcome().is_none();
        let advice = if count > 0 { "; name an earlier move" } else { "" };
        ensure!(is_open, "the game is already over ({}){advice}", replayed.ending(self.rows()));
        Ok(game)
    }
}
