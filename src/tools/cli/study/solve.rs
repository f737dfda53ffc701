use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::eval::Model;
use crate::game::{Game, Point, format_points, parse_points};
use crate::solve::{Answer, Proof, Prover};
use crate::tools::cli::common::{BoardArgs, Overwrite, read_game, require_other_file};
use crate::tools::files::{read_text, write_atomically};
use crate::tools::say::say;
use crate::tools::terminal::screen::draw_line;

#[derive(clap::Args)]
pub struct Args {
    /// A pos string such as h8i7f10, or a record file
    position: String,
    /// Solve the position after this many moves [default: all]
    #[arg(value_name = "MOVE")]
    moves: Option<usize>,
    /// The same, as a flag
    #[arg(long = "move", value_name = "MOVE", conflicts_with = "moves")]
    moves_flag: Option<usize>,
    /// Which game of the file
    #[arg(long, value_name = "N", default_value_t = 1)]
    game: usize,
    #[command(flatten)]
    board: BoardArgs,
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    time_ms: u32,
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

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// A proof saved by `sente solve --proof`
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (start, time) = (Instant::now(), Duration::from_millis(args.time_ms.into()));
    let game = position(args)?;
    ensure!(game.outcome().is_none(), "the game is already over; name an earlier move");
    if let Some(proof) = &args.proof {
        require_other_file(proof, Path::new(&args.position))?;
        args.overwrite.allow(proof, Some(Proof::MARK))?;
    }
    // More than the time can fill would only take long to clear.
    let table_bytes =
        (usize::from(args.memory_mb) << 20).min((args.time_ms as usize + 50).saturating_mul(8000));
    let mut prover = Prover::new(&game.setup(), &Model::shipped(), table_bytes);
    let mut answer = prover.solve(|_| start.elapsed() >= time);
    let needs_tree = answer == Answer::Win && (args.proof.is_some() || game.rule().move_limit().is_some());
    let proof = needs_tree.then(|| prover.proof(&game)).transpose()?;
    if proof.as_ref().is_some_and(|proof| !proof.beats_move_limit()) {
        answer = Answer::Unknown;
    }
    let (nodes, milliseconds) = (prover.nodes, start.elapsed().as_millis() as u64);
    let line = if answer == Answer::Win { prover.main_line()? } else { Vec::new() };
    if let (Answer::Win, Some(path), Some(proof)) = (answer, &args.proof, proof) {
        write_atomically(path, proof.to_sgf().as_bytes())?;
    }
    let result = ["win", "no threat win", "unknown"][answer as usize];
    if args.json {
        let line: Vec<String> = line.iter().map(Point::to_string).collect();
        say!(
            "{}",
            serde_json::json!({"version": 1, "result": result, "to_move": game.turn().to_string(), "line": line, "nodes": nodes, "time_ms": milliseconds})
        );
    } else if answer == Answer::Win {
        say!("win\n{} plays {}\n{}", game.turn(), format_points(&line, " "), draw_line(&game, &line));
    } else {
        say!("{result}");
    }
    Ok(ExitCode::SUCCESS)
}

fn position(args: &Args) -> Result<Game> {
    let path = Path::new(&args.position);
    let (rule, size, moves) = if path.is_file() || args.position.contains(['.', '/', '\\']) {
        let game = read_game(path, &args.board, args.game)?.replayed.game;
        (game.rule(), game.size(), game.placed().to_vec())
    } else {
        (
            args.board.rule(),
            args.board.size(),
            parse_points(&args.position).context("the position is neither a file nor a pos string")?,
        )
    };
    let count = args.moves.or(args.moves_flag).unwrap_or(moves.len());
    Game::from_moves(
        rule,
        size,
        moves.get(..count).with_context(|| format!("the game has only {} moves", moves.len()))?,
    )
}

pub fn verify(args: &VerifyArgs) -> Result<ExitCode> {
    let verified = crate::solve::verify::verify(&read_text(&args.file)?)
        .with_context(|| format!("{} is rejected", args.file.display()))?;
    let game = &verified.game;
    say!(
        "verified: {} wins, in {} on {}, after {} ({} moves in the tree)",
        game.turn(),
        game.rule(),
        game.size(),
        format_points(game.placed(), ""),
        verified.nodes
    );
    Ok(ExitCode::SUCCESS)
}
