use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};

use crate::game::format_points;
use crate::tools::arena::openings::canonical;
use crate::tools::cli::common::{BoardArgs, Concurrency, progress_bar};
use crate::tools::cli::engine_args::EngineArgs;
use crate::tools::jobs::{job_rng, run_jobs};
use crate::tools::random_opening::balanced_opening;
use crate::tools::say::say;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[arg(long, default_value_t = 50)]
    count: u16,
    /// The search that judges an opening
    #[arg(long, default_value_t = 50_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// How far the expected score may be from 50%, in percentage points
    #[arg(long, value_name = "POINTS", default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..=50))]
    tolerance: u8,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (rule, size, new_engine) = (args.board.rule, args.board.size, args.engine.factory()?);
    let (count, nodes, tolerance) = (usize::from(args.count), args.nodes, f32::from(args.tolerance) / 100.0);
    let new_worker = || {
        let mut engine = new_engine();
        // The complement keeps these apart from the training openings of the same seed.
        move |job| {
            (job, balanced_opening(&mut engine, &mut job_rng(!args.seed, job), rule, size, nodes, tolerance))
        }
    };
    let (mut seen, mut early, mut next) = (HashSet::new(), BTreeMap::new(), 0);
    let bar = progress_bar(0, count as u64);
    run_jobs(args.concurrency.threads, 0..20 * count as u64, new_worker, |(job, game)| {
        // Printed in the order of the jobs, so that the list does not depend on the threads.
        early.insert(job, game);
        while let Some(game) = early.remove(&next).filter(|_| seen.len() < count) {
            next += 1;
            if seen.insert(canonical(game.placed(), size)) {
                bar.suspend(|| say!("{}", format_points(game.placed(), "")));
                bar.inc(1);
            }
        }
        Ok(seen.len() < count)
    })?;
    bar.finish_and_clear();
    ensure!(seen.len() == count, "only {} different openings were found", seen.len());
    Ok(())
}
