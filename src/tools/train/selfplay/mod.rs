//! Games of the engine against itself. They are limited by nodes, so each depends only on the seed and its number.

mod league;
mod match_game;
mod opening;
mod policy;
mod training_game;

use fastrand::Rng;
pub use league::League;
pub use training_game::EXPLORE_ONE_IN;

use super::games::PlayedGame;
use crate::engine::Engine;
use crate::game::Game;
use crate::tools::jobs::job_rng;
use crate::tools::random_opening::balanced_opening;

/// How the engine plays itself.
#[derive(clap::Args)]
pub struct SelfPlay {
    /// Rules and sizes to play in turn
    #[arg(long, value_name = "RULE:SIZE,...", value_delimiter = ',')]
    #[arg(default_value = "freestyle:20,freestyle:15,standard:15,renju:15,freestyle:20,caro:15")]
    pub leagues: Vec<League>,
    /// Nodes for each move
    #[arg(long, default_value_t = 5000)]
    pub nodes: u64,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl SelfPlay {
    /// Game `number`, played to be learned from.
    pub fn training_game(&self, engine: &mut Engine, number: u32) -> PlayedGame {
        let (league, mut rng) = self.draw(number);
        let opening = opening::varied_opening(engine, &mut rng, league, self.nodes);
        training_game::play(engine, &mut rng, self.nodes, number, opening)
    }

    /// Random stones for game `number`, after which the expected result is within `tolerance` of a half.
    pub fn even_opening(&self, engine: &mut Engine, number: u32, tolerance: f32) -> Game {
        let (League { rule, size }, mut rng) = self.draw(number);
        balanced_opening(engine, &mut rng, rule, size, self.nodes, tolerance)
    }

    fn draw(&self, number: u32) -> (League, Rng) {
        (self.leagues[number as usize % self.leagues.len()], job_rng(self.seed, number.into()))
    }
}
