//! Measuring engines against each other.

mod openings;
mod plan_args;
mod run;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play engines against each other
    Match(run::Args),
    /// Print the result of a saved match, or of its shards together
    Report(run::ReportArgs),
    /// Print balanced openings
    Openings(openings::Args),
}

impl Command {
    pub fn run(&self) -> Result<ExitCode> {
        match self {
            Command::Match(args) => run::run(args),
            Command::Report(args) => run::report(args),
            Command::Openings(args) => openings::run(args),
        }
    }
}
