//! The parts of JSON output that several commands share.

use serde_json::{Value, json};

use crate::eval::Score;
use crate::game::{Point, Rows, Size};
use crate::search::Line;

pub const VERSION: u32 = 1;

pub fn points(points: &[Point], rows: Rows, size: Size) -> Value {
    points.iter().map(|&point| rows.name(size, point)).collect()
}

/// To three places, which is more than the engine knows.
pub fn chance(chance: f32) -> f64 {
    (f64::from(chance) * 1000.0).round() / 1000.0
}

/// An object, to which the caller may add.
pub fn rated_move(name: String, score: Score) -> Value {
    json!({
        "move": name,
        "chance": chance(score.winning_chance()),
        "win_in": score.plies().filter(|_| score.is_win()),
        "loss_in": score.plies().filter(|_| score.is_loss()),
        "verdict": score.describe(),
    })
}

pub fn line(line: &Line, rows: Rows, size: Size) -> Value {
    let mut object = rated_move(rows.name(size, line.first_move()), line.score());
    object["line"] = points(line.moves(), rows, size);
    object
}
