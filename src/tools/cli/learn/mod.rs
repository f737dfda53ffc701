//! Making the engine stronger.

mod bench;
mod calibrate;
mod engine;
mod pack;
mod selfplay;
mod train;
mod tune;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Search fixed positions, and print a node count and a speed
    Bench(bench::Args),
    /// Speak the protocol as pbrain-sente does, with other weights or parameters
    Engine(engine::Args),
    /// Play games for training
    Selfplay(selfplay::Args),
    /// Seal finished self-play games into a shard
    Pack(pack::Args),
    /// Fit the network, or the linear threat scores, to self-play games
    Train(train::Args),
    /// Tune the search parameters by self-play
    Tune(tune::Args),
    /// Compare winning chances with self-play results
    Calibrate(calibrate::Args),
}

impl Command {
    pub fn run(&self) -> Result<ExitCode> {
        match self {
            Command::Bench(args) => bench::run(args),
            Command::Engine(args) => engine::run(args),
            Command::Selfplay(args) => selfplay::run(args),
            Command::Pack(args) => pack::run(args),
            Command::Train(args) => train::run(args),
            Command::Tune(args) => tune::run(args),
            Command::Calibrate(args) => calibrate::run(args),
        }
    }
}
