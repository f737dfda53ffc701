//! Learning from Sente's own games.

mod fit;
mod games;
mod gradient;
mod samples;
mod selfplay;
#[cfg(test)]
mod tests;
mod tune;

pub use fit::{Trainer, is_held_out};
pub use games::{GameFile, PlayedGame, read_games};
pub use gradient::Losses;
pub use selfplay::{League, SelfPlay};
pub use tune::Tuner;
