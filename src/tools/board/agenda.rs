//! What a table needs of the engine, and what it makes of the answers.

use anyhow::{Result, bail};

use super::table::{Mode, Question, Table};
use super::task::{Finding, Task};
use crate::game::Rows;

/// What the engine should be doing. `lines` is how many best moves are wanted, if any.
pub fn task(table: &Table, lines: Option<usize>) -> Option<Task> {
    match (&table.mode, &table.question) {
        (Mode::SetUp(_), _) => None,
        (Mode::Play, question) => {
            Task::in_game(table.contest.as_ref()?, matches!(question, Some(Question::Hint(None))))
        }
        (Mode::Study, Some(Question::Solve(None))) => Some(Task::Solve(table.study.game().clone())),
        (Mode::Study, _) => match table.review_under_way() {
            Some(reviewed) => {
                let game = table.study.find(&reviewed.moves)?.game().ok()?;
                Some(Task::Review { game, prescribed: reviewed.prescribed })
            }
            None => lines
                .filter(|_| !table.study.is_over())
                .map(|lines| Task::Analyse { setup: table.study.game().setup(), lines }),
        },
    }
}

/// Takes in what the engine has found for the current [`task`].
pub fn learn(table: &mut Table, finding: Finding, rows: Rows) -> Result<()> {
    match finding {
        Finding::Analysis(analysis) => table.analysis = Some(analysis),
        Finding::Acts(acts) => {
            table.change_game(rows, |contest| acts.into_iter().try_for_each(|act| contest.act(act, rows)))?
        }
        Finding::Hint(step) => table.question = step.map(|step| Question::Hint(Some(step))),
        Finding::Solution(solution) => table.question = Some(Question::Solve(Some(solution))),
        Finding::Judged(place, judged) => {
            if let Some(slot) = table.reviewed.as_mut().and_then(|reviewed| reviewed.judged.get_mut(place)) {
                *slot = Some(judged);
            }
        }
        Finding::Reviewed => {
            table.reviewed.as_mut().map_or(Ok(()), |reviewed| reviewed.finish(&mut table.study))?
        }
        Finding::Failure => {
            table.stop();
            bail!("the engine has failed in this position")
        }
    }
    Ok(())
}
