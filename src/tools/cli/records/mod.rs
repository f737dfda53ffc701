//! Showing and converting records.

mod convert;
mod replay;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Step through a recorded game
    Replay(replay::Args),
    /// Write a record in another format
    Convert(convert::Args),
}

impl Command {
    pub fn run(&self) -> Result<ExitCode> {
        match self {
            Command::Replay(args) => replay::run(args),
            Command::Convert(args) => convert::run(args),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}
