//! What the page can ask for.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::book::GameFilter;
use super::game_options::GameOptions;
use super::open_file::OpenOptions;
use super::settings::Settings;
use super::share::FileEnding;
use crate::game::{Act, Color, Move, Point, Rule};
use crate::study::Toward;

/// The number under which a workbook is kept.
pub type TableId = u32;

/// A command as it arrives.
#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    pub command: Command,
    /// The revision of the view that was clicked on. A key names none, since it is aimed at nothing.
    pub answers: Option<usize>,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Command {
    // The first command, with the table that the tab showed before, if any. A tab whose address is a link sends `Open` instead.
    Join { table: Option<TableId> },
    Settings { settings: Settings },
    Hidden { hidden: bool },

    // Tables and files. `Open` reads the bytes that the page sent last; a pasted text or link has no name.
    NewGame { terms: GameOptions },
    Open { name: Option<String>, options: OpenOptions },
    OtherGame { game: usize },
    Recent,
    Reopen { table: TableId },
    Save,
    SaveAll,
    SaveAs { ending: FileEnding },
    Share,
    // The answer to `ConfirmLeaving`.
    Leave { agreed: bool },

    // Every edit, wherever it was made.
    Undo,
    Redo,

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
    TakeBack,
    Hint,
    Resign,

    // The study.
    Study,
    Comment { moves: Vec<Move>, text: String },
    MainLine,
    Promote,
    Delete,

    // The engine's work. `Defend` plays against the proof, and `Stop` gives the work up or puts its answer away.
    Review,
    GoToReviewed { place: usize },
    Solve,
    Defend,
    ShowProof,
    Stop,

    // The book. `AddToBook` reads the same bytes as `Open`, and `StopBook` is to the book's work what `Stop` is to the engine's.
    FilterGames { filter: GameFilter },
    OpenBookGame { id: u32 },
    CommentInBook { before: String, after: String },
    AddToBook { name: Option<String>, options: OpenOptions },
    GrowBook,
    StopBook,

    // Setting up a position.
    SetUp,
    Put { point: Point, color: Color },
    Arrange { turn: Color, rule: Rule },
    Clear,
    FinishSetUp,
}

impl Command {
    /// Whether it does something else when it is sent again.
    pub fn depends_on_view(&self) -> bool {
        use Command::{Choose, Delete, Pass, Redo, Resign, TakeBack, Undo};
        self.point().is_some()
            || matches!(self, Pass | Choose { .. } | Resign | TakeBack | Delete | Undo | Redo)
    }

    /// The point of the board that was clicked.
    pub fn point(&self) -> Option<Point> {
        match *self {
            Command::Point { point } | Command::Put { point, .. } => Some(point),
            _ => None,
        }
    }
}
