use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::commentary::print_summary;
use crate::record::counted;
use crate::tools::arena::{SavedMatch, Standings, Summary, write_page, write_pgn};
use crate::tools::cli::common::{Overwrite, require_other_file};
use crate::tools::cli::rows::RowsArg;
use crate::tools::files::{Origin, require_ending, series};
use crate::tools::say::remark;

#[derive(clap::Args)]
#[command(mut_arg("rows", |rows| rows.help("Where row 1 is on the web page: top or bottom [default: bottom]")))]
pub struct Args {
    /// Folders that `sente match --out` wrote for one match
    #[arg(value_name = "DIR", required_unless_present_any = ["pgn", "html"])]
    folders: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write the results as PGN, for Ordo or BayesElo [default: DIR/match.pgn]
    #[arg(long, value_name = "FILE")]
    pgn: Option<Option<PathBuf>>,
    /// Write a web page with the tables and every game [default: DIR/match.html]
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,
    #[command(flatten)]
    rows: RowsArg,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut folders, mut files) = (args.folders.clone(), [args.pgn.clone(), args.html.clone()]);
    // In `report --html DIR` the flag has taken the folder for its file.
    if folders.is_empty() {
        folders.extend(files.iter_mut().flatten().filter_map(|file| file.take_if(|path| path.is_dir())));
    }
    let saved = SavedMatch::open(&folders)?;
    let [pgn, html] = files;
    let path =
        |file: &Option<PathBuf>, ending| file.clone().unwrap_or(folders[0].join(format!("match.{ending}")));
    if let (Some(pgn), Some(html)) = (&pgn, &html) {
        ensure!(path(pgn, "pgn") != path(html, "html"), "--pgn and --html name the same file");
    }
    let claim = |file: Option<PathBuf>, ending| {
        let (path, origin) = (path(&file, ending), Some(origin(&saved, folders.len()).and(ending)));
        saved.files().try_for_each(|input| require_other_file(&path, input))?;
        require_ending(&path, ending)?;
        if file.is_some() {
            args.overwrite.claim(&path, origin)
        } else {
            args.overwrite.choose(series(&path), origin)
        }
    };
    let pgn = pgn.map(|file| claim(file, "pgn")).transpose()?;
    let html = html.map(|file| claim(file, "html")).transpose()?;

    let summarise = |mut standings: Standings| {
        standings.compare_files();
        Summary::of(&standings)
    };
    print_summary(&summarise(saved.read(|_, _, _| Ok(()))?), args.json)?;
    if let Some(mut pgn) = pgn {
        let mut count = 0;
        pgn.write_with(|output| write_pgn(&saved, output).map(|games| count = games))?;
        remark!("Wrote {} to {}", counted(count, "game"), pgn.path().display());
    }
    if let Some(mut html) = html {
        html.write_with(|output| write_page(&saved, args.rows.of_people(), summarise, output))?;
        remark!("Wrote {}", html.path().display());
    }
    Ok(())
}

/// A match is known by its engines and its first result, so that it stays the same input while it grows.
fn origin(saved: &SavedMatch, folders: usize) -> Origin {
    let results = saved.files().filter(|path| path.extension().is_some_and(|ending| ending == "jsonl"));
    let first = results.flat_map(File::open).find_map(|file| BufReader::new(file).lines().next()?.ok());
    let names = (0..saved.plan.engines.len()).map(|engine| saved.plan.name(engine));
    names.chain(first).fold(Origin::new("report").and(folders.to_string()), Origin::and)
}
