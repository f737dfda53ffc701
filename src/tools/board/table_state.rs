//! A table as the store keeps it.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::contest::{Contest, History};
use super::json;
use super::reviewed::Reviewed;
use super::study::Study;
use super::table::{Mode, Question, Table};
use super::task::Solution;
use crate::game::{Move, Rows};
use crate::record::Record;

/// Everything but the record.
#[derive(Serialize, Deserialize)]
pub struct TableState {
    /// For the list of recent games. A blank table has none.
    pub title: Option<String>,
    mode: Mode,
    #[serde(with = "json::moves")]
    cursor: Vec<Move>,
    contest: Option<History>,
    reviewed: Option<Reviewed>,
    solution: Option<Solution>,
    #[serde(default)]
    notes: Vec<String>,
}

impl TableState {
    pub fn of(table: &Table) -> TableState {
        TableState {
            title: title(table),
            mode: table.mode.clone(),
            cursor: table.study.cursor().to_vec(),
            contest: table.contest.as_ref().map(|contest| contest.history().clone()),
            reviewed: table.reviewed.clone(),
            solution: table.solution().cloned(),
            notes: table.notes.clone(),
        }
    }

    /// The record is written before the state, so after a crash it can lack moves that the state names.
    pub fn restore(self, record: Record) -> Result<Table> {
        let mut study = Study::new(record)?;
        let contest =
            self.contest.map(|history| Contest::replay(history, study.game().start())).transpose()?;
        if let Some(contest) = &contest {
            study.add(contest.game().moves())?;
        }
        let is_in_place = study.go_to(&self.cursor, Rows::default()).is_ok();
        let question = self.solution.filter(|_| is_in_place).map(|solution| Question::Solve(Some(solution)));
        let mut table = Table {
            mode: self.mode,
            contest,
            reviewed: self.reviewed,
            notes: self.notes,
            question,
            ..Table::of_study(study)
        };
        table.drop_what_is_cut_off();
        Ok(table)
    }
}

fn title(table: &Table) -> Option<String> {
    let record = table.study.record();
    let who = match &record.names {
        [black, white] if black.is_empty() && white.is_empty() => "Study".to_owned(),
        [black, white] => format!("{black:.40} – {white:.40}"),
    };
    let moves = record.main_line().count();
    let plural = if moves == 1 { "" } else { "s" };
    (!table.is_blank()).then(|| format!("{who}, {}, {moves} move{plural}", table.study.game().rule()))
}
