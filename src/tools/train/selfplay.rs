//! Games of the engine against itself at a fixed number of nodes, which makes them repeatable.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::PlayedGame;
use crate::engine::{Balance, Engine};
use crate::eval::Score;
use crate::game::{Game, Outcome, Point, Rule, Size};
use crate::search::Limits;
use crate::tools::jobs::job_rng;

/// A rule on a board, written `renju:15`.
#[derive(Clone, Copy, Debug)]
pub struct League {
    pub rule: Rule,
    pub size: Size,
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.rule, self.size)
    }
}

impl FromStr for League {
    type Err = Error;

    fn from_str(text: &str) -> Result<League> {
        let (rule, size) = text.split_once(':').context("a league is RULE:SIZE, such as renju:15")?;
        Ok(League { rule: rule.parse()?, size: size.parse()? })
    }
}

pub struct SelfPlay {
    /// Played in turn.
    pub leagues: Vec<League>,
    pub nodes: u64,
    pub seed: u64,
}

impl SelfPlay {
    /// The opening of game `number`. Uneven ones are welcome here, as the network must judge those too.
    pub fn opening(&self, engine: &mut Engine, number: u32, tolerance: f32) -> Game {
        let League { rule, size } = self.leagues[number as usize % self.leagues.len()];
        engine.balanced_opening(
            &mut job_rng(self.seed, number.into()),
            rule,
            size,
            Balance { nodes: self.nodes, tolerance },
        )
    }

    /// Plays out an opening. With one engine it plays both sides; with two the first has black.
    pub fn play(&self, engines: &mut [&mut Engine], number: u32, mut game: Game) -> PlayedGame {
        let opening = game.placed().to_vec();
        let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
        let mut moves = Vec::new();
        engines.iter_mut().for_each(|engine| engine.forget());
        let outcome = loop {
            if let Some(outcome) = game.outcome().or(is_dead_draw(&moves).then_some(Outcome::Draw)) {
                break outcome;
            }
            let engine = &mut engines[game.turn().index() % engines.len()];
            let report =
                engine.think(&game.setup(), &limits, &mut ()).expect("an unfinished game has an empty point");
            if game.play(report.best_move()).is_err() {
                break Outcome::Win(!game.turn());
            }
            moves.push((report.best_move(), report.score()));
        };
        PlayedGame { number, rule: game.rule(), size: game.size(), outcome, opening, moves }
    }
}

/// Long level games would fill the data with positions that teach nothing.
fn is_dead_draw(moves: &[(Point, Score)]) -> bool {
    let is_level = |&(_, score): &(Point, Score)| (score - Score::DRAW).abs() < 40;
    moves.len() >= 190 || moves.len() >= 80 && moves.iter().rev().take(16).all(is_level)
}
