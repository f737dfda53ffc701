use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use super::review_files::{FileArgs, ReviewFiles};
use super::{json, review_report};
use crate::engine::Engine;
use crate::record::printable;
use crate::search::{Limits, StopSignal, callbacks};
use crate::study::{Comments, Document, Judgement, LoadedGame, Reviewer, annotate};
use crate::tools::cli::common::{interruption, progress_bar};
use crate::tools::cli::game_args::GameArgs;
use crate::tools::files::Origin;
use crate::tools::review_page::page;
use crate::tools::say::{remark, say};

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.help("Which game of each file [default: all]")))]
pub struct Args {
    /// Record files, lists of moves such as h8i9f6, or - for standard input
    #[arg(value_name = "GAME", required = true)]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    games: GameArgs,
    /// The first move to judge [default: the first after any opening that the record shows to be prescribed]
    #[arg(long, value_name = "N")]
    from: Option<usize>,
    /// Time for each move
    #[arg(long, value_name = "MS", default_value_t = 300)]
    time_ms: u32,
    /// Nodes for each move instead, which makes the review repeatable
    #[arg(long, conflicts_with = "time_ms")]
    nodes: Option<u64>,
    #[command(flatten)]
    files: FileArgs,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (rows, only) = (args.games.rows(), args.games.game);
    let open = |source: &PathBuf| {
        let input = args.games.open(Some(source))?;
        input.require_whole()?;
        Ok(input)
    };
    let inputs = args.sources.iter().map(open).collect::<Result<Vec<Document>>>()?;
    // Unquoted, the moves of one game would each be taken for a game.
    let pasted = inputs.iter().filter(|input| input.path().is_none()).count();
    ensure!(pasted <= 1, "only one of the games can be a list of moves; put its moves in quotes");
    let settings = format!("{:?}", (args.from, args.time_ms, args.nodes, rows));
    let files = args.files.claim(&inputs, only, Origin::new("review").and(settings))?;

    let mut review = Review { args, files, signal: interruption()?, objects: Vec::new(), done: 0 };
    // What is finished is written, whatever stopped the rest.
    let reviewed = review.all(&inputs);
    let written = review.files.finish()?;
    if !args.json {
        written.iter().for_each(|path| say!("Wrote {path}"));
    } else if review.done > 0 || review.signal.is_stopped() {
        say!(
            "{}",
            json!({"version": json::VERSION, "rows": rows, "games": review.objects, "files": written})
        );
    }
    reviewed
}

struct Review<'a> {
    args: &'a Args,
    files: ReviewFiles,
    signal: StopSignal,
    objects: Vec<Value>,
    done: usize,
}

impl Review<'_> {
    fn all(&mut self, inputs: &[Document]) -> Result<()> {
        let (args, rows, mut engine) = (self.args, self.args.games.rows(), Engine::new());
        let total: usize = inputs.iter().map(|input| args.games.game.map_or(input.count(), |_| 1)).sum();
        for (place, input) in inputs.iter().enumerate() {
            for game in args.games.games(input)? {
                let mut game = match game {
                    Err(error) if total > 1 => {
                        remark!("error: {error:#}");
                        continue;
                    }
                    game => game?,
                };
                let skipped = args.from.map_or(game.record.opening_length(), |from| from.saturating_sub(1));
                let Some(judgements) = self.judge(&game, skipped, &mut engine) else {
                    self.files.cut_short(place)?;
                    bail!("the review was interrupted; only the games that it had finished are kept");
                };
                self.keep(place, &mut game, &judgements)?;
                if args.json {
                    self.objects.push(review_report::to_json(input, &game, &judgements, rows));
                } else {
                    let file = if inputs.len() > 1 {
                        format!("{}: ", printable(input.name()))
                    } else {
                        String::new()
                    };
                    if total > 1 {
                        let gap = if self.done > 0 { "\n" } else { "" };
                        say!("{gap}{file}Game {} of {}", game.number, game.games_in_file);
                    }
                    review_report::print(&game, skipped, &judgements, rows);
                }
                self.done += 1;
            }
        }
        ensure!(self.done == total, "{} of the {total} games could not be reviewed", total - self.done);
        Ok(())
    }

    /// Each game starts afresh, so that it gets the same review alone as among others.
    fn judge(&self, loaded: &LoadedGame, skipped: usize, engine: &mut Engine) -> Option<Vec<Judgement>> {
        engine.clear();
        let (foul, game) = (loaded.replayed.foul(), &loaded.replayed.game);
        let bar = progress_bar(0, game.moves().len().saturating_sub(skipped) as u64);
        let limits = match self.args.nodes {
            Some(nodes) => Limits::new().nodes(nodes),
            None => Limits::new().time(Duration::from_millis(self.args.time_ms.into())),
        };
        let monitor = &mut callbacks(|| self.signal.is_stopped(), |_| bar.inc(1));
        let mut reviewer = Reviewer::new(engine, limits, monitor);
        let foul =
            foul.filter(|_| game.moves().len() >= skipped).map(|point| reviewer.judge_foul(game, point));
        let judgements = reviewer.review(game, skipped);
        bar.finish_and_clear();
        let judgements: Vec<Judgement> = judgements?.into_iter().chain(foul).collect();
        if judgements.is_empty() {
            remark!("note: game {} ends before move {}, so nothing was judged", loaded.number, skipped + 1);
        }
        Some(judgements)
    }

    fn keep(&mut self, place: usize, game: &mut LoadedGame, judgements: &[Judgement]) -> Result<()> {
        let LoadedGame { record, replayed, number, .. } = game;
        let rows = self.args.games.rows();
        (record.rule, record.result) = (Some(replayed.game.rule()), replayed.outcome());
        annotate(record, &record.moves(), judgements, Comments::EveryMove, rows);
        self.files.add(place, *number, &record.to_sgf(), || page(record, replayed, judgements, rows))
    }
}
