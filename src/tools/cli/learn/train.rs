use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use crate::eval::{Kind, Weights};
use crate::tools::cli::common::progress_bar;
use crate::tools::files::{read_bytes, write_atomically};
use crate::tools::say::say;
use crate::tools::train::{Losses, Trainer, is_held_out, read_games};

#[derive(clap::Args)]
pub struct Args {
    /// Files written by `sente selfplay`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to save the weights, after every epoch
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Fit the linear threat scores instead of the network
    #[arg(long)]
    linear: bool,
    /// The weights to start from: a file, `shipped` or `none`
    #[arg(long, value_name = "FILE", default_value = "shipped")]
    from: PathBuf,
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The first learning rate, which falls steadily to almost nothing
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    ensure!(args.rate > 0.0 && args.rate <= 0.1, "the learning rate must be above 0 and at most 0.1");
    let holds_games = args.out.is_file() && read_games(&args.out).is_ok();
    ensure!(!holds_games, "{} holds games, which would be overwritten", args.out.display());
    let kind = if args.linear { Kind::Linear } else { Kind::Network };
    let mut trainer = Trainer::new(kind, starting_weights(kind, &args.from)?.as_ref(), args.seed);
    let games = args.games.iter().map(|path| read_games(path)).collect::<Result<Vec<_>>>()?;
    let (held_out, games): (Vec<_>, Vec<_>) = games.into_iter().flatten().partition(is_held_out);
    ensure!(!games.is_empty(), "there are no games to learn from");
    say!("{} games to learn from, {} held out", games.len(), held_out.len());
    say!("start: held out {}", describe(trainer.measure(&held_out)));
    let bar = progress_bar(0, 1000);
    for epoch in 0..args.epochs {
        let losses = trainer.epoch(&games, |share| {
            let done = (epoch as f32 + share) / args.epochs as f32;
            bar.set_position((done * 1000.0) as u64);
            args.rate * (1.0 - 0.99 * done)
        });
        write_atomically(&args.out, &trainer.weights().to_bytes())?;
        let (learned, held_out) = (describe(losses), describe(trainer.measure(&held_out)));
        bar.suspend(|| {
            say!("epoch {}: {} positions, {learned}; held out {held_out}", epoch + 1, losses.samples)
        });
    }
    bar.finish_and_clear();
    Ok(ExitCode::SUCCESS)
}

fn starting_weights(kind: Kind, source: &Path) -> Result<Option<Weights>> {
    match source.to_str() {
        Some("none") => Ok(None),
        Some("shipped") => Ok(Some(Weights::shipped(kind))),
        _ => Weights::from_bytes(kind, &read_bytes(source)?)
            .map(Some)
            .with_context(|| format!("cannot use {}", source.display())),
    }
}

fn describe(losses: Losses) -> String {
    let (values, moves) = (losses.samples.max(1) as f64, losses.policy_samples.max(1) as f64);
    format!(
        "value {:.5} policy {:.4} first choice {:.1}%",
        losses.value / values,
        losses.policy / moves,
        100.0 * losses.hits as f64 / moves
    )
}
