//! The `sente` command: one file per subcommand, with arguments in, a call down and text out.

mod bench;
mod common;
mod engine;
mod match_args;
mod matches;
mod openings;
mod selfplay;
mod train;
mod tune;

use std::process::ExitCode;

use clap::Parser;

/// Tools around the Sente engine for Gomoku, Renju and Caro. The engine for tournament managers is pbrain-sente.
#[derive(Parser)]
#[command(name = "sente", version)]
enum Command {
    /// Play engines against each other
    Match(matches::Args),
    /// Print the result of a saved match, or of its shards together
    Report(matches::ReportArgs),
    /// Print balanced openings
    Openings(openings::Args),
    /// Search fixed positions, and print a node count and a speed
    Bench(bench::Args),
    /// Speak the protocol as pbrain-sente does, with other weights or parameters
    Engine(engine::Args),
    /// Play games for training
    Selfplay(selfplay::Args),
    /// Fit the network to self-play games
    Train(train::Args),
    /// Tune the search parameters by self-play
    Tune(tune::Args),
}

pub fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("off"));
    let result = match Command::parse() {
        Command::Match(args) => matches::run(&args),
        Command::Report(args) => matches::report(&args),
        Command::Openings(args) => openings::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Engine(args) => engine::run(&args),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Tune(args) => tune::run(&args),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
