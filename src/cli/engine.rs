use std::process::ExitCode;

use anyhow::Result;

use super::engine_args::EngineArgs;
use crate::protocol;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    Ok(protocol::serve(args.engine.factory()?()))
}
