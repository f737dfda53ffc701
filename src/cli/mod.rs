//! The `sente` command: a file for each subcommand, with arguments in, a call down and text out.

mod bench;
mod calibrate;
mod common;
mod engine;
mod engine_args;
mod match_args;
mod matches;
mod openings;
mod play;
mod records;
mod review;
mod selfplay;
mod solve;
mod train;
mod tune;

use std::process::ExitCode;

use clap::Parser;

/// Tools around the Sente engine for Gomoku, Renju and Caro. The engine for tournament managers is pbrain-sente.
#[derive(Parser)]
#[command(name = "sente", version, args_override_self = true)]
enum Command {
    /// Play a game in the terminal, or over the network
    Play(play::Args),
    /// Step through a recorded game
    Replay(records::ReplayArgs),
    /// Write a record in another format
    Convert(records::ConvertArgs),
    /// Judge each move of a recorded game
    Review(review::Args),
    /// Prove a win by threats
    Solve(solve::Args),
    /// Check a saved proof with the plain rules
    Verify(solve::VerifyArgs),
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
    /// Fit the network, or the linear threat scores, to self-play games
    Train(train::Args),
    /// Tune the search parameters by self-play
    Tune(tune::Args),
    /// Compare winning chances with self-play results
    Calibrate(calibrate::Args),
}

pub fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("off"));
    let result = match Command::parse() {
        Command::Play(args) => play::run(&args),
        Command::Replay(args) => records::replay(&args),
        Command::Convert(args) => records::convert(&args),
        Command::Review(args) => review::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Verify(args) => solve::verify(&args),
        Command::Match(args) => matches::run(&args),
        Command::Report(args) => matches::report(&args),
        Command::Openings(args) => openings::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Engine(args) => engine::run(&args),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Calibrate(args) => calibrate::run(&args),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
