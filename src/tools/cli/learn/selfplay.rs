use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;

use crate::tools::cli::common::{Concurrency, progress_bar};
use crate::tools::cli::engine_args::EngineArgs;
use crate::tools::jobs::{JobShare, run_jobs};
use crate::tools::say::say;
use crate::tools::train::{GameFile, League, SelfPlay};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write. Running the same command again resumes it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Games over all shards
    #[arg(long, default_value_t = 1000)]
    games: u32,
    #[command(flatten)]
    play: SelfPlay,
    #[command(flatten)]
    concurrency: Concurrency,
    /// Play only this share of the games
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: JobShare,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (play, new_engine) = (&args.play, &args.engine.factory()?);
    let leagues: Vec<String> = play.leagues.iter().map(League::to_string).collect();
    let settings = format!(
        "leagues {} nodes {} seed {} shard {} network {:08x} set {}",
        leagues.join(","),
        play.nodes,
        play.seed,
        args.shard,
        new_engine().weights.checksum(),
        args.engine.changed_params()
    );
    let (mut file, saved) = GameFile::open(&args.out, &settings)?;
    let done: HashSet<u32> = saved.iter().map(|game| game.number).collect();
    let mut positions: usize = saved.into_iter().map(|game| game.positions()).sum();
    let todo =
        (0..args.games).filter(|&number| args.shard.contains(number.into()) && !done.contains(&number));
    let bar = progress_bar(done.len() as u64, (done.len() + todo.clone().count()) as u64);
    let new_worker = || {
        let mut engine = new_engine();
        move |number| play.training_game(&mut engine, number)
    };
    run_jobs(args.concurrency.threads, todo, new_worker, |game| {
        file.append(&game)?;
        positions += game.positions();
        bar.set_message(format!("{positions} positions"));
        bar.inc(1);
        Ok(true)
    })?;
    bar.finish_and_clear();
    say!("{}: {} games, {positions} positions", args.out.display(), bar.position());
    Ok(())
}
