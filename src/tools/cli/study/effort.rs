//! How `solve` spends its effort: the prover has the first try, and a position that looks won but is too hard for it
//! becomes a long proof.

use std::cell::Cell;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;

use crate::game::{Color, Game};
use crate::record::counted;
use crate::search::callbacks;
use crate::solve::{Solution, Solver, SolverAnswer};
use crate::tools::cli::common::{Threads, progress_bar};
use crate::tools::jobs::{JobShare, run_alone};
use crate::tools::proving::{Effort, Journal, LongProof, Progress, Verdict, is_packed_name, is_promising};
use crate::tools::say::remark;

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct EffortArgs {
    /// How long to try [default: 10000, but no limit for a .proof]
    #[arg(long, value_name = "MS")]
    time_ms: Option<u32>,
    /// How many nodes to try instead, on one thread unless --threads is given, which makes the answer repeatable
    #[arg(long, conflicts_with = "time_ms")]
    nodes: Option<u64>,
    /// The most that the positions and their proofs may take
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u16).range(1..))]
    memory_mb: u16,
    /// The nodes that the prover gets for one position, before its defences are taken one by one
    #[arg(long, value_name = "NODES", default_value_t = 6_000_000, value_parser = value_parser!(u64).range(1..))]
    nodes_each: u64,
    #[command(flatten)]
    threads: Threads,
    /// Do only this share of a long proof. A run without it then joins the shares
    #[arg(long, value_name = "I/N", requires = "proof")]
    shard: Option<JobShare>,
}

impl EffortArgs {
    /// Whether the proof's file is left to the run that joins the shares.
    pub fn is_share(&self) -> bool {
        self.shard.is_some_and(|shard| !shard.is_whole())
    }

    /// `path` is where the proof is to go.
    pub fn solve(&self, game: &Game, side: Option<Color>, path: Option<&Path>) -> Result<Solution> {
        let (start, memory) = (Instant::now(), usize::from(self.memory_mb).saturating_mul(1 << 20));
        let is_open_ended = self.nodes.is_some() || self.shard.is_some() || path.is_some_and(is_packed_name);
        let time = self
            .time_ms
            .map(|time| Duration::from_millis(time.into()))
            .or((!is_open_ended).then_some(USUAL_TIME));
        let solver = Solver::new().memory(memory);
        let solver = side.map_or(solver.clone().either_side(), |side| solver.for_side(side));
        let solver = time.into_iter().fold(self.nodes.into_iter().fold(solver, Solver::nodes), Solver::time);

        // Only the mover's win is saved, unless another side is named.
        let own = side.unwrap_or(game.turn());
        let sides = [own].into_iter().chain((side.is_none() && path.is_none()).then_some(!own));
        let favourite = OnceLock::new();
        let favourite =
            || *favourite.get_or_init(|| sides.clone().find(|&side| is_promising(game, side, memory / 8)));
        let folder = path.filter(|path| !path.exists() || path.is_file()).map(Journal::folder_for);
        let is_begun = folder.as_ref().is_some_and(|folder| folder.exists());
        if let Some(folder) = folder.as_ref().filter(|_| is_begun) {
            Journal::require_own(folder, game, own)?;
        }
        let first = run_alone(|| {
            let (nodes, first_try) = (Cell::new(0), if is_begun { 0 } else { self.nodes_each });
            let is_too_hard = || nodes.get() >= first_try && (is_begun || favourite().is_some());
            solver.solve_with(game, &mut callbacks(is_too_hard, |&count: &u64| nodes.set(count)))
        })?;

        let (nodes, deadline) =
            (self.nodes.map(|nodes| nodes.saturating_sub(first.nodes())), time.map(|time| start + time));
        let is_spent = nodes == Some(0) || deadline.is_some_and(|end| Instant::now() >= end);
        if is_spent || matches!(first.answer(), SolverAnswer::Win(_) | SolverAnswer::Loss(_)) {
            return Ok(first);
        }
        let Some(attacker) = is_begun.then_some(own).or_else(favourite) else { return Ok(first) };
        let threads = self.threads.given().or(self.nodes.map(|_| 1)).unwrap_or_else(|| self.threads.count());
        let effort = Effort { nodes: self.nodes_each, memory: memory / threads };
        let shard = self.shard.unwrap_or(JobShare::WHOLE);
        let long =
            LongProof { game: game.clone(), attacker, effort, threads, shard, folder, nodes, deadline };
        let (verdict, progress) = watch(&long)?;
        let limit_reached = matches!(verdict, Verdict::Stopped | Verdict::Shared);
        let proof = match (verdict, &long.folder) {
            (Verdict::Won(proof), _) => Some(proof),
            (verdict, Some(folder)) => {
                let advice = match verdict {
                    Verdict::Shared => "this share is done; once all are, run the command without --shard",
                    Verdict::Stopped => "the same command goes on from there",
                    _ => "no attack that is left looks like winning; a larger --nodes-each tries them again",
                };
                remark!("note: the work so far is in {}: {advice}", folder.display());
                None
            }
            (_, None) => None,
        };
        let is_resumable = limit_reached && long.folder.is_some();
        Ok(first.continued(proof, limit_reached, is_resumable, progress.nodes, start.elapsed()))
    }
}

/// Runs the proof with a bar on a terminal, and with ever rarer lines for a log.
fn watch(long: &LongProof) -> Result<(Verdict, Progress)> {
    let (bar, start, due) = (progress_bar(0, 0), Instant::now(), Mutex::new(USUAL_TIME));
    let report = |Progress { won, left, jobs, nodes }| {
        bar.set_length(won + left);
        bar.set_position(won);
        let mut due = due.lock().expect("no holder panics");
        if bar.is_hidden() && jobs > 0 && start.elapsed() >= *due {
            *due = start.elapsed().mul_f32(1.05) + USUAL_TIME;
            let minutes = start.elapsed().as_secs_f64() * left as f64 / jobs as f64 / 60.0;
            let (seconds, won) = (start.elapsed().as_secs(), counted(won, "position"));
            remark!(
                "{seconds} s, {nodes} nodes, {won} proven; {left} to go, about {minutes:.0} min at this pace"
            );
        }
    };
    let result = long.run(report);
    bar.finish_and_clear();
    result
}
