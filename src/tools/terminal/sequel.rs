//! The record of a game that may have been continued from a file.

use super::Named;
use crate::game::{Game, Move, Outcome};
use crate::record::Record;

/// What a sitting knows about its game.
pub struct Standing<'a> {
    pub game: &'a Game,
    pub names: [String; 2],
    pub outcome: Option<Outcome>,
    pub is_resigned: bool,
    /// Why it was broken off.
    pub remark: Option<String>,
}

/// All of `loaded`, with the game as its main line. A line that the game has left stays as a variation.
pub fn sequel(loaded: &Record, standing: Standing) -> Record {
    let moves = standing.game.moves();
    let mut record = loaded.clone();
    record.end_after(moves);
    (record.rule, record.size) = (Some(standing.game.rule()), Some(standing.game.size()));
    (record.stones, record.first) = (standing.game.start().stones().collect(), standing.game.start().turn());
    // A result that the file states, such as a resignation, holds until the game is changed.
    record.result = standing.outcome.or(loaded.result.filter(|_| moves == loaded.moves()));
    let is_kept = |(then, now): &(Move, &Move)| then == *now;
    record.prescribed_moves =
        loaded.moves().into_iter().zip(moves).take_while(is_kept).count().min(loaded.prescribed_moves);
    record.result_text = match standing.outcome {
        Some(Outcome::Win(winner)) if standing.is_resigned => ["B+R", "W+R"][winner.index()].to_owned(),
        _ if moves == loaded.moves() => loaded.result_text.clone(),
        _ => String::new(),
    };
    record.remark =
        [&loaded.remark, standing.remark.as_deref().unwrap_or_default()].join("\n").trim().to_owned();
    for ((name, then), now) in record.names.iter_mut().zip(&loaded.names).zip(standing.names) {
        *name = if Named::of(then) == Named::Other { then.clone() } else { now };
    }
    record
}
