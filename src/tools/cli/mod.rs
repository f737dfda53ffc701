//! The `sente` command: a file for each subcommand, with arguments in, a call down and text out.

mod board;
mod common;
mod engine_args;
mod game_args;
mod learn;
mod matches;
mod play;
mod records;
mod rows;
mod study;

use std::process::ExitCode;

use clap::Parser;

use super::say::{check_output, has_output_failed, remark};

/// Tools around the Sente engine for Gomoku, Renju and Caro. The engine for tournament managers is pbrain-sente.
#[derive(Parser)]
#[command(name = "sente", version, args_override_self = true)]
enum Command {
    /// Play and study on a board in the browser
    Board(board::Args),
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Records(records::Command),
    #[command(flatten)]
    Study(study::Command),
    #[command(flatten)]
    Matches(matches::Command),
    #[command(flatten)]
    Learn(learn::Command),
}

/// The whole of `sente`.
pub fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("off"));
    let command = Command::try_parse().unwrap_or_else(|help| {
        if !help.use_stderr() {
            check_output(help.print());
            std::process::exit(help.exit_code());
        }
        help.exit()
    });
    let result = match command {
        Command::Board(args) => board::run(&args),
        Command::Play(command) => command.run(),
        Command::Records(command) => command.run(),
        Command::Study(command) => command.run(),
        Command::Matches(command) => command.run(),
        Command::Learn(command) => command.run(),
    };
    match result {
        Ok(code) if !has_output_failed() => return code,
        Ok(_) => {}
        Err(error) => remark!("error: {error:#}"),
    }
    ExitCode::FAILURE
}
