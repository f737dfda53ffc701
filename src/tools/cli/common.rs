//! What several subcommands share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::game::{Rule, Size};
use crate::tools::files::{Destination, Origin, is_same_file};
use crate::tools::say::outlast_output;
use crate::tools::terminal::may_replace;

/// A bar on standard error, drawn only if that is a terminal.
pub fn progress_bar(done: u64, total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {eta} {wide_msg}").expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_position(done)
}

/// Has Ctrl-C, `kill` and a hang-up call `handler` instead of ending the program. Call it before any thread starts.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<()> {
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal};
        // Under `nohup` a hang-up is ignored, and a handler would undo that. Children inherit the setting,
        // so a shell that survives one shows it, with no need for `unsafe`.
        let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
        if probe.is_ok_and(|status| status.success()) {
            SigSet::from(Signal::SIGHUP).thread_block()?;
        }
    }
    Ok(ctrlc::set_handler(handler)?)
}

#[derive(clap::Args)]
pub struct BoardArgs {
    /// freestyle, standard, renju, caro or caro6, or the protocol's number [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// 5 to 26, or WIDTHxHEIGHT [default: 15]
    #[arg(long)]
    size: Option<Size>,
}

impl BoardArgs {
    pub fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    pub fn size(&self) -> Size {
        self.size.unwrap_or(Size::STANDARD)
    }
}

#[derive(clap::Args)]
pub struct Concurrency {
    /// Games at a time
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
}

impl Concurrency {
    pub fn threads(&self) -> usize {
        self.concurrency.into()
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
