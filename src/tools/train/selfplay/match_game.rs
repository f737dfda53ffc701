//! A game in which every move is searched and the best one played, so that its result measures the players.

use crate::engine::Engine;
use crate::game::{Game, Outcome};
use crate::search::Limits;
use crate::tools::train::games::{PlayedGame, Turn};

const LONGEST_GAME: usize = 190;
/// A game is called a draw from this many turns on, if it is level.
pub const PATIENCE: usize = 80;

pub fn play(engines: &mut [&mut Engine], nodes: u64, number: u32, mut game: Game) -> PlayedGame {
    let opening = game.placed().to_vec();
    let limits = Limits::new().nodes(nodes).for_play();
    let mut turns = Vec::new();
    engines.iter_mut().for_each(|engine| engine.clear());
    let outcome = loop {
        if let Some(outcome) = verdict(&game, &turns, PATIENCE) {
            break outcome;
        }
        let engine = &mut engines[game.turn().index() % engines.len()];
        let Ok(report) = engine.search(&game, &limits) else { break Outcome::Win(!game.turn()) };
        if game.play(report.best_move()).is_err() {
            break Outcome::Win(!game.turn());
        }
        turns.push(Turn::searched(report.best_move(), report.score()));
    };
    PlayedGame { number, rule: game.rule(), size: game.size(), outcome, opening, turns }
}

/// The outcome by the rules, or a draw for a game that has gone nowhere in `patience` turns.
pub fn verdict(game: &Game, turns: &[Turn], patience: usize) -> Option<Outcome> {
    let mut last_labels = turns.iter().rev().filter_map(|turn| turn.label).take(16);
    let is_dead = turns.len() >= LONGEST_GAME
        || turns.len() >= patience && last_labels.all(|label| label.score.units().abs() < 40);
    game.refereed_outcome().or(is_dead.then_some(Outcome::Draw))
}
