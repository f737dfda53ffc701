use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use crate::record::{Format, Record};
use crate::tools::cli::common::{BoardArgs, Overwrite};
use crate::tools::files::write_atomically;
use crate::tools::load::{Loaded, read_records};
use crate::tools::say::say;
use crate::tools::terminal::screen::Screen;

#[derive(clap::Args)]
pub struct Source {
    /// A record in SGF, psq or pos form, told apart by its content
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Only this game of the file
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(clap::Args)]
pub struct ReplayArgs {
    #[command(flatten)]
    source: Source,
    /// Draw with . X and O, without colour
    #[arg(long)]
    ascii: bool,
}

#[derive(clap::Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    source: Source,
    /// The file to write: psq if it ends in .psq, pos if in .pos or .txt, otherwise SGF
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn replay(args: &ReplayArgs) -> Result<ExitCode> {
    let games = read_records(&args.source.file, args.source.board.assumed(), args.source.game)?;
    let mut screen = Screen::new(args.ascii);
    for Loaded { record, replayed, number, .. } in &games {
        let title =
            if games.len() > 1 { format!("Game {number} of {}: ", games.len()) } else { String::new() };
        if !crate::tools::terminal::replay(&title, record, replayed, &mut screen) {
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}

pub fn convert(args: &ConvertArgs) -> Result<ExitCode> {
    let format = Format::of_path(&args.out);
    let games = read_records(&args.source.file, args.source.board.assumed(), args.source.game)?;
    let mut losses: Vec<String> = Vec::new();
    let mut texts = Vec::new();
    for Loaded { record, replayed, .. } in games {
        losses.extend(format.losses(&record));
        // Under an assumed rule, the result is an assumption too.
        texts.push(format.write(&Record {
            result: record.result.or(replayed.game.outcome().filter(|_| record.rule.is_some())),
            ..record
        }));
    }
    if format != Format::Psq {
        texts = vec![texts.concat()];
    } else if texts.len() > 1 {
        say!("A psq file holds one game, so each of the {} gets its own.", texts.len());
    }
    let paths: Vec<PathBuf> = (1..=texts.len()).map(|number| numbered(&args.out, number)).collect();
    paths.iter().try_for_each(|path| args.overwrite.allow(path, None))?;
    for (path, text) in paths.iter().zip(texts) {
        write_atomically(path, text.as_bytes())?;
        say!("Wrote {}", path.display());
    }
    losses.sort();
    losses.dedup();
    if !losses.is_empty() {
        say!("Left out, as it cannot hold them: {}", losses.join(", "));
    }
    Ok(ExitCode::SUCCESS)
}

/// `games.psq`, then `games-2.psq` and so on.
fn numbered(path: &Path, number: usize) -> PathBuf {
    if number == 1 {
        path.to_owned()
    } else {
        path.with_file_name(format!("{}-{number}.psq", path.file_stem().unwrap_or_default().display()))
    }
}
