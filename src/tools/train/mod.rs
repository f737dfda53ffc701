//! Learning from Sente's own games.

mod calibrate;
mod corpus;
mod design;
mod fit;
mod games;
mod linear;
mod losses;
mod network;
mod samples;
mod selfplay;
#[cfg(test)]
mod tests;
mod training_run;
mod tune;

pub use calibrate::{Prediction, SCALES, best_scale, predictions, scale_margin};
pub use corpus::Corpus;
pub use design::{Design, grown};
pub use fit::{Schedule, Start, Trainer};
pub use games::{GameFile, PlayedGame, holds_games, read_games, shard};
pub use losses::Losses;
pub use selfplay::{League, SelfPlay};
pub use training_run::{Milestone, TrainingRun, run_checksum};
pub use tune::Tuner;
