//! Showing and converting records.

mod convert;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Step through a recorded game
    Replay(convert::ReplayArgs),
    /// Write a record in another format
    Convert(convert::ConvertArgs),
}

impl Command {
    pub fn run(&self) -> Result<ExitCode> {
        match self {
            Command::Replay(args) => convert::replay(args),
            Command::Convert(args) => convert::convert(args),
        }
    }
}
