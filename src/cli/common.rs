//! What several subcommands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::Engine;
use crate::eval::Model;
use crate::eval::network::Network;
use crate::files::{read_bytes, read_text};
use crate::game::{Rule, Size};
use crate::play::may_replace;
use crate::record::{Assumed, Loaded, read_records};
use crate::search::Params;
use crate::simd::Isa;

/// A bar on standard error, drawn only if that is a terminal.
pub fn progress_bar(done: u64, total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {eta} {wide_msg}").expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_position(done)
}

/// Reads a weights file, or one of the words `shipped` and `none`.
pub fn load_network(source: &Path) -> Result<Option<Arc<Network>>> {
    match source.to_str() {
        Some("none") => Ok(None),
        Some("shipped") => Ok(Some(Network::shipped())),
        _ => {
            let network = Network::from_bytes(&read_bytes(source)?);
            Ok(Some(Arc::new(network.with_context(|| format!("cannot use {}", source.display()))?)))
        }
    }
}

/// Ways to try the engine with other parts, without a rebuild.
#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// The network: a file, `shipped`, or `none` for the linear threat scores
    #[arg(long, value_name = "FILE", default_value = "shipped")]
    weights: PathBuf,
    /// Change search parameters; their names may change in any release
    #[arg(long, value_name = "NAME=VALUE,...", value_delimiter = ',')]
    set: Vec<String>,
    /// Use no vector instructions beyond those of the oldest processors
    #[arg(long)]
    portable: bool,
}

impl EngineArgs {
    pub fn factory(&self) -> Result<impl Fn() -> Engine + Sync + use<>> {
        let isa = if self.portable { Isa::Portable } else { Isa::best() };
        let model = Model { network: load_network(&self.weights)?, isa };
        let mut params = Params::default();
        for setting in &self.set {
            let (name, value) =
                setting.split_once('=').with_context(|| format!("{setting:?} is not NAME=VALUE"))?;
            let entry = params.entries().into_iter().find(|entry| entry.0 == name);
            let value = value.parse::<i16>().with_context(|| format!("{value:?} is no value for {name}"))?;
            *entry.with_context(|| format!("there is no search parameter {name:?}"))?.2 = value.into();
        }
        Ok(move || {
            let mut engine = Engine::with_model(model.clone());
            engine.params = params.clone();
            engine
        })
    }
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

    /// For filling in what a record lacks.
    pub fn assumed(&self) -> Assumed {
        Assumed { rule: self.rule, size: self.size }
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

/// One game of a record file.
pub fn read_game(path: &Path, board: &BoardArgs, number: usize) -> Result<Loaded> {
    read_records(path, board.assumed(), Some(number))?.pop().context("there is no such game")
}

/// Guards an input against being overwritten by what is made from it.
pub fn require_other_file(output: &Path, input: &Path) -> Result<()> {
    let is_same =
        output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_same, "{} is an input, and would be overwritten", output.display());
    Ok(())
}

#[derive(clap::Args)]
pub struct Overwrite {
    /// Replace files without asking
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// Asks before a file is replaced, unless it is empty or holds the `mark` of this command's own output.
    pub fn allow(&self, path: &Path, mark: Option<&str>) -> Result<()> {
        let is_spare = |text: String| text.is_empty() || mark.is_some_and(|mark| text.contains(mark));
        let is_free = self.force || !path.is_file() || read_text(path).is_ok_and(is_spare);
        ensure!(is_free || may_replace(path), "nothing was written; --force replaces files unasked");
        Ok(())
    }
}
