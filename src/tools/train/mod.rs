//! Learning from Sente's own games.

mod calibrate;
mod fit;
mod games;
mod linear;
mod losses;
mod network;
mod samples;
mod selfplay;
#[cfg(test)]
mod tests;
mod tune;

pub use calibrate::{best_scale, predictions};
pub use fit::{Trainer, is_held_out};
pub use games::{GameFile, PlayedGame, read_games};
pub use losses::Losses;
pub use selfplay::{League, SelfPlay};
pub use tune::Tuner;
