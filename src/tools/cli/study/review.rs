//! `sente review`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use super::interruption::interruption;
use super::json;
use super::review_report::Report;
use crate::engine::{Engine, StopSignal};
use crate::tools::cli::common::{Overwrite, progress_bar, require_other_file};
use crate::tools::cli::game_args::{GameArgs, SOURCE_HELP};
use crate::tools::files::{Destination, Kind};
use crate::tools::load::{Input, LoadedGame};
use crate::tools::review::{Effort, Judgement, Reviewer, SIGNATURE, annotate, page};
use crate::tools::say::{remark, say};

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.help("Which game of the file [default: all]")))]
pub struct Args {
    #[arg(value_name = "GAME", help = SOURCE_HELP)]
    source: PathBuf,
    #[command(flatten)]
    games: GameArgs,
    /// The first move to judge, where those before it were prescribed
    #[arg(long, value_name = "N", default_value_t = 1)]
    from: usize,
    /// Time for each move
    #[arg(long, value_name = "MS", default_value_t = 300)]
    time_ms: u32,
    /// Nodes for each move instead, which makes the review repeatable
    #[arg(long, conflicts_with = "time_ms")]
    nodes: Option<u64>,
    /// The annotated SGF [default: NAME.review.sgf in the current folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a web page for each game [default: NAME.review.html in the current folder]
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (input, rows) = (args.games.open(Some(&args.source))?, args.games.rows());
    let games = args.games.games(&input)?;
    let outputs = Outputs::claim(args, &input)?;
    let is_one_of_many = args.games.game.is_none() && input.count() > 1;
    let (signal, mut engine) = (interruption()?, Engine::new());
    let (mut sgf, mut objects, mut written, mut refused) = (String::new(), Vec::new(), Vec::new(), 0);
    for game in games {
        let mut game = match game {
            Err(error) if is_one_of_many => {
                remark!("error: {error:#}");
                refused += 1;
                continue;
            }
            game => game?,
        };
        let Some(judgements) = judge(args, &game, &mut engine, &signal) else { break };
        if judgements.is_empty() {
            remark!(
                "note: game {} ends before move {}, so nothing was judged",
                game.number,
                args.from.max(1)
            );
        }
        let (moves, record) = (game.record.moves(), &mut game.record);
        (record.rule, record.result) = (Some(game.replayed.game.rule()), game.replayed.outcome);
        annotate(record, &moves, &judgements, rows);
        sgf += &record.to_sgf();
        if let Some(destination) = outputs.pages.get(&game.number) {
            destination.write(page(record, &game.replayed, &judgements, rows).as_bytes())?;
            written.push(destination.path());
        }
        let report = Report { game: &game, judgements: &judgements, rows };
        if args.json {
            objects.push(report.json());
        } else {
            report.print(is_one_of_many);
        }
    }
    if !sgf.is_empty() {
        outputs.record.write(sgf.as_bytes())?;
        written.insert(0, outputs.record.path());
    }
    let written: Vec<String> = written.iter().map(|path| path.display().to_string()).collect();
    if args.json {
        say!("{}", json!({"version": json::VERSION, "games": objects, "files": written}));
    } else {
        written.iter().for_each(|path| say!("Wrote {path}"));
    }
    ensure!(!signal.is_stopped(), "the review was interrupted; only the games that it had finished are kept");
    ensure!(refused == 0, "{refused} of the {} games could not be reviewed", input.count());
    Ok(ExitCode::SUCCESS)
}

/// Each game starts afresh, so that it gets the same review alone as among others.
fn judge(args: &Args, game: &LoadedGame, engine: &mut Engine, signal: &StopSignal) -> Option<Vec<Judgement>> {
    engine.clear();
    let effort = args.nodes.map_or(Effort::Time(Duration::from_millis(args.time_ms.into())), Effort::Nodes);
    let mut reviewer = Reviewer { engine, effort, signal };
    let (foul, game, skipped) = (game.replayed.foul, &game.replayed.game, args.from.saturating_sub(1));
    let foul =
        foul.filter(|_| game.moves().len() >= skipped).map(|(point, _)| reviewer.judge_foul(game, point));
    let bar = progress_bar(0, game.moves().len().saturating_sub(skipped) as u64);
    let judgements = reviewer.review(game, skipped, |_| bar.inc(1));
    bar.finish_and_clear();
    Some(judgements?.into_iter().chain(foul).collect())
}

struct Outputs {
    /// Of all the games.
    record: Destination,
    /// By the game's number.
    pages: HashMap<usize, Destination>,
}

impl Outputs {
    fn claim(args: &Args, input: &Input) -> Result<Outputs> {
        let stem =
            input.path().and_then(Path::file_stem).map_or("game".into(), |stem| stem.to_string_lossy());
        let usual = |number: usize, extension: &str| match number {
            1 => PathBuf::from(format!("{stem}.review.{extension}")),
            _ => PathBuf::from(format!("{stem}-{number}.review.{extension}")),
        };
        let claim = |path: &Path| {
            input.path().map_or(Ok(()), |input| require_other_file(path, input))?;
            args.overwrite.claim(path, Kind::Contains(SIGNATURE))
        };
        let first = args.games.game.unwrap_or(1);
        let record = args.out.clone().unwrap_or_else(|| usual(first, "sgf"));
        let mut pages = HashMap::new();
        if let Some(given) = &args.html {
            for number in first..=args.games.game.unwrap_or(input.count()) {
                let path = match given {
                    None => usual(number, "html"),
                    Some(path) if number == first => path.clone(),
                    Some(path) => numbered(path, number),
                };
                ensure!(path != record, "--out and --html name the same file");
                pages.insert(number, claim(&path)?);
            }
        }
        Ok(Outputs { record: claim(&record)?, pages })
    }
}

/// `page.html` becomes `page-2.html`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
