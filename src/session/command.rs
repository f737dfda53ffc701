//! What the page can ask for.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::game_options::GameOptions;
use super::open_file::OpenOptions;
use super::session::TableId;
use super::settings::Settings;
use crate::game::{Act, Color, Move, Point, Rule};
use crate::study::Toward;

#[derive(Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Command {
    // The first command, with the table that the tab showed before, if any.
    Join { table: Option<TableId> },
    Settings { settings: Settings },

    // Tables and files. `Open` reads the bytes that the page sent last; pasted text has no name.
    NewGame { terms: GameOptions },
    Open { name: Option<String>, options: OpenOptions },
    OtherGame { game: usize },
    Recent,
    Reopen { table: TableId },
    Save,

    // In a game or in the study. `Choose` is an act of an opening that is not a point.
    Point { point: Point },
    Pass,
    Choose { step: Act },
    Step { to: Toward },
    GoTo { moves: Vec<Move> },

    // A game. `Resume` goes back to it from the study, and `Retry` to the position that it began in.
    Resume,
    PlayFromHere { terms: GameOptions },
    Retry,
    Undo,
    Hint,
    Resign,

    // The study. `Restore` brings back what was just deleted.
    Study,
    Comment { moves: Vec<Move>, text: String },
    MainLine,
    Promote,
    Delete,
    Restore,

    // The engine's work. `Defend` plays against the proof, and `Stop` gives the work up or puts its answer away.
    Review,
    GoToReviewed { place: usize },
    Solve,
    Defend,
    ShowProof,
    Stop,

    // Setting up a position.
    SetUp,
    Put { point: Point, color: Color },
    Arrange { turn: Color, rule: Rule },
    Clear,
    FinishSetUp,
}

impl Command {
    /// Whether it leaves the record and the game as they are.
    pub fn only_looks(&self) -> bool {
        use Command::{GoTo, GoToReviewed, MainLine, Recent, Save, Settings, Step};
        matches!(
            self,
            Settings { .. } | Recent | Save | Step { .. } | GoTo { .. } | MainLine | GoToReviewed { .. }
        )
    }
}
