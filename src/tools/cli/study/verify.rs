use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::game::{Color, Game, Point, Rows, parse_points};
use crate::record::counted;
use crate::solve::Proof;
use crate::tools::cli::common::{Overwrite, Threads, progress_bar, require_other_file};
use crate::tools::cli::rows::RowsArg;
use crate::tools::files::require_ending;
use crate::tools::proving::{ProofFile, check, is_packed_name, proof_bytes};
use crate::tools::say::{remark, say};

#[derive(clap::Args)]
pub struct Args {
    /// A proof saved by `sente solve --proof`, or - for standard input
    file: PathBuf,
    /// Check only what follows these moves from the proof's position, such as h8h9i9j8
    #[arg(long, value_name = "MOVES")]
    branch: Option<String>,
    /// Save what has been checked, as SGF or as a packed .proof
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    rows: RowsArg,
}

pub fn run(args: &Args) -> Result<()> {
    let rows = args.rows.of_people();
    let claim = |path: &PathBuf| {
        require_other_file(path, &args.file)?;
        require_ending(path, if is_packed_name(path) { "proof" } else { "sgf" })?;
        args.overwrite.claim(path, None)
    };
    let file = ProofFile::read(&args.file, rows)?;
    let proof =
        args.branch.as_ref().map_or(Ok(file.proof.clone()), |moves| branch(&file.proof, moves, rows))?;
    let destination = args.out.as_ref().map(claim).transpose()?;
    if file.is_packed {
        let (bar, start, mut due) = (progress_bar(0, 0), Instant::now(), Duration::from_secs(10));
        let verdict = check(proof.claim(), args.threads.count(), |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
            if bar.is_hidden() && start.elapsed() >= due {
                due *= 2;
                remark!("{} s, {done} of {all} parts checked", start.elapsed().as_secs());
            }
        });
        bar.finish_and_clear();
        verdict.map_err(|error| file.rejection(&error))?;
    }
    let game = proof.game();
    let first = proof.reply(game).map(|point| format!(", by {}", rows.name(game.size(), point)));
    let size = if file.is_packed {
        String::new()
    } else {
        format!(" ({} in the tree)", counted(proof.size(), "move"))
    };
    let (winner, history) = (proof.winner(), history(game, rows));
    say!(
        "verified: {winner} wins, in {} on {}, {history}{}{size}",
        game.rule(),
        game.size(),
        first.unwrap_or_default()
    );
    match destination {
        Some(mut destination) => destination.write(&proof_bytes(&proof, destination.path())?),
        None => Ok(()),
    }
}

fn branch(proof: &Proof, moves: &str, rows: Rows) -> Result<Proof> {
    let mut game = proof.game().clone();
    for (place, stones) in moves.to_lowercase().split("pass").enumerate() {
        if place > 0 {
            game.pass().context("cannot pass")?;
        }
        for point in parse_points(stones).context("cannot read --branch")? {
            let failure = || format!("cannot play {point}");
            game.play(rows.parse(game.size(), &point.to_string()).with_context(failure)?)
                .with_context(failure)?;
        }
    }
    let branch = proof.branch(&game);
    branch.with_context(|| {
        format!("the proof does not reach that position: {} plays otherwise, or has won", proof.winner())
    })
}

/// All that the claim says of its position.
fn history(game: &Game, rows: Rows) -> String {
    let (start, moves) = (game.start(), game.move_list(rows));
    let stones_of = |side: Color| {
        let points: Vec<Point> =
            start.stones().filter(|stone| stone.1 == side).map(|stone| stone.0).collect();
        (!points.is_empty()).then(|| format!("{side} on {}", rows.names(game.size(), &points, " ")))
    };
    let stones = Vec::from_iter(Color::BOTH.into_iter().filter_map(stones_of)).join(", ");
    let set_up = format!("{} ({stones})", counted(start.stones().count(), "set-up stone"));
    let position = match (stones.is_empty(), moves.is_empty()) {
        (true, true) => "from the empty board".to_owned(),
        (true, false) => format!("after {moves}"),
        (false, true) => format!("after {set_up}"),
        (false, false) => format!("after {set_up} and {moves}"),
    };
    let is_usual = stones.is_empty() && start.turn() == Color::Black;
    if is_usual { position } else { format!("{position}, with {} moving first", start.turn()) }
}
