use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::eval::Weights;
use crate::eval::network::Architecture;
use crate::tools::cli::common::{Overwrite, progress_bar};
use crate::tools::files::{Origin, is_same_file, read_bytes, require_ending};
use crate::tools::say::{remark, say};
use crate::tools::train::{
    Corpus, Design, Losses, Milestone, Schedule, Start, Trainer, TrainingRun, grown, holds_games,
    run_checksum,
};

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
    /// The network's whole shape. That of `--from` can gain hidden units and `spread` [default with `--from none`:
    /// width=32,first=32,second=32,products=0,experts=0,lines=0,spread=0]
    #[arg(long, value_name = "NAME=VALUE,...", conflicts_with = "linear")]
    shape: Option<Architecture>,
    #[command(flatten)]
    schedule: Schedule,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<()> {
    let schedule = args.schedule;
    ensure!(schedule.rate > 0.0 && schedule.rate <= 0.1, "the learning rate must be above 0 and at most 0.1");
    ensure!((0.0..=10.0).contains(&schedule.decay), "the decay must be from 0 to 10");
    ensure!(!holds_games(&args.out), "{} holds games, which would be overwritten", args.out.display());
    let start = start(args)?;
    require_ending(&args.out, "net")?;
    let threads = args.threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);

    let corpus = Corpus::read(&args.games, threads)?;
    ensure!(!corpus.learned.is_empty(), "there are no games to learn from");

    let checksum = run_checksum(&start, &corpus, schedule);
    let checkpoint = args.out.with_added_extension(format!("{checksum:08x}.resume"));
    let out = args.overwrite.claim(&args.out, Some(Origin::new("train").and(checksum.to_le_bytes())))?;
    say!("{} games to learn from, {} held out", corpus.learned.len(), corpus.held_out.len());
    let trainer = Trainer::new(&start, &corpus.learned, schedule, threads);
    // The weights that a run starts from must stay as they are for as long as it may have to resume.
    show(TrainingRun::open(trainer, out, !is_same_file(&args.from, &args.out), &checkpoint)?, &corpus)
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
    let Some(shape) = args.shape else { return Ok(Start::From(weights)) };
    let grown = grown(&weights, shape, args.schedule.seed);
    Ok(Start::From(grown.with_context(|| format!("cannot use {}", args.from.display()))?))
}

/// Carries out the run, and says how it goes.
fn show(mut run: TrainingRun, corpus: &Corpus) -> Result<()> {
    let (done, all) = (run.trainer.batches_done(), run.trainer.batches());
    if done > 0 {
        say!("resuming after batch {done} of {all}");
    }
    say!("start: held out {}", describe(run.trainer.measure(&corpus.held_out)));
    let bar = progress_bar(done, all);
    while let Some(milestone) = run.step()? {
        bar.inc(1);
        match milestone {
            Milestone::Epoch(epoch, losses) => {
                let (learned, held_out) = (describe(losses), describe(run.trainer.measure(&corpus.held_out)));
                bar.suspend(|| {
                    say!("epoch {epoch}: {} positions, {learned}; held out {held_out}", losses.samples)
                });
            }
            Milestone::Checkpoint(losses) if bar.is_hidden() => {
                remark!("batch {} of {all}: {}", run.trainer.batches_done(), describe(losses));
            }
            _ => {}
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
    let spread =
        if losses.spread > 0.0 { format!(" spread {:.4}", losses.spread / values) } else { String::new() };
    format!(
        "value {:.5}{spread} policy {:.4} first choice {:.1}%",
        losses.value / values,
        losses.policy / moves,
        100.0 * losses.hits as f64 / moves
    )
}
