//! The record of a game that may have been continued from a file.

use super::Named;
use crate::game::{Game, Outcome};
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

/// The game with what `loaded` says about it. While only moves were added that is everything; once some are
/// taken back, it is the comments and times of those that remain.
pub fn sequel(loaded: &Record, standing: Standing) -> Record {
    let moves = standing.game.moves();
    let mut record =
        if moves.starts_with(&loaded.moves()) { loaded.clone() } else { shared_start(loaded, standing.game) };
    record.promote_line(moves);
    (record.rule, record.size) = (Some(standing.game.rule()), Some(standing.game.size()));
    (record.stones, record.first) = (standing.game.start().stones().collect(), standing.game.start().turn());
    record.result = standing.outcome;
    record.result_text = match standing.outcome {
        Some(Outcome::Win(winner)) if standing.is_resigned => ["B+R", "W+R"][winner.index()].to_owned(),
        _ => String::new(),
    };
    record.remark =
        [&loaded.remark, standing.remark.as_deref().unwrap_or_default()].join("\n").trim().to_owned();
    for ((name, then), now) in record.names.iter_mut().zip(&loaded.names).zip(standing.names) {
        *name = if Named::of(then) == Named::Other { then.clone() } else { now };
    }
    record
}

fn shared_start(loaded: &Record, game: &Game) -> Record {
    let mut record = Record::default();
    let mut node = record.add_line(&[]);
    for (then, &now) in
        loaded.main_line().zip(game.moves()).take_while(|(then, now)| then.made() == Some(**now))
    {
        node = node.then(now);
        node.set_comment(&then.comment()).set_time(then.time());
    }
    record
}
