//! The arguments that name a position, or one in each game of a file.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::json;
use crate::game::{Game, Rows};
use crate::study::{Document, LoadedGame};
use crate::tools::cli::game_args::{GameArgs, SOURCE_HELP};
use crate::tools::say::{remark, say};

/// The most games that are answered for at once.
const MAX_GAMES: usize = 20;

#[derive(clap::Args)]
pub struct PositionArgs {
    // Not a path, which could not be empty, as the list of no moves is.
    #[arg(value_name = "POSITION", help = SOURCE_HELP)]
    source: Option<OsString>,
    /// Take the position after this many moves [default: all]
    #[arg(value_name = "MOVE")]
    moves: Option<usize>,
    /// The same, as a flag
    #[arg(long = "move", value_name = "MOVE", conflicts_with = "moves")]
    moves_flag: Option<usize>,
    #[command(flatten)]
    game: GameArgs,
}

impl PositionArgs {
    /// The help of `--game` for [`answer_each`](PositionArgs::answer_each).
    pub const EACH_GAME: &str = "Which game of the file [default: each, of up to 20]";

    pub fn rows(&self) -> Rows {
        self.game.rows()
    }

    /// Whether no position, rule or size was named.
    pub fn is_unstated(&self) -> Result<bool> {
        let options = self.game.given()?.options;
        Ok(self.source.is_none()
            && !self.game.has_setup()
            && options.rule.is_none()
            && options.size.is_none())
    }

    pub fn open(&self) -> Result<Document> {
        let input = self.game.open(self.source.as_ref().map(Path::new))?;
        input.require_whole()?;
        self.require_at_most(
            MAX_GAMES,
            &input,
            &format!("and over {MAX_GAMES} are not answered for at once"),
        )?;
        Ok(input)
    }

    /// The position of a single game, which may be over.
    pub fn one(&self) -> Result<Game> {
        let input = self.game.open(self.source.as_ref().map(Path::new))?;
        self.require_at_most(1, &input, "and one is taken")?;
        let loaded = self.game.games(&input)?.next().context("there is no game")??;
        Ok(self.after_moves(&loaded)?.0)
    }

    /// The position of each game, if there are no more than `most`, and all can go on.
    pub fn unfinished(&self, most: usize) -> Result<Vec<Game>> {
        let input = self.game.open(self.source.as_ref().map(Path::new))?;
        self.require_at_most(most, &input, &format!("and at most {most} are taken"))?;
        self.game.games(&input)?.map(|loaded| self.position(&loaded?)).collect()
    }

    /// `reason` says why no more games are taken.
    pub fn require_at_most(&self, games: usize, input: &Document, reason: &str) -> Result<()> {
        let count = self.count(input);
        ensure!(count <= games, "{} holds {count} games, {reason}; choose one with --game", input.name());
        Ok(())
    }

    fn count(&self, input: &Document) -> usize {
        self.game.game.map_or(input.count(), |_| 1)
    }

    /// Has `answer` deal with each position. It prints text itself, or returns JSON, which is completed and printed
    /// here. One of several games that has no such position is reported and passed over.
    pub fn answer_each(
        &self,
        input: &Document,
        is_json: bool,
        mut answer: impl FnMut(&Game) -> Result<Option<Value>>,
    ) -> Result<()> {
        let (count, mut refused) = (self.count(input), 0);
        for (number, loaded) in (self.game.game.unwrap_or(1)..).zip(self.game.games(input)?) {
            if count > 1 && !is_json {
                say!("{}Game {number} of {count}", if number > 1 { "\n" } else { "" });
            }
            let object = match loaded.and_then(|loaded| self.position(&loaded)) {
                Ok(game) => answer(&game)?.map(|mut object| {
                    object["to_move"] = json!(game.turn());
                    object["rule"] = json!(game.rule());
                    object["size"] = json!(game.size());
                    object
                }),
                Err(error) if count == 1 => return Err(error),
                Err(error) => {
                    remark!("error: {error:#}");
                    refused += 1;
                    is_json.then(|| json!({"error": format!("{error:#}")}))
                }
            };
            if let Some(mut object) = object {
                (object["version"], object["game"]) = (json!(json::VERSION), json!(number));
                object["rows"] = json!(self.rows());
                say!("{object}");
            }
        }
        ensure!(refused == 0, "{refused} of the {count} games got no answer");
        Ok(())
    }

    /// A game that can go on. A stated result, such as a resignation, does not prevent that.
    fn position(&self, loaded: &LoadedGame) -> Result<Game> {
        let (game, count) = self.after_moves(loaded)?;
        let is_open = game.moves().len() == count && game.outcome().is_none();
        let advice = if count > 0 { "; name an earlier move" } else { "" };
        ensure!(
            is_open,
            "{} is already over ({}){advice}",
            name(loaded),
            loaded.replayed.describe(self.rows())
        );
        Ok(game)
    }

    /// The game, and how many moves of it were asked for. That counts a foul, which is not on the board.
    fn after_moves(&self, loaded: &LoadedGame) -> Result<(Game, usize)> {
        let mut game = loaded.replayed.game.clone();
        let length = game.moves().len() + usize::from(loaded.replayed.foul().is_some());
        let count = self.moves.or(self.moves_flag).unwrap_or(length);
        ensure!(count <= length, "{} has only {length} moves", name(loaded));
        while game.moves().len() > count {
            game.undo();
        }
        Ok((game, count))
    }
}

fn name(loaded: &LoadedGame) -> String {
    if loaded.games_in_file > 1 { format!("game {}", loaded.number) } else { "the game".to_owned() }
}
