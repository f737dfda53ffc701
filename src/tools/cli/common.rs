//! What several subcommands share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::game::{Rule, Size};
use crate::search::StopSignal;
use crate::tools::files::{Destination, Origin, is_same_file};
use crate::tools::prompt::may_replace;
use crate::tools::say::outlast_output;

/// A bar on standard error, drawn only if that is a terminal.
pub fn progress_bar(done: u64, total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {eta} {wide_msg}").expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_position(done)
}

/// Has Ctrl-C, `kill` and a hang-up call `handler` instead of ending the program. Call it before any thread starts.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<()> {
    // Under `nohup` a hang-up is ignored, which the handler would undo. Blocked, it stays without effect.
    #[cfg(unix)]
    if crate::simd::is_hang_up_ignored() {
        nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGHUP).thread_block()?;
    }
    Ok(ctrlc::set_handler(handler)?)
}

/// A signal that Ctrl-C gives, so that the work so far can still be kept and shown.
pub fn interruption() -> Result<StopSignal> {
    let signal = StopSignal::new();
    let given = signal.clone();
    on_interrupt(move || given.stop())?;
    Ok(signal)
}

#[derive(clap::Args)]
pub struct BoardArgs {
    /// freestyle, standard, renju, caro or caro6, or the protocol's number
    #[arg(long, default_value_t)]
    pub rule: Rule,
    /// 5 to 26, or WIDTHxHEIGHT
    #[arg(long, default_value = "15")]
    pub size: Size,
}

#[derive(clap::Args)]
pub struct Concurrency {
    /// Games at a time
    #[arg(long = "concurrency", value_name = "CONCURRENCY", default_value_t = 1)]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub threads: usize,
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads share the work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn given(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    pub fn count(&self) -> usize {
        self.given().unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}

/// Guards an input against being overwritten by what is made from it.
pub fn require_other_file(output: &Path, input: &Path) -> Result<()> {
    ensure!(!is_same_file(output, input), "{} is an input, and would be overwritten", output.display());
    Ok(())
}

#[derive(clap::Args)]
pub struct Overwrite {
    /// Replace files that exist, rather than ask or take a free name
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// Settles, before the long work, that a file which the user named can and may be written. With an `origin` it is
    /// sealed, so that the same command on the same input may replace it.
    pub fn claim(&self, path: &Path, origin: Option<Origin>) -> Result<Destination> {
        outlast_output();
        Destination::claim(path, origin, |path| self.force || may_replace(path))?.with_context(|| {
            format!("{} is kept, and nothing was written; --force replaces files unasked", path.display())
        })
    }

    /// The same for a name that Sente chose, which moves on to the next of `names` rather than ask.
    pub fn choose(
        &self,
        mut names: impl Iterator<Item = PathBuf>,
        origin: Option<Origin>,
    ) -> Result<Destination> {
        outlast_output();
        if self.force {
            Destination::guarded(&names.next().context("no name is free")?, origin)
        } else {
            Destination::first_free(names, origin)
        }
    }
}
