//! A table and the settings as a host keeps them. A table is its record as SGF, and the rest as JSON.

use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::game_options::GameOptions;
use super::live_game::LiveGame;
use super::reviewed::Reviewed;
use super::settings::Settings;
use super::table::{Mode, Question, Table};
use super::task::Solved;
use crate::game::{Act, Ending, Game, Move, Rows};
use crate::record::{Record, counted};
use crate::study::Study;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Serialize, Deserialize)]
struct StoredTable {
    /// For the list of recent games. A blank table has none.
    title: Option<String>,
    mode: Mode,
    cursor: Vec<Move>,
    #[serde(rename = "contest")]
    live: Option<StoredGame>,
    reviewed: Option<Reviewed>,
    solution: Option<Solved>,
    #[serde(default)]
    notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    terms: GameOptions,
    /// The moves that were on the board already.
    given: Vec<Move>,
    /// The acts of the opening, and the moves after it.
    steps: Vec<Act>,
    moves: Vec<Move>,
    resigned: bool,
    owns_record: bool,
}

impl Table {
    pub fn stored_state(&self) -> String {
        write(StoredTable {
            title: (!self.is_blank()).then(|| self.title()),
            mode: self.mode.clone(),
            cursor: self.study.cursor().to_vec(),
            live: self.live.as_ref().map(StoredGame::of),
            reviewed: self.reviewed.clone(),
            solution: self.solution().cloned(),
            notes: self.notes.clone(),
        })
    }

    /// The record is written before the state, so after a crash it can lack moves that the state names.
    pub fn restore(sgf: &[u8], state: &[u8]) -> Result<Table> {
        let StoredTable { mode, cursor, live, reviewed, solution, notes, .. } = read(state)?;
        let mut study = Study::new(Record::read(sgf)?)?;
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

    fn title(&self) -> String {
        let record = self.study.record();
        let who = match &record.names {
            [black, white] if black.is_empty() && white.is_empty() => "Study".to_owned(),
            [black, white] => format!("{black:.40} – {white:.40}"),
        };
        format!("{who}, {}, {}", self.study.game().rule(), counted(record.main_line().count(), "move"))
    }
}

impl StoredGame {
    fn of(live: &LiveGame) -> StoredGame {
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

/// The title in a table's stored state, unless the table is blank or the state cannot be read.
pub fn stored_title(state: &[u8]) -> Option<String> {
    read::<StoredTable>(state).ok()?.title
}

impl Settings {
    pub fn stored(self) -> String {
        write(self)
    }

    /// Settings are cheap to make again, so any that cannot be read give way to the defaults.
    pub fn restore(stored: &[u8]) -> Settings {
        read::<Settings>(stored).unwrap_or_default().within_limits()
    }
}

fn write(content: impl Serialize) -> String {
    serde_json::to_string(&Versioned { version: VERSION, content }).expect("its keys are all strings")
}

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let stored: Versioned<serde_json::Value> = serde_json::from_slice(bytes)?;
    ensure!(stored.version <= VERSION, "a later version of Sente wrote it");
    Ok(serde_json::from_value(stored.content)?)
}
