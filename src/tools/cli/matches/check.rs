use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::json;

use crate::game::Rule;
use crate::tools::arena::check::{CheckResult, Conditions, Grade, check, is_named};
use crate::tools::opponents::{BrainSettings, CommandLine};
use crate::tools::say::say;

#[derive(clap::Args)]
pub struct Args {
    /// The engine's command line. Quotes group words, but no shell is involved
    engine: String,
    /// Check only this rule; may be repeated [default: every rule that the engine does not decline]
    #[arg(long)]
    rule: Vec<Rule>,
    /// Run only the checks whose names hold this text; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// The time limit that the engine is held to
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    turn_ms: u32,
    /// How late a move may be
    #[arg(long, value_name = "MS", default_value_t = 250)]
    tolerance_ms: u32,
    /// The memory limit that the engine is held to
    #[arg(long, value_name = "MB", default_value_t = BrainSettings::DEFAULT_MEMORY_MB, value_parser = clap::value_parser!(u64).range(1..1 << 20))]
    memory_mb: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let command = CommandLine::parse(&args.engine)?;
    let name = command.short_name();
    let conditions = Conditions {
        rules: Rule::ALL
            .into_iter()
            .filter(|rule| args.rule.is_empty() || args.rule.contains(rule))
            .collect(),
        turn: Duration::from_millis(args.turn_ms.into()),
        tolerance: Duration::from_millis(args.tolerance_ms.into()),
        memory_mb: args.memory_mb,
        only: args.only.clone(),
    };
    let mut findings = Vec::new();
    let about = check(command, &conditions, &mut |finding| {
        if !args.json {
            print(&finding);
        }
        findings.push(finding);
    })?;
    let is_matched = |part: &&String| {
        findings.iter().any(|finding| is_named(&finding.name, part) || finding.status == Grade::Skip)
    };
    if let Some(part) = args.only.iter().find(|part| !is_matched(part)) {
        bail!("--only {part:?} names no check");
    }
    let count = |status| findings.iter().filter(|finding| finding.status == status).count();
    let passed = count(Grade::Fail) == 0;
    if args.json {
        say!(
            "{:#}",
            json!({"version": 1, "name": name, "about": about, "passed": passed, "checks": findings})
        );
    } else {
        let [passes, failures, warnings, skipped] =
            [Grade::Pass, Grade::Fail, Grade::Warn, Grade::Skip].map(count);
        say!("{passes} passed, {failures} failed, {warnings} with a warning, {skipped} skipped");
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn print(finding: &CheckResult) {
    let status = match finding.status {
        Grade::Pass => "ok",
        Grade::Fail => "FAIL",
        Grade::Warn => "warn",
        Grade::Skip => "skip",
    };
    say!("{status:4}  {:18} {}", finding.name, finding.detail);
    finding.exchange.iter().for_each(|line| say!("        {line}"));
}
