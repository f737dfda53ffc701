//! The `sente` command: a file for each subcommand, with arguments in, a call down and text out.

mod board;
mod book;
mod common;
mod convert;
mod engine;
mod engine_args;
mod game_args;
mod learn;
mod matches;
mod play;
mod players;
mod replay;
mod rows;
mod study;

use std::process::ExitCode;

use clap::Parser;

use super::say::{check_output, has_output_failed, remark};

/// Tools around the Sente engine for Gomoku, Renju and Caro. The engine for tournament managers is pbrain-sente.
#[derive(Parser)]
#[command(name = "sente", version, args_override_self = true)]
enum Subcommand {
    /// Play and study on a board in the browser
    Board(board::Args),
    /// Play a game in the terminal, or over the network
    Play(play::Args),
    /// Step through a recorded game
    Replay(replay::Args),
    /// Write a record in another format, or as a diagram
    Convert(convert::Args),
    /// Show a position's best moves, with winning chances and lines
    #[command(alias = "analyze")]
    Analyse(study::analyse::Args),
    /// Judge each move of a recorded game
    Review(study::review::Args),
    /// Prove that a position is won or lost
    Solve(study::solve::Args),
    /// Check a saved proof with the plain rules
    Verify(study::verify::Args),
    /// Keep analysis and games by position, and explore them
    #[command(subcommand)]
    Book(Box<book::Command>),
    /// Play engines against each other
    Match(Box<matches::run::Args>),
    /// Print the result of a saved match, or write it as PGN or a web page
    Report(matches::report::Args),
    /// Find what would lose an engine a game in a tournament
    Check(matches::check::Args),
    /// Print balanced openings
    Openings(matches::openings::Args),
    /// Search fixed positions, and print a node count and a speed
    Bench(learn::bench::Args),
    /// Speak the protocol as pbrain-sente does, with a book, other weights or parameters
    Engine(engine::Args),
    /// Play games for training
    Selfplay(learn::selfplay::Args),
    /// Seal finished self-play games into a shard
    Pack(learn::pack::Args),
    /// Fit the network, or the linear threat scores, to self-play games
    Train(learn::train::Args),
    /// Tune the search parameters by self-play
    Tune(learn::tune::Args),
    /// Compare winning chances with self-play results
    Calibrate(learn::calibrate::Args),
}

/// The whole of `sente`.
pub fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("off"));
    match engine::run_if_named_for_gui().unwrap_or_else(run_subcommand) {
        Ok(status) if !has_output_failed() => return status,
        Ok(_) => {}
        Err(error) => remark!("error: {error:#}"),
    }
    ExitCode::FAILURE
}

fn run_subcommand() -> anyhow::Result<ExitCode> {
    let command = Subcommand::try_parse().unwrap_or_else(|help| {
        if !help.use_stderr() {
            check_output(help.print());
            std::process::exit(help.exit_code());
        }
        help.exit()
    });
    let mut status = ExitCode::SUCCESS;
    let result = match command {
        Subcommand::Board(args) => board::run(&args),
        Subcommand::Play(args) => play::run(&args),
        Subcommand::Replay(args) => replay::run(&args),
        Subcommand::Convert(args) => convert::run(&args),
        Subcommand::Analyse(args) => study::analyse::run(&args),
        Subcommand::Review(args) => study::review::run(&args),
        Subcommand::Solve(args) => study::solve::run(&args),
        Subcommand::Verify(args) => study::verify::run(&args),
        Subcommand::Book(command) => book::run(&command),
        Subcommand::Match(args) => matches::run::run(&args).map(|own| status = own),
        Subcommand::Report(args) => matches::report::run(&args),
        Subcommand::Check(args) => matches::check::run(&args).map(|own| status = own),
        Subcommand::Openings(args) => matches::openings::run(&args),
        Subcommand::Bench(args) => learn::bench::run(&args),
        Subcommand::Engine(args) => engine::run(&args).map(|own| status = own),
        Subcommand::Selfplay(args) => learn::selfplay::run(&args),
        Subcommand::Pack(args) => learn::pack::run(&args),
        Subcommand::Train(args) => learn::train::run(&args),
        Subcommand::Tune(args) => learn::tune::run(&args),
        Subcommand::Calibrate(args) => learn::calibrate::run(&args),
    };
    result.map(|()| status)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn no_command_has_arguments_that_clash() {
        super::Subcommand::command().debug_assert();
    }
}
