//! The prompts of the study.

use super::panel::{Prompt, capitalised};
use crate::game::{Color, Rows};
use crate::tools::board::table::{Question, Table};
use crate::tools::board::task::Solution;

pub fn in_study(table: &Table, rows: Rows) -> Option<Prompt> {
    let study = &table.study;
    let prompt = match (&table.question, table.review_under_way()) {
        (Some(Question::Solve(None)), _) => {
            Prompt::new("Looking for a forced win…", "").busy().button("Stop", "stop")
        }
        (Some(Question::Solve(Some(solution))), _) => {
            solved(solution, study.game().turn()).button("Close", "stop")
        }
        (_, Some(reviewed)) => {
            let (done, all) = (reviewed.judged.iter().flatten().count(), reviewed.moves.len());
            Prompt::new(format!("Reviewing: {done} of {all} moves"), "").busy().button("Stop", "stop")
        }
        _ if !table.notes.is_empty() => {
            let detail = format!("{}.", table.notes.join("; "));
            Prompt::new("About this file", capitalised(&detail)).button("Close", "stop")
        }
        _ if study.is_over() => Prompt::new(capitalised(&study.here().ending(rows)), ""),
        _ if study.fork().is_none() && study.node().first_child().is_none() => {
            Prompt::new(capitalised(&format!("{}, as the record states", study.record().result?)), "")
        }
        _ => return None,
    };
    Some(prompt)
}

fn solved(solution: &Solution, turn: Color) -> Prompt {
    match solution {
        Solution::Win { winner, .. } => Prompt::new(format!("{winner:?} wins by force"), "")
            .primary(&format!("Defend as {}", !*winner), "defend")
            .button("Show how", "showProof"),
        Solution::NoWin => Prompt::new(format!("{turn:?} has no win by threats"), ""),
        Solution::Unknown => Prompt::new(format!("No forced win for {turn} was found in time"), ""),
    }
}
