//! Judging positions and games.

mod analyse;
mod interruption;
mod json;
mod position;
mod review;
mod review_files;
mod review_report;
mod solve;
mod verify;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show a position's best moves, with winning chances and lines
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Judge each move of a recorded game
    Review(review::Args),
    /// Prove that the side to move wins
    Solve(solve::Args),
    /// Check a saved proof with the plain rules
    Verify(verify::Args),
}

impl Command {
    pub fn run(&self) -> Result<ExitCode> {
        match self {
            Command::Analyse(args) => analyse::run(args),
            Command::Review(args) => review::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Verify(args) => verify::run(args),
        }
    }
}
