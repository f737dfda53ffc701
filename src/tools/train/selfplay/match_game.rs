//! A game in which every move is searched and the best one played, so that its result measures the players.

use super::SelfPlay;
use crate::engine::Engine;
use crate::game::{Act, Ending, Game, Outcome};
use crate::play::Play;
use crate::search::Limits;
use crate::tools::train::games::{PlayedGame, Turn};

const LONGEST_GAME: usize = 190;
/// A game is called a draw from this many turns on, if it is level.
pub const PATIENCE: usize = 80;

impl SelfPlay {
    /// Plays out an opening to win. The first engine has black.
    pub fn match_game(&self, mut engines: [&mut Engine; 2], number: u32, opening: Game) -> PlayedGame {
        let limits = Limits::new().nodes(self.nodes).for_play();
        engines.iter_mut().for_each(|engine| engine.clear());
        play_out(number, opening, PATIENCE, |game| {
            let report = engines[game.turn().index()].search(game, &limits);
            let report = report.map_err(|_| Outcome::Win(!game.turn()))?;
            Ok(Turn::searched(report.best_move(), report.score()))
        })
    }
}

/// Plays until the game ends, has gone nowhere in `patience` turns, or `choose` declares its outcome instead of a turn.
pub fn play_out(
    number: u32,
    opening: Game,
    patience: usize,
    mut choose: impl FnMut(&Game) -> Result<Turn, Outcome>,
) -> PlayedGame {
    let (mut play, mut turns) = (Play::new(opening.clone()).without_passes(), Vec::new());
    let outcome = loop {
        let turn = match play.ending().map(Ending::outcome) {
            Some(outcome) => Err(outcome),
            None if is_dead(&turns, patience) => Err(Outcome::Draw),
            None => choose(play.game()),
        };
        match turn {
            Ok(turn) if play.act(Act::Point(turn.played)).is_ok() => turns.push(turn),
            Ok(_) => break Outcome::Win(!play.game().turn()),
            Err(outcome) => break outcome,
        }
    };
    PlayedGame {
        number,
        rule: opening.rule(),
        size: opening.size(),
        outcome,
        opening: opening.placed().to_vec(),
        turns,
    }
}

fn is_dead(turns: &[Turn], patience: usize) -> bool {
    let mut last_labels = turns.iter().rev().filter_map(|turn| turn.label).take(16);
    turns.len() >= LONGEST_GAME
        || turns.len() >= patience && last_labels.all(|label| label.score.units().abs() < 40)
}
