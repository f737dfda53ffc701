//! `sente solve`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::json;
use super::position::PositionArgs;
use crate::record::Record;
use crate::solve::{Proof, Solver, SolverAnswer};
use crate::tools::cli::common::{Overwrite, require_other_file};
use crate::tools::files::{Origin, require_ending, sealable_sgf};
use crate::tools::say::say;
use crate::tools::terminal::screen::draw_numbered;

#[derive(clap::Args)]
#[command(mut_arg("source", |source| source.required_unless_present_any(["black_stones", "white_stones"])))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How long to try
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    time_ms: u32,
    /// How many nodes to try instead, which makes the answer repeatable
    #[arg(long, conflicts_with = "time_ms")]
    nodes: Option<u64>,
    /// The most that the search's table may take
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..))]
    memory_mb: u16,
    /// Save the whole proof of a win as SGF
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (game, rows) = (args.position.load()?, args.position.rows());
    let claim = |path: &PathBuf| {
        args.position.source().map_or(Ok(()), |source| require_other_file(path, source))?;
        require_ending(path, "sgf")?;
        args.overwrite.claim(path, Some(Origin::new("solve").and(Record::from(&game).to_sgf())))
    };
    let destination = args.proof.as_ref().map(claim).transpose()?;
    let solver = Solver::new().memory(usize::from(args.memory_mb).saturating_mul(1 << 20));
    let solver = match args.nodes {
        Some(nodes) => solver.nodes(nodes),
        None => solver.time(Duration::from_millis(args.time_ms.into())),
    };
    let solution = solver.solve(&game)?;
    if let Some((mut destination, proof)) = destination.zip(solution.proof()) {
        destination.write(sealable_sgf(&proof.to_sgf()).as_bytes())?;
    }

    let (side, line) = (solution.side(), solution.proof().map(Proof::line).unwrap_or_default());
    let (result, meaning) = match solution.answer() {
        SolverAnswer::Win(_) => {
            let moves = rows.names(game.size(), &line, " ");
            ("win", format!("{side} plays {moves}\n{}", draw_numbered(&game, rows, &line)))
        }
        SolverAnswer::NoThreatWin => {
            ("no threat win", format!("{side}, to move, has no run of threats, and no slower way was found"))
        }
        SolverAnswer::Unknown => {
            ("unknown", format!("nothing was proven for {side}, to move, within the limit"))
        }
    };
    if args.json {
        let answer = json!({
            "version": json::VERSION,
            "result": result,
            "to_move": side.to_string(),
            "line": json::points(&line, rows, game.size()),
            "nodes": solution.nodes(),
            "time_ms": solution.elapsed().as_millis() as u64,
        });
        say!("{answer}");
    } else {
        say!("{result}\n{meaning}");
    }
    Ok(ExitCode::SUCCESS)
}
