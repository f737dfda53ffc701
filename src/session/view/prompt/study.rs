//! The prompts of the study.

use super::Prompt;
use crate::game::{Color, Rows};
use crate::record::capitalised;
use crate::session::command::Command;
use crate::session::table::{Question, Table};
use crate::session::task::Solved;

pub fn in_study(table: &Table, rows: Rows) -> Option<Prompt> {
    let study = &table.study;
    let prompt = match (&table.question, table.review_under_way()) {
        (Some(Question::Solve(None)), _) => {
            Prompt::new("Looking for a forced win…", "").busy().button("Stop", Command::Stop)
        }
        (Some(Question::Solve(Some(solution))), _) => {
            solved(solution, study.game().turn()).button("Close", Command::Stop)
        }
        (_, Some(reviewed)) => {
            let (done, all) = (reviewed.judged.iter().flatten().count(), reviewed.moves.len());
            Prompt::new(format!("Reviewing: {done} of {all} moves"), "").busy().button("Stop", Command::Stop)
        }
        _ if !table.notes.is_empty() => {
            let detail = format!("{}.", table.notes.join("; "));
            Prompt::new("About this file", capitalised(&detail)).button("Close", Command::Stop)
        }
        _ if study.is_over() => Prompt::new(capitalised(study.here().describe(rows)), ""),
        _ if study.fork().is_none() && study.node().next_in_line().is_none() => {
            Prompt::new(capitalised(format!("{}, as the record states", study.record().result?)), "")
        }
        _ => return None,
    };
    Some(prompt)
}

fn solved(solution: &Solved, turn: Color) -> Prompt {
    match solution {
        Solved::Win { winner, .. } => Prompt::new(format!("{winner:?} wins by force"), "")
            .primary(&format!("Defend as {}", !*winner), Command::Defend)
            .button("Show how", Command::ShowProof),
        Solved::NoWin => Prompt::new(format!("{turn:?} has no win by threats"), ""),
        Solved::Unknown => Prompt::new(format!("No forced win for {turn} was found in time"), ""),
    }
}
