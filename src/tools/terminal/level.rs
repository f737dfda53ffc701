//! How hard the built-in engine tries.

use std::time::{Duration, Instant};

use crate::engine::Engine;
use crate::eval::{Kind, Model, Weights};
use crate::game::{Game, Point};
use crate::search::{Clock, Limits, instant_move};
use crate::threats::Position;

pub struct Level {
    /// From 1 to [`Level::FULL`].
    number: u8,
    turn: Duration,
    engine: Engine,
}

impl Level {
    pub const FULL: u8 = 5;

    pub fn new(number: u8, turn: Duration) -> Level {
        let weights = Weights::shipped(if number > 2 { Kind::Network } else { Kind::Linear });
        Level { number, turn, engine: Engine::with_model(Model { weights, ..Model::shipped() }) }
    }

    pub fn name(&self) -> String {
        format!("Sente level {}", self.number)
    }

    /// Returns `None` on a full board.
    pub fn choose(&mut self, game: &Game) -> Option<Point> {
        let (depth, nodes) = match self.number {
            1 => return instant_move(&mut Position::new(&game.setup()), &[]),
            2 => (Some(3), None),
            3 => (None, Some(1000)),
            4 => (None, Some(15_000)),
            _ => (None, None),
        };
        let time =
            Clock { turn: Some(self.turn), ..Clock::default() }.budget(Instant::now(), game.placed().len());
        Some(
            self.engine
                .think(&game.setup(), &Limits { depth, nodes, time, ..Limits::default() }, &mut ())?
                .best_move(),
        )
    }
}
