use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Arg;
use serde_json::{Value, json};

use super::json;
use super::position::PositionArgs;
use crate::game::{Color, Game, Point, Rows};
use crate::record::Record;
use crate::solve::{Solution, Solver, SolverAnswer};
use crate::tools::cli::common::{Overwrite, require_other_file};
use crate::tools::files::{Origin, require_ending, sealable_sgf};
use crate::tools::say::say;
use crate::tools::terminal::screen::draw_numbered;

#[derive(clap::Args)]
#[command(mut_args(require_position))]
#[command(mut_arg("game", |game| game.help(PositionArgs::EACH_GAME)))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Prove a win for this side, whoever is to move [default: the side to move, and then the other]
    #[arg(long = "for", value_name = "COLOR")]
    side: Option<Color>,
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
    /// Print the answer as a line of JSON for each game
    #[arg(long)]
    json: bool,
}

/// For `mut_args`, since `mut_arg` would move the position behind the move number.
fn require_position(arg: Arg) -> Arg {
    if arg.get_id() == "source" {
        arg.required_unless_present_any(["black_stones", "white_stones"])
    } else {
        arg
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (input, rows) = (args.position.open()?, args.position.rows());
    if args.proof.is_some() {
        args.position.require_at_most(1, &input, "and --proof saves the proof of one")?;
    }
    let solver = Solver::new().memory(usize::from(args.memory_mb).saturating_mul(1 << 20));
    let solver = match args.side {
        Some(side) => solver.for_side(side),
        None => solver.either_side(),
    };
    let solver = match args.nodes {
        Some(nodes) => solver.nodes(nodes),
        None => solver.time(Duration::from_millis(args.time_ms.into())),
    };
    args.position.answer_each(&input, args.json, |game| {
        let claim = |path: &PathBuf| {
            input.path().map_or(Ok(()), |source| require_other_file(path, source))?;
            require_ending(path, "sgf")?;
            args.overwrite.claim(path, Some(Origin::new("solve").and(Record::from(game).to_sgf())))
        };
        let destination = args.proof.as_ref().map(claim).transpose()?;
        let solution = solver.solve(game)?;
        if !args.json {
            print(game, &solution, rows);
        }
        if let Some((mut destination, proof)) = destination.zip(solution.proof()) {
            destination.write(sealable_sgf(&proof.to_sgf()).as_bytes())?;
        }
        Ok(args.json.then(|| object(game, &solution, rows)))
    })
}

fn result(solution: &Solution) -> &'static str {
    match solution.answer() {
        SolverAnswer::Win(_) => "win",
        SolverAnswer::Loss(_) => "loss",
        SolverAnswer::NoThreatWin => "no threat win",
        SolverAnswer::Unknown => "unknown",
    }
}

/// One line of the proof, whoever wins it.
fn line(solution: &Solution) -> Option<Vec<Point>> {
    match solution.answer() {
        SolverAnswer::Win(proof) | SolverAnswer::Loss(proof) => Some(proof.line()),
        SolverAnswer::NoThreatWin | SolverAnswer::Unknown => None,
    }
}

fn print(game: &Game, solution: &Solution, rows: Rows) {
    let (side, turn, line) = (solution.side(), game.turn(), line(solution));
    let limit = if solution.limit_reached() { " within the limit" } else { "" };
    let to_move = if side == turn { "to move" } else { "not to move" };
    let moves = rows.names(game.size(), line.as_deref().unwrap_or_default(), " ");
    let meaning = match solution.answer() {
        SolverAnswer::Win(proof) | SolverAnswer::Loss(proof) if proof.winner() != turn => {
            format!("{} wins whatever {turn} plays, as in {moves}", !turn)
        }
        SolverAnswer::Win(_) | SolverAnswer::Loss(_) => format!("{turn} plays {moves}"),
        SolverAnswer::Unknown => format!("nothing was proven for {side}, {to_move},{limit}"),
        SolverAnswer::NoThreatWin => {
            format!("{side}, {to_move}, has no run of threats, and no slower way was found{limit}")
        }
    };
    say!("{}\n{meaning}\nin {} on {}", result(solution), game.rule(), game.size());
    if let Some(line) = line {
        say!("{}", draw_numbered(game, rows, &line));
    }
}

fn object(game: &Game, solution: &Solution, rows: Rows) -> Value {
    json!({
        "result": result(solution),
        "side": solution.side(),
        "limit_reached": solution.limit_reached(),
        "line": json::points(&line(solution).unwrap_or_default(), rows, game.size()),
        "nodes": solution.nodes(),
        "time_ms": solution.elapsed().as_millis() as u64,
    })
}
