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
    better: Option<Point>,
    summary: String,
}

impl ReviewView {
    pub fn of(table: &Table, rows: Rows) -> Option<ReviewView> {
        let (reviewed, game, cursor) = (table.reviewed.as_ref()?, table.study.game(), table.study.cursor());
        let current = reviewed.moves.starts_with(cursor).then_some(cursor.len());
        let judged = |count: usize| reviewed.judged.get(count.checked_sub(1)?)?.as_ref();
        let chance = |count: usize| judged(count.max(1)).map(|judged| judged.black_chance);
        let here = current.and_then(judged);
        let better = here.and_then(|judged| judged.mistake.as_ref()?.better.first().copied());

        let verdict = here.zip(cursor.last()).map(|(Judged { verdict, mistake, .. }, made)| {
            let made = made.name(rows, game.size());
            match mistake.as_ref().zip(better) {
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
        let [black, white] = Color::BOTH
            .map(|color| reviewed.mistakes().filter(|&(place, _)| game.mover(place) == color).count());
        Some(ReviewView {
            chances: (0..=reviewed.moves.len()).map(chance).collect(),
            marked: reviewed.mistakes().map(|(place, _)| place + 1).collect(),
            current,
            verdict: verdict.unwrap_or_default(),
            better,
            summary: if reviewed.is_done {
                format!("Mistakes: black {black}, white {white}")
            } else {
                String::new()
            },
        })
    }
}
