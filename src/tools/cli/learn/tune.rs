use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};

use crate::game::Color;
use crate::tools::cli::common::{Concurrency, progress_bar};
use crate::tools::cli::engine_args::EngineArgs;
use crate::tools::jobs::{job_rng, run_jobs};
use crate::tools::say::say;
use crate::tools::train::{GameFile, SelfPlay, Tuner};

#[derive(clap::Args)]
pub struct Args {
    /// Pairs of games
    #[arg(long, default_value_t = 5000)]
    pairs: u32,
    /// The share of a parameter's range that one win moves it at first; this falls to a third
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    /// Also keep the games for training, in a new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    play: SelfPlay,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!((0.0..=1.0).contains(&args.rate), "the rate must be from 0 to 1");
    let (play, new_engine) = (&args.play, &args.engine.factory()?);
    let open = |path: &PathBuf| {
        let (file, saved) = GameFile::open(path, "tuning")?;
        ensure!(saved.is_empty(), "{} already holds games", path.display());
        Ok(file)
    };
    let mut file = args.out.as_ref().map(open).transpose()?;
    let shared = &Mutex::new(Tuner::new(new_engine().params, |name| args.engine.is_off(name)));
    let tuner = move || shared.lock().expect("no thread panics while it holds the tuner");
    let new_worker = || {
        let (mut first, mut second) = (new_engine(), new_engine());
        move |pair: u32| {
            let trial = tuner().trial(&mut job_rng(play.seed, !u64::from(pair)));
            [first.params, second.params] = trial.sides.clone();
            let opening = play.even_opening(&mut first, pair, 0.12);
            let as_black = play.match_game([&mut first, &mut second], pair, opening.clone());
            (trial, [as_black, play.match_game([&mut second, &mut first], pair, opening)])
        }
    };
    let bar = progress_bar(0, args.pairs.into());
    run_jobs(args.concurrency.threads, 0..args.pairs, new_worker, |(trial, games)| {
        let half_points: u8 =
            games.iter().zip(Color::BOTH).map(|(game, color)| game.outcome.half_points(color)).sum();
        let done = bar.position() as f32 / args.pairs as f32;
        tuner().learn(&trial, i32::from(half_points) - 2, args.rate * (1.0 - done * 2.0 / 3.0));
        if let Some(file) = &mut file {
            games.iter().try_for_each(|game| file.append(game))?;
        }
        bar.inc(1);
        let played = bar.position();
        if played.is_multiple_of(100) || played == u64::from(args.pairs) {
            bar.suspend(|| say!("{played} pairs: --set {}", tuner().settings()));
        }
        Ok(true)
    })?;
    bar.finish_and_clear();
    Ok(())
}
