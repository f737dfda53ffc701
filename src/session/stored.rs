//! A table and the settings as data. A table is its record as SGF, and a [`TableState`].

use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::game_options::GameOptions;
use super::live_game::LiveGame;
use super::reviewed::Reviewed;
use super::settings::Settings;
use super::table::{Mode, Question, Table};
use super::task::Solved;
use crate::game::{Act, Ending, Game, Move, Rows, Setup};
use crate::record::Record;
use crate::study::Study;

const VERSION: u32 = 2;

#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TableState {
    #[serde(flatten)]
    place: Place,
    reviewed: Option<Reviewed>,
    solution: Option<Solved>,
    #[serde(default)]
    notes: Vec<String>,
}

/// What an undo brings back beside the record.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    mode: Mode,
    cursor: Vec<Move>,
    #[serde(rename = "contest")]
    pub live: Option<StoredGame>,
    /// Version 1 does not say.
    is_played: Option<bool>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredGame {
    terms: GameOptions,
    /// The moves that were on the board already.
    given: Vec<Move>,
    /// The acts of the opening, and the moves after it.
    steps: Vec<Act>,
    moves: Vec<Move>,
    resigned: bool,
    owns_record: bool,
}

impl TableState {
    /// A finished review stays. Whatever else the engine was asked is about the place that is left.
    pub fn moved_to(self, place: Place) -> TableState {
        TableState {
            place,
            reviewed: self.reviewed.filter(|reviewed| reviewed.is_done),
            solution: None,
            ..self
        }
    }
}

impl Table {
    pub fn state(&self) -> TableState {
        TableState {
            place: self.place(),
            reviewed: self.reviewed.clone(),
            solution: self.solution().cloned(),
            notes: self.notes.clone(),
        }
    }

    pub fn place(&self) -> Place {
        Place {
            mode: self.mode.clone(),
            cursor: self.study.cursor().to_vec(),
            live: self.live.as_ref().map(StoredGame::of),
            is_played: Some(self.study.is_played),
        }
    }

    /// What the user can lose that is not in the record: the game in play, and a position that is being set up.
    pub fn work_in_hand(&self) -> (Option<StoredGame>, Option<Setup>) {
        let draft = match &self.mode {
            Mode::SetUp(draft) => Some(draft.setup()).filter(|setup| *setup != self.study.game().setup()),
            Mode::Play | Mode::Study => None,
        };
        (self.live.as_ref().map(StoredGame::of), draft)
    }

    /// The record is written before the state, so after a crash the two can disagree about the latest moves.
    pub fn restore(sgf: &str, state: TableState) -> Result<Table> {
        let TableState { place: Place { mode, cursor, live, is_played }, reviewed, solution, notes } = state;
        let mut study = Study::new(Record::from_sgf(sgf)?)?;
        study.is_played = is_played.unwrap_or(study.is_played);
        let live = live.map(|stored| stored.restore(study.game().clone())).transpose()?;
        if let Some(live) = &live {
            study.add(live.game().moves())?;
        }
        let is_in_place = study.go_to(&cursor, Rows::default()).is_ok();
        let question = solution.filter(|_| is_in_place).map(|solution| Question::Solve(Some(solution)));
        let mut table = Table { mode, live, reviewed, notes, question, ..Table::of_study(study) };
        table.drop_what_is_cut_off();
        Ok(table)
    }
}

impl StoredGame {
    pub fn of(live: &LiveGame) -> StoredGame {
        let mut steps: Vec<Act> = live.play.acts().map(|(_, act)| act).collect();
        steps.truncate(steps.len() - live.free_moves().len());
        StoredGame {
            terms: live.terms,
            given: live.play.start().moves().to_vec(),
            steps,
            moves: live.free_moves().to_vec(),
            resigned: matches!(live.play.ending(), Some(Ending::Resignation(_))),
            owns_record: live.owns_record,
        }
    }

    fn restore(self, mut start: Game) -> Result<LiveGame> {
        self.given.into_iter().try_for_each(|made| start.make(made))?;
        let mut live = LiveGame::new(self.terms, start, self.owns_record)?;
        self.steps
            .into_iter()
            .chain(self.moves.into_iter().map(Act::from))
            .try_for_each(|act| live.play.act(act))?;
        if self.resigned && live.play.ending().is_none() {
            live.resign()?;
        }
        Ok(live)
    }
}

impl Settings {
    pub fn stored(self) -> String {
        write(self)
    }

    /// Settings are cheap to make again, so any that cannot be read give way to the defaults.
    pub fn restore(stored: &str) -> Settings {
        read::<Settings>(stored).unwrap_or_default().within_limits()
    }
}

pub fn write(content: impl Serialize) -> String {
    serde_json::to_string(&Versioned { version: VERSION, content }).expect("its keys are all strings")
}

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        version: u32,
    }
    ensure!(serde_json::from_str::<Version>(text)?.version <= VERSION, "a later version of Sente wrote it");
    Ok(serde_json::from_str(text)?)
}
