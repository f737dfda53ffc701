use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;

use super::open_to_write;
use crate::record::counted;
use crate::tools::book::{Book, Grown, Growth};
use crate::tools::cli::common::{Threads, interruption, progress_bar};
use crate::tools::cli::engine_args::EngineArgs;
use crate::tools::cli::study::position::PositionArgs;
use crate::tools::jobs::JobShare;
use crate::tools::say::say;

const MAX_ROOTS: usize = 1000;
/// A short run is divided into at least this many searches, unless the user sets their size.
const LEAST_SEARCHES: u64 = 50;
const LEAST_NODES_EACH: u64 = 2000;
/// Roughly what a thread searches.
const NODES_PER_MS: u64 = 400;

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.help("Which game of the file [default: each, of up to 1000]")))]
pub struct Args {
    /// The book's file, which is made if it is missing
    book: PathBuf,
    #[command(flatten)]
    position: PositionArgs,
    /// Stop after about this many nodes in all [default: go on until Ctrl-C]
    #[arg(long)]
    nodes: Option<u64>,
    /// Stop after this time
    #[arg(long, value_name = "MS")]
    time_ms: Option<u32>,
    /// The nodes of one search [default: 500000, or fewer in a short run]
    #[arg(long, value_name = "NODES", value_parser = value_parser!(u64).range(1..))]
    nodes_each: Option<u64>,
    /// Rank this many moves in the position, and study them all [default: 1, but 12 for renju's fifth move]
    #[arg(long = "moves", value_name = "N", value_parser = value_parser!(u16).range(1..))]
    root_moves: Option<u16>,
    #[command(flatten)]
    threads: Threads,
    /// Grow only this share of the lines. The shards may use one book, or one each
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: JobShare,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    fn growth(&self) -> Result<Growth> {
        let usual = Growth::new(self.position.unfinished(MAX_ROOTS)?);
        let threads = self.threads.count();
        let in_time = self.time_ms.map(|time| u64::from(time) * NODES_PER_MS * threads as u64);
        let budget = self.nodes.into_iter().chain(in_time).min().unwrap_or(u64::MAX);
        let share = budget / LEAST_SEARCHES / usual.roots.len() as u64;
        Ok(Growth {
            root_moves: self.root_moves.map_or(usual.root_moves, usize::from),
            nodes_each: self.nodes_each.unwrap_or(share.clamp(LEAST_NODES_EACH, usual.nodes_each)),
            nodes: self.nodes,
            time: self.time_ms.map(|time| Duration::from_millis(time.into())),
            threads,
            shard: self.shard,
            ..usual
        })
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (growth, new_engine, signal) = (args.growth()?, args.engine.factory()?, interruption()?);
    let mut book = open_to_write(&args.book)?;
    let (start, mut due) = (Instant::now(), Duration::ZERO);
    let status = |book: &Book, Grown { searches, nodes, .. }| -> Result<String> {
        let best = match &growth.roots[..] {
            [root] => book.best_move(root)?.map(|(line, value)| {
                format!(
                    "; best {} {}",
                    args.position.rows().name(root.size(), line[0]),
                    value.score.describe()
                )
            }),
            _ => None,
        };
        let (seconds, analysed) = (start.elapsed().as_secs(), counted(book.analysed()?, "position"));
        let searches = format!("{searches} search{}", if searches == 1 { "" } else { "es" });
        Ok(format!(
            "{seconds} s, {searches}, {nodes} nodes; the book has analysed {analysed}{}",
            best.unwrap_or_default()
        ))
    };
    let bar = progress_bar(0, 100);
    let is_bounded = growth.nodes.is_some() || growth.time.is_some();
    if !is_bounded {
        bar.finish_and_clear();
        say!("Growing until Ctrl-C. Each search is kept as it ends.");
    }
    let grown = growth.run(&mut book, new_engine, &signal, |book, grown| {
        let by_nodes = growth.nodes.map_or(0.0, |nodes| grown.nodes as f64 / nodes as f64);
        let by_time = growth.time.map_or(0.0, |time| start.elapsed().div_duration_f64(time));
        bar.set_position((100.0 * by_nodes.max(by_time)).min(100.0) as u64);
        if start.elapsed() >= due {
            // Ever less often, so that a night's run prints a few hundred lines.
            due = start.elapsed().mul_f32(1.03) + Duration::from_secs(1);
            let status = status(book, grown)?;
            bar.suspend(|| say!("{status}"));
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    say!("{}", status(&book, grown)?);
    if grown.is_finished {
        say!("Nothing is left to grow: the result is known.");
    }
    Ok(())
}
