//! Judging positions and games.

mod review;
mod solve;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Judge each move of a recorded game
    Review(review::Args),
    /// Prove a win by threats
    Solve(solve::Args),
    /// Check a saved proof with the plain rules
    Verify(solve::VerifyArgs),
}

impl Command {
    pub fn run(&self) -> Result<ExitCode> {
        match self {
            Command::Review(args) => review::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Verify(args) => solve::verify(args),
        }
    }
}
