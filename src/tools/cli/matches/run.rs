use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use indicatif::ProgressDrawTarget;

use super::commentary::{announce, print_summary, show};
use super::plan_args::PlanArgs;
use crate::record::counted;
use crate::search::StopSignal;
use crate::tools::arena::{
    Fixture, MatchStore, Plan, Referee, Standings, Summary, Transcript, brief, pair_of, saved_plan,
};
use crate::tools::cli::common::{Concurrency, interruption, progress_bar};
use crate::tools::cli::rows::RowsArg;
use crate::tools::jobs::{JobShare, run_jobs};
use crate::tools::opponents::CommandLine;
use crate::tools::say::remark;
use crate::tools::terminal::screen::Screen;

const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[command(mut_arg("rows", |rows| rows.help("Where row 1 is on the board of --watch: top or bottom [default: bottom]")))]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    concurrency: Concurrency,
    /// Save the games here. The same command resumes the match
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Keep every line to and from every engine, with times [default: engines.log, in --out if that is given]
    #[arg(long, value_name = "FILE")]
    log: Option<Option<PathBuf>>,
    /// Play only this share of the pairs; `sente report` joins the shares
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: JobShare,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Draw the board as the game goes
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    #[command(flatten)]
    rows: RowsArg,
}

impl Args {
    fn log_path(&self) -> Option<PathBuf> {
        let tag = if self.shard.is_whole() { String::new() } else { format!("-{}", self.shard.file_tag()) };
        let default = self.out.clone().unwrap_or_default().join(format!("engines{tag}.log"));
        Some(self.log.clone()?.unwrap_or(default))
    }

    /// A shard sees only part of the evidence, so it leaves the test to the report.
    fn is_decided(&self, standings: &Standings) -> bool {
        standings.is_decided() && self.shard.is_whole()
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    ensure!(
        !args.watch || args.concurrency.threads == 1,
        "--watch shows one game at a time, so it needs --concurrency 1"
    );
    if let Some(Some(path)) = &args.log {
        let is_engine =
            CommandLine::parse(&path.to_string_lossy()).is_ok_and(|command| command.file().is_some());
        ensure!(
            path.exists() || !is_engine,
            "--log took the engine {path:?} for its file; put it after the engines"
        );
    }
    let stop = &interruption()?;
    let saved = args.out.as_deref().map(saved_plan).transpose()?.flatten();
    let plan = &args.plan.plan(saved.as_ref())?;
    Referee::new(plan, None, stop)?.check_engines()?;
    let mut standings = Standings::new(plan);
    let store =
        args.out.as_ref().map(|folder| MatchStore::open(folder, args.shard, &mut standings)).transpose()?;
    standings.compare_files();
    let games_from_before = Some(standings.played.len() as u64);
    let transcript = args.log_path().map(|path| Transcript::open(&path)).transpose()?;
    if !args.is_decided(&standings) {
        play(args, plan, &mut standings, store, transcript.as_ref(), stop)?;
    }
    let mut summary = Summary::of(&standings);
    summary.games_from_before = games_from_before;
    print_summary(&summary, args.json)?;
    let is_interrupted = stop.is_stopped() && !args.is_decided(&standings);
    Ok(if is_interrupted { ExitCode::from(INTERRUPTED) } else { ExitCode::SUCCESS })
}

/// Plays this shard's games that the standings lack, until they run out or something stops the match.
fn play(
    args: &Args,
    plan: &Plan,
    standings: &mut Standings,
    mut store: Option<MatchStore>,
    transcript: Option<&Transcript>,
    stop: &StopSignal,
) -> Result<()> {
    let played = standings.played.clone();
    let ours = plan.fixtures().filter(|fixture| args.shard.contains(pair_of(fixture.number)));
    let todo = ours.clone().filter(|fixture| !played.contains(&fixture.number));
    let (total, left) = (ours.count() as u64, todo.clone().count() as u64);
    if !played.is_empty() && left > 0 {
        remark!("Going on after {} from before, with {left} to play.", counted(played.len(), "game"));
        Summary::of(standings).file_warnings().for_each(|warning| remark!("{warning}"));
    }
    let bar = progress_bar(total - left, total);
    if args.watch {
        bar.set_draw_target(ProgressDrawTarget::hidden());
    }
    let new_worker = || {
        let mut referee = Referee::new(plan, transcript, stop);
        let mut screen = args.watch.then(|| Screen::new(false, args.rows.of_people()));
        move |fixture: Fixture| {
            let referee = referee.as_mut().map_err(|error| anyhow!("{error:#}"))?;
            referee.play(fixture, &mut |play| {
                if let Some(screen) = &mut screen {
                    show(screen, plan, play, fixture.engines);
                }
            })
        }
    };
    run_jobs(args.concurrency.threads, todo.take_while(|_| !stop.is_stopped()), new_worker, |finished| {
        // Games that end after the verdict are dropped: they could take it back.
        let Some(finished) = finished?.filter(|_| !args.is_decided(standings)) else { return Ok(true) };
        standings.require_same_builds(&finished.result)?;
        if let Some(store) = &mut store {
            store.save(&finished)?;
        }
        transcript.map(Transcript::check).transpose()?;
        standings.add(&finished.result)?;
        bar.set_message(brief(standings));
        bar.inc(1);
        if finished.result.forfeit.is_some() || args.watch {
            bar.suspend(|| announce(plan, &finished, store.is_some()));
        }
        if args.is_decided(standings) {
            stop.stop();
        }
        Ok(true)
    })?;
    bar.finish_and_clear();
    Ok(())
}
