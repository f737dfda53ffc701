use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};
use indicatif::ProgressDrawTarget;

use super::plan_args::PlanArgs;
use crate::game::{Color, Game, Outcome};
use crate::record::printable;
use crate::tools::arena::{Finished, Plan, Referee, Standings, Store, Summary, read_matches};
use crate::tools::cli::common::{Concurrency, progress_bar};
use crate::tools::jobs::{Shard, run_jobs};
use crate::tools::say::say;
use crate::tools::terminal::screen::Screen;

const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    concurrency: Concurrency,
    /// Save the games here. The same command resumes the match
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only this share of the pairs; `sente report` joins the shares
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Draw the board as the game goes
    #[arg(long, conflicts_with = "json")]
    watch: bool,
}

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Folders that `sente match --out` wrote for one match
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn report(args: &ReportArgs) -> Result<ExitCode> {
    print(&read_matches(&args.folders, Summary::of)?, args.json)?;
    Ok(ExitCode::SUCCESS)
}

pub fn run(args: &Args) -> Result<ExitCode> {
    static STOP: AtomicBool = AtomicBool::new(false);
    ensure!(
        !args.watch || args.concurrency.threads() == 1,
        "--watch shows one game at a time, so it needs --concurrency 1"
    );
    let plan = &args.plan.plan()?;
    Referee::new(plan, &STOP)?.check_engines()?;
    let mut standings = Standings::new(plan);
    let mut store =
        args.out.as_ref().map(|folder| Store::open(folder, args.shard, &mut standings)).transpose()?;
    ctrlc::set_handler(|| STOP.store(true, Relaxed))?;

    // A shard sees only part of the evidence, so it leaves the test to the report.
    let is_decided = |summary: &Summary| summary.is_decided() && args.shard.is_whole();
    let mut decided = is_decided(&Summary::of(&standings));
    let played = standings.played().clone();
    let ours = plan.fixtures().filter(|fixture| args.shard.contains(fixture.pair()));
    let todo = ours.clone().filter(|fixture| !played.contains(&fixture.number));
    let total = ours.count() as u64;
    let bar = progress_bar(total - todo.clone().count() as u64, total);
    if args.watch {
        bar.set_draw_target(ProgressDrawTarget::hidden());
    }
    let new_worker = || {
        let (mut referee, mut screen) = (Referee::new(plan, &STOP), args.watch.then(|| Screen::new(false)));
        move |fixture| match &mut referee {
            Ok(referee) => referee.play(fixture, &mut |game, seats| {
                screen.iter_mut().for_each(|screen| show(screen, plan, game, seats))
            }),
            Err(error) => Err(anyhow::anyhow!("{error:#}")),
        }
    };
    let is_needed = !decided;
    run_jobs(
        args.concurrency.threads(),
        todo.take_while(|_| is_needed && !STOP.load(Relaxed)),
        new_worker,
        |finished| {
            // Games that end after the verdict are dropped: they could take it back.
            let Some(finished) = finished?.filter(|_| !decided) else { return Ok(true) };
            store.iter_mut().try_for_each(|store| store.save(&finished))?;
            standings.add(&finished.result)?;
            let summary = Summary::of(&standings);
            bar.set_message(summary.brief());
            bar.inc(1);
            if finished.result.forfeit.is_some() || args.watch {
                bar.suspend(|| announce(&finished, store.is_some()));
            }
            decided = is_decided(&summary);
            STOP.fetch_or(decided, Relaxed);
            Ok(true)
        },
    )?;
    bar.finish_and_clear();
    print(&Summary::of(&standings), args.json)?;
    Ok(if STOP.load(Relaxed) && !decided { ExitCode::from(INTERRUPTED) } else { ExitCode::SUCCESS })
}

fn show(screen: &mut Screen, plan: &Plan, game: &Game, seats: [usize; 2]) {
    let [black, white] = Color::BOTH.map(|color| {
        format!("{} {}", screen.stone(color), printable(&plan.engines[seats[color.index()]].name))
    });
    screen.show(&format!("{black}   {white}   {}, move {}", plan.rule, game.placed().len()), game);
    // Leave the last position up for long enough to be seen.
    if game.outcome().is_some() && screen.is_terminal() {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
}

fn announce(finished: &Finished, is_saved: bool) {
    let (number, name) =
        (finished.result.game, |color: Color| printable(&finished.record.names[color.index()]));
    match (finished.record.result, &finished.result.forfeit) {
        (Some(Outcome::Win(winner)), Some(fault)) => {
            eprintln!("game {number}: {} forfeits, {fault}", name(!winner))
        }
        (Some(Outcome::Win(winner)), None) => eprintln!("game {number}: {} wins", name(winner)),
        _ => eprintln!("game {number}: draw"),
    }
    // With nowhere to keep the dialogue, its end is shown.
    let lines: Vec<&str> =
        finished.dialogue.iter().filter(|_| !is_saved).flat_map(|dialogue| dialogue.lines()).collect();
    lines[lines.len().saturating_sub(6)..].iter().for_each(|line| eprintln!("    {line}"));
}

fn print(summary: &Summary, json: bool) -> Result<()> {
    if !json {
        say!("{summary}");
        return Ok(());
    }
    say!("{}", serde_json::to_string_pretty(summary)?);
    if summary.repeated_games > 0 {
        eprintln!("warning: {} games repeat an earlier one and are left out", summary.repeated_games);
    }
    Ok(())
}
