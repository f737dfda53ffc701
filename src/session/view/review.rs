//! The graph of a review, and its words.

use serde::Serialize;
use ts_rs::TS;

use crate::game::{Color, Point, Rows};
use crate::session::reviewed::Judged;
use crate::session::table::Table;

#[derive(Serialize, TS)]
pub struct ReviewView {
    /// Black's, after each number of moves.
    chances: Vec<Option<f32>>,
    marked: Vec<usize>,
    /// The place of the position shown, if it is on the reviewed line.
    current: Option<usize>,
    /// On the move at the cursor.
    verdict: String,
    /// What should have been played in the position shown, instead of the next move.
    better: Option<Point>,
    summary: String,
}

impl ReviewView {
    pub fn of(table: &Table, rows: Rows) -> Option<ReviewView> {
        let (reviewed, game, cursor) = (table.reviewed.as_ref()?, table.study.game(), table.study.cursor());
        table.study.record().find(&reviewed.moves)?;
        let current = reviewed.moves.starts_with(cursor).then_some(cursor.len());
        let judged = |count: usize| reviewed.judged.get(count.checked_sub(1)?)?.as_ref();
        let chance = |count: usize| judged(count.max(1)).map(|judged| judged.black_chance);
        let here = current.and_then(judged);
        let better_than = |judged: &Judged| judged.mistake.as_ref()?.better.first().copied();
        let better = current.and_then(|count| judged(count + 1)).and_then(better_than);

        let verdict = here.zip(cursor.last()).map(|(judged, made)| {
            let (made, verdict) = (made.name(rows, game.size()), &judged.verdict);
            match judged.mistake.as_ref().zip(better_than(judged)) {
                Some((mistake, better)) => {
                    let better = rows.name(game.size(), better);
                    format!(
                        "{made} ({verdict}) is a {}. Better was {better} ({}).",
                        mistake.name, mistake.verdict
                    )
                }
                None => format!("{:?} {made}: {verdict}.", !game.turn()),
            }
        });
        let advice = better.zip(reviewed.moves.get(cursor.len())).map(|(better, next)| {
            let (better, next) = (rows.name(game.size(), better), next.name(rows, game.size()));
            format!("For {}, ✓ {better} is better than {next}.", game.turn())
        });
        let [black, white] = Color::BOTH
            .map(|color| reviewed.mistakes().filter(|&(place, _)| game.mover(place) == color).count());
        Some(ReviewView {
            chances: (0..=reviewed.moves.len()).map(chance).collect(),
            marked: reviewed.mistakes().map(|(place, _)| place + 1).collect(),
            current,
            verdict: verdict.into_iter().chain(advice).collect::<Vec<_>>().join(" "),
            better,
            summary: if reviewed.is_done {
                format!("Mistakes: black {black}, white {white}")
            } else {
                String::new()
            },
        })
    }
}
