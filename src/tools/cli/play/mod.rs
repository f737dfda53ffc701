//! Playing a game.

mod players;
mod terminal;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a game in the terminal, or over the network
    Play(terminal::Args),
}

impl Command {
    pub fn run(&self) -> Result<ExitCode> {
        match self {
            Command::Play(args) => terminal::run(args),
        }
    }
}
