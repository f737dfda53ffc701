//! Lines for people to read.

use crate::engine::Engine;
use crate::game::Game;
use crate::search::{Limits, Line};

/// A search's line ends where the result is plain to the engine. This takes a proven one on to the five.
pub fn played_out(engine: &mut Engine, game: &Game, line: &Line) -> Line {
    let (mut game, start) = (game.clone(), game.placed().len());
    let mut next = line.clone();
    while next.moves().iter().all(|&point| game.play(point).is_ok())
        && next.score().plies().is_some()
        && game.winning_line().is_none()
        && let Ok(report) = engine.search(&game, &Limits::new().depth(1).nodes(2000))
    {
        next = report.lines()[0].clone();
    }
    Line { score: line.score(), moves: game.placed()[start..].to_vec() }
}
