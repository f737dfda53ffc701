use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::engine::Engine;
use crate::record::{Format, Record};
use crate::tools::cli::common::{BoardArgs, Overwrite, progress_bar, read_game, require_other_file};
use crate::tools::files::write_atomically;
use crate::tools::load::Loaded;
use crate::tools::review::{Effort, Mark, SIGNATURE, annotate, describe, page, review};
use crate::tools::say::say;

#[derive(clap::Args)]
pub struct Args {
    /// A record in SGF, psq or pos form
    file: PathBuf,
    /// Which game of the file
    #[arg(long, value_name = "N", default_value_t = 1)]
    game: usize,
    #[command(flatten)]
    board: BoardArgs,
    /// Time for each move
    #[arg(long, value_name = "MS", default_value_t = 300)]
    time_ms: u32,
    /// Nodes for each move instead, which makes the review repeatable
    #[arg(long, conflicts_with = "time_ms")]
    nodes: Option<u64>,
    /// The annotated SGF [default: NAME.review.sgf in the current folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a web page [default: NAME.review.html in the current folder]
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let Loaded { record, replayed, .. } = read_game(&args.file, &args.board, args.game)?;
    let game = &replayed.game;
    let named = |given: &Option<PathBuf>, extension: &str| {
        let number = if args.game > 1 { format!("-{}", args.game) } else { String::new() };
        let path = given.clone().unwrap_or(
            format!("{}{number}.review.{extension}", args.file.file_stem().unwrap_or_default().display())
                .into(),
        );
        require_other_file(&path, &args.file)?;
        args.overwrite.allow(&path, Some(SIGNATURE)).map(|()| path)
    };
    let (sgf, html) =
        (named(&args.out, "sgf")?, args.html.as_ref().map(|given| named(given, "html")).transpose()?);
    ensure!(html.as_ref() != Some(&sgf), "--out and --html name the same file");

    let effort = args.nodes.map_or(Effort::Time(Duration::from_millis(args.time_ms.into())), Effort::Nodes);
    let bar = progress_bar(0, game.placed().len() as u64);
    let judgements = review(&mut Engine::new(), game, effort, || bar.inc(1));
    bar.finish_and_clear();

    let mut annotated = Record { rule: Some(game.rule()), result: replayed.outcome, ..record };
    annotate(&mut annotated, &judgements);
    say!("{:>4} {:6} {:4} {:>11}  {:16} mark", "move", "side", "", "chance", "alternative");
    for (number, judgement) in (1..).zip(&judgements) {
        let alternative = judgement
            .alternative
            .map(|(point, score)| format!("{point:4}{}", describe(score)))
            .unwrap_or_default();
        let (chance, mark) = (describe(judgement.score), judgement.mark.map_or("", Mark::name));
        say!(
            "{}",
            format!(
                "{number:4} {:6} {:4} {chance:>11}  {alternative:16} {mark}",
                judgement.color, judgement.point
            )
            .trim_end()
        );
    }
    say!("Result: {}", replayed.ending());
    if !annotated.extras.is_empty() {
        say!("Left out of the annotated record: {}", annotated.extras.join(", "));
    }
    let page = html.map(|path| (path, page(&annotated, &replayed, &judgements)));
    for (path, text) in [(sgf, Format::Sgf.write(&annotated))].into_iter().chain(page) {
        write_atomically(&path, text.as_bytes())?;
        say!("Wrote {}", path.display());
    }
    Ok(ExitCode::SUCCESS)
}
