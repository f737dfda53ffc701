use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::game::{Game, Rows, parse_points};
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
    let (rows, claim) = (args.rows.of_people(), |path: &PathBuf| {
        require_other_file(path, &args.file)?;
        require_ending(path, if is_packed_name(path) { "proof" } else { "sgf" })?;
        args.overwrite.claim(path, None)
    });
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
    let size = if file.is_packed { String::new() } else { format!(" ({} moves in the tree)", proof.size()) };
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
    for point in parse_points(moves).context("cannot read --branch")? {
        let played = rows.parse(game.size(), &point.to_string()).map(|point| game.play(point));
        played
            .with_context(|| format!("cannot play {point}"))?
            .with_context(|| format!("cannot play {point}"))?;
    }
    let branch = proof.branch(&game);
    branch.with_context(|| {
        format!("the proof does not reach that position: {} plays otherwise, or has won", proof.winner())
    })
}

fn history(game: &Game, rows: Rows) -> String {
    let moves = game.move_list(rows);
    match game.start().stones().count() {
        0 if moves.is_empty() => "from the empty board".to_owned(),
        0 => format!("after {moves}"),
        stones if moves.is_empty() => format!("after {stones} set-up stones"),
        stones => format!("after {stones} set-up stones and {moves}"),
    }
}
