//! Measuring engines against each other.

mod check;
mod commentary;
mod openings;
mod plan_args;
mod report;
mod run;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play engines against each other
    Match(Box<run::Args>),
    /// Print the result of a saved match, or write it as PGN or a web page
    Report(report::Args),
    /// Find what would lose an engine a game in a tournament
    Check(check::Args),
    /// Print balanced openings
    Openings(openings::Args),
}

impl Command {
    pub fn run(&self) -> Result<ExitCode> {
        match self {
            Command::Match(args) => run::run(args),
            Command::Report(args) => report::run(args),
            Command::Check(args) => check::run(args),
            Command::Openings(args) => openings::run(args),
        }
    }
}
