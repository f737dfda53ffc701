//! The flags that every subcommand with an engine of its own takes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::engine::Engine;
use crate::eval::Weights;
use crate::search::Params;
use crate::simd::Isa;
use crate::tools::files::read_bytes;

/// Ways to try the engine with other parts, without a rebuild.
#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// A file from `sente train`, `shipped` for the built-in network, or `none` for the built-in linear scores
    #[arg(long, value_name = "FILE", default_value = "shipped")]
    weights: PathBuf,
    /// Change search parameters within their ranges, or switch an idea `off`; names may change in any release
    #[arg(long, value_name = "NAME=VALUE,...", value_delimiter = ',')]
    set: Vec<String>,
    /// Use no vector instructions beyond those of the oldest processors
    #[arg(long)]
    portable: bool,
}

impl EngineArgs {
    pub fn factory(&self) -> Result<impl Fn() -> Engine + Sync + use<>> {
        let isa = if self.portable { Isa::Portable } else { Isa::best() };
        let weights = load_weights(&self.weights)?;
        let mut params = Params::default();
        for setting in &self.set {
            let (name, value) =
                setting.split_once('=').with_context(|| format!("{setting:?} is not NAME=VALUE"))?;
            params.set(name.trim(), value.trim())?;
        }
        Ok(move || {
            let mut engine = Engine::with_weights(weights.clone());
            engine.isa = isa;
            engine.params = params.clone();
            engine
        })
    }

    /// Whether `--set` leaves this parameter `off`.
    pub fn is_off(&self, parameter: &str) -> bool {
        let mut settings = self.set.iter().filter_map(|setting| setting.split_once('='));
        let last = settings.rfind(|(name, _)| name.trim().eq_ignore_ascii_case(parameter));
        last.is_some_and(|(_, value)| value.trim().eq_ignore_ascii_case("off"))
    }

    /// The `--set` list as it was given, or `none`.
    pub fn changed_params(&self) -> String {
        if self.set.is_empty() { "none".into() } else { self.set.join(",") }
    }
}

fn load_weights(source: &Path) -> Result<Weights> {
    match source.to_str() {
        Some("none") => Ok(Weights::linear()),
        Some("shipped") => Ok(Weights::shipped()),
        _ => Weights::from_bytes(&read_bytes(source)?)
            .with_context(|| format!("cannot use {}", source.display())),
    }
}
