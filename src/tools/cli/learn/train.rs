use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::eval::Weights;
use crate::eval::network::Architecture;
use crate::tools::cli::common::{Overwrite, progress_bar};
use crate::tools::files::{Destination, Origin, is_same_file, read_bytes, require_ending};
use crate::tools::say::{remark, say};
use crate::tools::train::{Corpus, Design, Losses, Schedule, Start, Trainer, holds_games};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// Shards, or files written by `sente selfplay`. One that is named twice counts twice
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to save the weights: after every epoch, or at the end if it is also `--from`. The same command on the same
    /// files resumes a run
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Fit the linear threat scores instead of the network
    #[arg(long)]
    linear: bool,
    /// The weights to start from: a file, `shipped` or `none`
    #[arg(long, value_name = "FILE", default_value = "shipped")]
    from: PathBuf,
    /// With `--from none`, the network's shape [default: width=32,first=32,second=32,products=0,experts=0]
    #[arg(long, value_name = "NAME=VALUE,...", conflicts_with = "linear")]
    shape: Option<Architecture>,
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The first learning rate, at most 0.1, which falls steadily to almost nothing
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// A factor on the pull of every weight towards zero, from 0 to 10
    #[arg(long, default_value_t = 1.0)]
    decay: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    ensure!(args.rate > 0.0 && args.rate <= 0.1, "the learning rate must be above 0 and at most 0.1");
    ensure!((0.0..=10.0).contains(&args.decay), "the decay must be from 0 to 10");
    ensure!(!holds_games(&args.out), "{} holds games, which would be overwritten", args.out.display());
    let start = start(args)?;
    require_ending(&args.out, "net")?;
    let threads = args.threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);

    let corpus = Corpus::read(&args.games, threads)?;
    ensure!(!corpus.learned.is_empty(), "there are no games to learn from");

    let schedule = Schedule { epochs: args.epochs, rate: args.rate, decay: args.decay, seed: args.seed };
    let mut trainer = Trainer::new(&start, &corpus.learned, schedule, threads);
    let run = run_checksum(&start, &corpus, schedule);
    let checkpoint = args.out.with_added_extension(format!("{run:08x}.resume"));
    let mut out = args.overwrite.claim(&args.out, Some(Origin::new("train").and(run.to_le_bytes())))?;
    say!("{} games to learn from, {} held out", corpus.learned.len(), corpus.held_out.len());
    if checkpoint.is_file() {
        trainer.resume(&read_bytes(&checkpoint)?).with_context(|| {
            format!("cannot resume from {}; remove it to start again", checkpoint.display())
        })?;
        say!("resuming after batch {} of {}", trainer.batches_done(), trainer.batches());
    }
    say!("start: held out {}", describe(trainer.measure(&corpus.held_out)));
    // There is no place for a checkpoint beside a pipe or a device.
    let mut checkpoint = (!out.is_stream()).then(|| Destination::replacing(&checkpoint)).transpose()?;
    // The weights that a run starts from must stay as they are for as long as it may have to resume.
    let saves_epochs = !out.is_stream() && !is_same_file(&args.from, &args.out);
    fit(&mut trainer, &corpus, &mut out, saves_epochs, checkpoint.as_mut())?;
    if let Some(path) = checkpoint.as_ref().map(Destination::path).filter(|path| path.exists()) {
        std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn start(args: &Args) -> Result<Start> {
    let weights = match args.from.to_str() {
        Some("none") if args.linear => return Ok(Start::Nothing(Design::Linear)),
        Some("none") => {
            return Ok(Start::Nothing(Design::Network(args.shape.unwrap_or(Architecture::SIMPLEST))));
        }
        Some("shipped") if args.linear => Weights::linear(),
        Some("shipped") => Weights::shipped(),
        _ => Weights::from_bytes(&read_bytes(&args.from)?)
            .with_context(|| format!("cannot use {}", args.from.display()))?,
    };
    let wanted = if args.linear { "linear model" } else { "network" };
    let is_linear = Design::of(&weights) == Design::Linear;
    ensure!(is_linear == args.linear, "cannot use {}: not a Sente {wanted}", args.from.display());
    if let (Some(wanted), Design::Network(found)) = (args.shape, Design::of(&weights)) {
        let name = args.from.display();
        ensure!(wanted == found, "{name} has the shape {found}; a new shape starts --from none");
    }
    Ok(Start::From(weights))
}

/// A checksum of all that decides the weights, so that no run takes another's checkpoint or output for its own.
fn run_checksum(start: &Start, corpus: &Corpus, schedule: Schedule) -> u32 {
    let start = match start {
        Start::From(weights) => weights.to_bytes(),
        Start::Nothing(Design::Network(shape)) => shape.to_string().into_bytes(),
        Start::Nothing(Design::Linear) => Vec::new(),
    };
    let Schedule { epochs, rate, decay, seed } = schedule;
    crc32fast::hash(&[start, format!(" {} {epochs} {rate} {decay} {seed}", corpus.checksum).into()].concat())
}

fn fit(
    trainer: &mut Trainer,
    corpus: &Corpus,
    out: &mut Destination,
    saves_epochs: bool,
    mut checkpoint: Option<&mut Destination>,
) -> Result<()> {
    let bar = progress_bar(trainer.batches_done(), trainer.batches());
    let (mut losses, mut saved) = (Losses::default(), Instant::now());
    while let Some(batch) = trainer.step() {
        losses = losses.and(batch);
        bar.inc(1);
        let (done, all) = (trainer.batches_done(), trainer.batches());
        let ends_epoch = done.is_multiple_of(trainer.batches_per_epoch());
        if !ends_epoch && saved.elapsed() < CHECKPOINT_INTERVAL {
            continue;
        }
        if done == all || ends_epoch && saves_epochs {
            out.write(&trainer.weights().to_bytes())?;
        }
        if let Some(checkpoint) = checkpoint.as_mut().filter(|_| done < all) {
            checkpoint.write(&trainer.checkpoint())?;
        }
        saved = Instant::now();
        if ends_epoch {
            let (epoch, held_out) =
                (done / trainer.batches_per_epoch(), describe(trainer.measure(&corpus.held_out)));
            bar.suspend(|| {
                say!("epoch {epoch}: {} positions, {}; held out {held_out}", losses.samples, describe(losses))
            });
            losses = Losses::default();
        } else if bar.is_hidden() {
            remark!("batch {done} of {all}: {}", describe(losses));
        }
    }
    bar.finish_and_clear();
    Ok(())
}

fn describe(losses: Losses) -> String {
    if losses.samples == 0 {
        return "no positions".into();
    }
    let (values, moves) = (losses.samples as f64, losses.policy_samples.max(1) as f64);
    format!(
        "value {:.5} policy {:.4} first choice {:.1}%",
        losses.value / values,
        losses.policy / moves,
        100.0 * losses.hits as f64 / moves
    )
}
