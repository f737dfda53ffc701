use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Arg;
use serde_json::{Value, json};

use super::effort::EffortArgs;
use super::json;
use super::position::PositionArgs;
use crate::game::{Color, Game, Point, Rows};
use crate::record::Record;
use crate::solve::{Solution, SolverAnswer};
use crate::tools::cli::common::{Overwrite, require_other_file};
use crate::tools::files::{Origin, require_ending};
use crate::tools::proving::{Journal, is_packed_name, proof_bytes};
use crate::tools::say::{remark, say};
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
    #[command(flatten)]
    effort: EffortArgs,
    /// Save the whole proof of a win, as SGF or as a packed .proof. A long one can then be stopped and taken up again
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
    let path = args.proof.as_deref();
    args.position.answer_each(&input, args.json, |game| {
        if let Some(path) = path {
            input.path().map_or(Ok(()), |source| require_other_file(path, source))?;
            require_ending(path, if is_packed_name(path) { "proof" } else { "sgf" })?;
        }
        let claim = |path: &Path| {
            let origin = Origin::new("solve").and(Record::from(game).to_sgf());
            args.overwrite.claim(path, Some(origin).filter(|_| !is_packed_name(path)))
        };
        let destination = path.filter(|_| !args.effort.is_share()).map(claim).transpose()?;
        let solution = args.effort.solve(game, args.side, path)?;
        if !args.json {
            print(game, &solution, rows);
        }
        if args.effort.is_share() && solution.proof().is_some() {
            remark!(
                "note: a share saves no proof, and this one needs no shares: run the command without --shard"
            );
        }
        if let Some((mut destination, proof)) = destination.zip(solution.proof()) {
            let folder = Journal::folder_for(destination.path());
            destination.write(&proof_bytes(proof, destination.path())?)?;
            folder.exists().then(|| Journal::remove(&folder)).transpose()?;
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
