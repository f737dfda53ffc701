//! A match on disk. A game counts once its line is in a results file, which is written after its records;
//! so whenever the runner is killed, each game is either whole or played again.

use std::fs::{self, File, OpenOptions};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Finished, Plan, Standings};
use crate::record::Format;
use crate::tools::files::{read_text, write_atomically};
use crate::tools::jobs::Shard;

const PLAN_FILE: &str = "match.json";
const GAMES_FOLDER: &str = "games";
const VERSION: u64 = 1;

pub struct Store {
    games: PathBuf,
    results: File,
}

impl Store {
    /// Starts a match in the folder, or resumes the same one, adding its games to the standings.
    pub fn open(folder: &Path, shard: Shard, standings: &mut Standings) -> Result<Store> {
        let games = folder.join(GAMES_FOLDER);
        // Shards may share a folder, and each writes the plan before anything else.
        let has_games = games.exists();
        if folder.join(PLAN_FILE).exists() {
            require_same(standings.plan, folder)?;
        } else {
            ensure!(!has_games, "{} already exists and belongs to no match", games.display());
            fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
            let mut plan = serde_json::to_value(standings.plan)?;
            plan["version"] = VERSION.into();
            write_atomically(&folder.join(PLAN_FILE), format!("{plan:#}\n").as_bytes())?;
        }
        fs::create_dir_all(&games)?;
        let path = folder.join(format!("results-{}.jsonl", shard.to_string().replace('/', "-of-")));
        let mut results =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&path)?;
        results.try_lock().with_context(|| format!("another run is playing into {}", path.display()))?;
        let whole = read_results(&results, &path, standings)?;
        results.set_len(whole)?;
        results.seek(SeekFrom::Start(whole))?;
        read_folder(folder, Some(&path), standings)?;
        Ok(Store { games, results })
    }

    pub fn save(&mut self, finished: &Finished) -> Result<()> {
        let records = [("sgf", Format::Sgf), ("psq", Format::Psq)]
            .map(|(extension, format)| (extension, format.write(&finished.record)));
        for (extension, text) in
            records.into_iter().chain(finished.dialogue.clone().map(|dialogue| ("log", dialogue)))
        {
            let path = self.games.join(format!("{:06}.{extension}", finished.result.game));
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        }
        self.results
            .write_all((serde_json::to_string(&finished.result)? + "\n").as_bytes())
            .context("cannot write the results")
    }
}

/// Reads the folders of one match, such as its shards, and hands their joint standings to `report`.
pub fn read_matches<T>(folders: &[PathBuf], report: impl FnOnce(&Standings) -> T) -> Result<T> {
    let plan = read_plan(folders.first().context("no folder was named")?)?;
    let mut standings = Standings::new(&plan);
    for folder in folders {
        require_same(&plan, folder)?;
        read_folder(folder, None, &mut standings)?;
    }
    Ok(report(&standings))
}

fn read_plan(folder: &Path) -> Result<Plan> {
    let path = folder.join(PLAN_FILE);
    let text = read_text(&path)?;
    let parse = || {
        let plan: Value = serde_json::from_str(&text)?;
        ensure!(
            plan["version"] == VERSION,
            "its format is not version {VERSION}, the only one that this Sente reads"
        );
        Ok(serde_json::from_value(plan)?)
    };
    parse().with_context(|| format!("cannot use {}", path.display()))
}

fn require_same(plan: &Plan, folder: &Path) -> Result<()> {
    let (ours, theirs) = (serde_json::to_value(plan)?, serde_json::to_value(read_plan(folder)?)?);
    let fields = ours.as_object().into_iter().flatten();
    let differing: Vec<&str> =
        fields.filter(|(key, value)| theirs[key] != **value).map(|(key, _)| key.as_str()).collect();
    ensure!(
        differing.is_empty(),
        "{} holds a different match (it differs in: {})",
        folder.display(),
        differing.join(", ")
    );
    Ok(())
}

fn read_folder(folder: &Path, except: Option<&Path>, standings: &mut Standings) -> Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with("results-") && name.ends_with(".jsonl") && Some(path.as_path()) != except {
            read_results(&File::open(&path)?, &path, standings)?;
        }
    }
    Ok(())
}

/// Returns the length of the whole lines. A last line with no end was cut short by a kill.
fn read_results(file: &File, path: &Path, standings: &mut Standings) -> Result<u64> {
    let (mut reader, mut line, mut whole) = (BufReader::new(file), Vec::new(), 0);
    for number in 1.. {
        line.clear();
        reader.read_until(b'\n', &mut line).with_context(|| format!("cannot read {}", path.display()))?;
        if !line.ends_with(b"\n") {
            break;
        }
        let text = encoding_rs::UTF_8.decode(&line).0;
        if !text.trim().is_empty() {
            let added =
                serde_json::from_str(&text).map_err(Into::into).and_then(|result| standings.add(&result));
            added.with_context(|| format!("{}, line {number}", path.display()))?;
        }
        whole += line.len() as u64;
    }
    Ok(whole)
}
