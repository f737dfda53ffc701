//! The graph of a review, and its words.

use serde_json::{Value, json};

use crate::game::{Color, Rows};
use crate::tools::board::reviewed::Judged;
use crate::tools::board::table::Table;

pub fn review(table: &Table, rows: Rows) -> Option<Value> {
    let (reviewed, game, cursor) = (table.reviewed.as_ref()?, table.study.game(), table.study.cursor());
    let current = reviewed.moves.starts_with(cursor).then_some(cursor.len());
    let judged = |count: usize| reviewed.judged.get(count.checked_sub(1)?)?.as_ref();
    let chance = |count: usize| judged(count.max(1)).map(|judged| judged.black_chance);
    let here = current.and_then(judged);
    let better = here.and_then(|judged| judged.mistake.as_ref()?.better.first());

    let verdict = here.zip(cursor.last()).map(|(Judged { verdict, mistake, .. }, made)| {
        let made = made.name(rows, game.size());
        match mistake.as_ref().zip(better) {
            Some((mistake, better)) => {
                let better = rows.name(game.size(), better.0);
                format!(
                    "{made} ({verdict}) is a {}. Better was {better} ({}).",
                    mistake.name, mistake.verdict
                )
            }
            None => format!("{:?} {made}: {verdict}.", !game.turn()),
        }
    });
    let [black, white] =
        Color::BOTH.map(|color| reviewed.mistakes().filter(|&(place, _)| game.mover(place) == color).count());
    Some(json!({
        "chances": (0..=reviewed.moves.len()).map(chance).collect::<Vec<_>>(),
        "marked": reviewed.mistakes().map(|(place, _)| place + 1).collect::<Vec<_>>(),
        "current": current,
        "verdict": verdict.unwrap_or_default(),
    "summary": if reviewed.is_done { format!("Mistakes: black {black}, white {white}") } else { String::new() },
        "better": better,
    }))
}
