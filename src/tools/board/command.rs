//! What the page can ask for.

use serde::Deserialize;

use super::json::{self, At, ColorName, Word};
use super::settings::Settings;
use super::source::Options;
use super::store::TableId;
use super::study::Direction;
use super::terms::Terms;
use crate::game::opening::Step;
use crate::game::{Color, Move, Rule};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Command {
    /// The first command, with the table that the tab showed before, if any.
    Join {
        table: Option<TableId>,
    },
    Settings {
        settings: Settings,
    },
    NewGame {
        terms: Terms,
    },
    /// Reads the bytes that the page sent last. Pasted text has no name.
    Open {
        name: Option<String>,
        options: Options,
    },
    OtherGame {
        game: usize,
    },
    Recent,
    Reopen {
        table: TableId,
    },
    Save,

    Point {
        point: At,
    },
    Pass,
    Step {
        to: Direction,
    },
    GoTo {
        #[serde(with = "json::moves")]
        moves: Vec<Move>,
    },

    /// Goes back to the game that was left for study.
    Resume,
    PlayFromHere {
        terms: Terms,
    },
    /// A step of an opening that is not a point.
    Choose {
        step: Word<Step>,
    },
    /// Starts the game again from the position that it began in.
    Retry,
    Undo,
    Hint,
    Resign,

    Study,
    Comment {
        #[serde(with = "json::moves")]
        moves: Vec<Move>,
        text: String,
    },
    MainLine,
    Promote,
    Delete,
    /// Brings back what was just deleted.
    Restore,
    Review,
    /// Goes to the position after this many moves of the reviewed line.
    GoToReviewed {
        place: usize,
    },
    Solve,
    /// Plays the defence against the proof.
    Defend,
    ShowProof,
    /// Gives up a review or a search for a proof, or puts the solver's answer away.
    Stop,

    SetUp,
    Put {
        point: At,
        #[serde(with = "ColorName")]
        color: Color,
    },
    Arrange {
        #[serde(with = "ColorName")]
        turn: Color,
        rule: Word<Rule>,
    },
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
