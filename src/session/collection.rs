//! The games of a file that has several, as they were opened.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use super::open_file::{damage, document, left_out, table_of};
use super::table::Table;
use crate::game::Rows;
use crate::record::{ReadOptions, Record};
use crate::study::Document;

const MAX_GAMES_TOLD: usize = 10;

/// Every game is turned into SGF at once, so that neither the file nor the options that it was read with are needed
/// again. Checking one against the rules takes longer, and waits until it is shown.
#[derive(Serialize, Deserialize)]
pub struct Collection {
    pub name: String,
    /// A game that cannot be read keeps its number, and has the cause in its place.
    games: Vec<Result<FiledGame, String>>,
    /// What ends the file early.
    damage: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct FiledGame {
    sgf: String,
    notes: Vec<String>,
    /// Whether the file has more of it than could be read.
    #[serde(default)]
    is_partial: bool,
}

impl Collection {
    pub fn of(document: &Document) -> Result<Collection> {
        let file = |number, record: Record| {
            document.require_decoded(&record).with_context(|| format!("game {number}"))?;
            let mut notes = document.notes_on(&record);
            notes.extend(left_out(&record));
            Ok(FiledGame { sgf: record.to_sgf(), notes, is_partial: !record.left_out.is_empty() })
        };
        let games = document.records(None)?.map(|(number, record)| {
            record.and_then(|record| file(number, record)).map_err(|cause| format!("{cause:#}"))
        });
        Ok(Collection { name: document.name().to_owned(), games: games.collect(), damage: damage(document) })
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// A copy that lacks something is named so that nobody saves it over the original.
    pub fn saved_name(&self) -> String {
        let stem = Path::new(self.name.trim_end_matches(".gz")).file_stem().unwrap_or_default();
        format!("{}{}.sgf", stem.display(), if self.lacks().is_empty() { "" } else { "-incomplete" })
    }

    /// What the file had, and a saved copy has not.
    pub fn lacks(&self) -> Vec<String> {
        let mut games = (1..).zip(&self.games).filter_map(|(number, game)| match game {
            Ok(game) => game.is_partial.then(|| format!("parts of game {number}")),
            Err(_) => Some(format!("game {number}")),
        });
        let mut lacks: Vec<String> = games.by_ref().take(MAX_GAMES_TOLD).collect();
        lacks.extend(games.next().map(|_| "more".to_owned()));
        lacks.extend(self.damage.is_some().then(|| "the damaged end".to_owned()));
        lacks
    }

    pub fn sgf(&self, number: usize) -> Option<&str> {
        self.game(number).ok().map(|game| game.sgf.as_str())
    }

    pub fn table(&self, number: usize, rows: Rows) -> Result<Table> {
        let FiledGame { sgf, notes, .. } = self.game(number)?;
        let options = ReadOptions { rows, encoding: Some("utf-8".to_owned()), ..ReadOptions::default() };
        let mut table = table_of(&document(&self.name, sgf.clone().into_bytes(), options)?, 1, number)?;
        table.notes.extend(notes.iter().chain(&self.damage).cloned());
        Ok(table)
    }

    fn game(&self, number: usize) -> Result<&FiledGame> {
        let game = self.games.get(number.wrapping_sub(1));
        let game =
            game.with_context(|| format!("{}: its games are numbered 1 to {}", self.name, self.count()))?;
        game.as_ref().map_err(|cause| anyhow!("{cause}"))
    }
}
