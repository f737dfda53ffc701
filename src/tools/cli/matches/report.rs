use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::commentary::print_summary;
use crate::tools::arena::{
    PAGE_KIND, PGN_KIND, SavedMatch, Standings, Summary, counted, write_page, write_pgn,
};
use crate::tools::cli::common::{Overwrite, require_other_file};
use crate::tools::say::remark;

#[derive(clap::Args)]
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
    overwrite: Overwrite,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (mut folders, mut files) = (args.folders.clone(), [args.pgn.clone(), args.html.clone()]);
    // In `report --html DIR` the flag has taken the folder for its file.
    if folders.is_empty() {
        folders.extend(files.iter_mut().flatten().filter_map(|file| file.take_if(|path| path.is_dir())));
    }
    let saved = SavedMatch::open(&folders)?;
    let [pgn, html] = files;
    let named = |file: Option<Option<PathBuf>>, name| Some(file?.unwrap_or_else(|| folders[0].join(name)));
    let (pgn, html) = (named(pgn, "match.pgn"), named(html, "match.html"));
    ensure!(pgn.is_none() || pgn != html, "--pgn and --html name the same file");
    for output in pgn.iter().chain(&html) {
        saved.files().try_for_each(|input| require_other_file(output, input))?;
    }
    let pgn = pgn.map(|path| args.overwrite.claim(&path, PGN_KIND)).transpose()?;
    let html = html.map(|path| args.overwrite.claim(&path, PAGE_KIND)).transpose()?;

    let summarise = |mut standings: Standings| {
        standings.compare_files(saved.planned);
        Summary::of(&standings)
    };
    print_summary(&summarise(saved.read(|_, _, _| Ok(()))?), args.json)?;
    if let Some(pgn) = pgn {
        let mut count = 0;
        pgn.write_with(|output| write_pgn(&saved, output).map(|games| count = games))?;
        remark!("Wrote {} to {}", counted(count, "game"), pgn.path().display());
    }
    if let Some(html) = html {
        html.write_with(|output| write_page(&saved, summarise, output))?;
        remark!("Wrote {}", html.path().display());
    }
    Ok(ExitCode::SUCCESS)
}
