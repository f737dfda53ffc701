use std::process::ExitCode;

use anyhow::Result;

use crate::protocol;
use crate::tools::cli::engine_args::EngineArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    Ok(protocol::serve(args.engine.factory()?()))
}
