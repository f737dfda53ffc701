//! A match on disk. A game counts once its line is in a results file, which is written after its records;
//! so whenever the runner is killed, each game is either whole or played again.

use std::fs;
use std::io::BufRead;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::game_result::GameResult;
use super::standings::Novelty;
use super::{Finished, Plan, Standings};
use crate::record::{Format, WriteOptions};
use crate::tools::files::{Destination, Log, lock, read_text, write_in_place};
use crate::tools::jobs::JobShare;

const PLAN_FILE: &str = "match.json";
const LOCK_FILE: &str = "match.lock";
const GAMES_FOLDER: &str = "games";
/// Version 2 added adjudication, and version 3 has `opening` in place of `swap2`.
const VERSION: u64 = 3;

pub struct MatchStore {
    games: PathBuf,
    results: Log,
}

impl MatchStore {
    /// Starts a match in the folder, or resumes or extends the same one, adding its games to the standings.
    pub fn open(folder: &Path, shard: JobShare, standings: &mut Standings) -> Result<MatchStore> {
        let (plan, games) = (standings.plan, folder.join(GAMES_FOLDER));
        create_folder(folder)?;
        // Shards may share the folder, so this lock is held only until the plan is settled.
        let _lock = lock(&folder.join(LOCK_FILE))?;
        let saved = saved_plan(folder)?;
        if let Some(saved) = &saved {
            require_same(plan, saved, folder)?;
            ensure!(
                plan.games >= saved.games,
                "{} holds a different match, with --games {}; a saved match can only grow",
                folder.display(),
                saved.games
            );
        } else {
            if let Some(stray) = results_files(folder)?.iter().chain([&games]).find(|path| path.exists()) {
                bail!("{} already exists and belongs to no match", stray.display());
            }
            write_plan(folder, plan)?;
        }
        create_folder(&games)?;
        let path = folder.join(format!("results-{}.jsonl", shard.file_tag()));
        let results = Log::open(&path, "jsonl", result_reader(|result| standings.add(result).map(drop)))?;
        for other in results_files(folder)?.iter().filter(|&other| *other != path) {
            Log::read(other, result_reader(|result| standings.add(result).map(drop)))?;
        }
        standings
            .require_unchanged_files()
            .with_context(|| format!("cannot go on with {}", folder.display()))?;
        if saved.is_some_and(|saved| saved.games < plan.games) {
            write_plan(folder, plan)?;
        }
        Ok(MatchStore { games, results })
    }

    pub fn save(&mut self, finished: &Finished) -> Result<()> {
        let path = |extension| self.games.join(format!("{:06}.{extension}", finished.result.game));
        for (extension, format) in [("sgf", Format::Sgf), ("psq", Format::Psq)] {
            write_in_place(&path(extension), &finished.record.write(format, &WriteOptions::default())?)?;
        }
        if let Some(dialogue) = &finished.dialogue {
            write_in_place(&path("log"), dialogue.as_bytes())?;
        }
        self.results.append((serde_json::to_string(&finished.result)? + "\n").as_bytes())
    }
}

/// The folders of one match, such as its shards.
pub struct SavedMatch {
    pub plan: Plan,
    plan_files: Vec<PathBuf>,
    results: Vec<PathBuf>,
}

impl SavedMatch {
    pub fn open(folders: &[PathBuf]) -> Result<SavedMatch> {
        let mut plan = read_plan(folders.first().context("name the folder of a match")?)?;
        let mut results = Vec::new();
        for folder in folders {
            let saved = read_plan(folder)?;
            require_same(&plan, &saved, folder)?;
            plan.games = plan.games.max(saved.games);
            results.extend(results_files(folder)?);
        }
        let plan_files = folders.iter().map(|folder| folder.join(PLAN_FILE)).collect();
        Ok(SavedMatch { plan, plan_files, results })
    }

    /// Those that it is read from.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.plan_files.iter().chain(&self.results)
    }

    /// Goes through the games, showing each once to `visit` with the standings after it.
    pub fn read(
        &self,
        mut visit: impl FnMut(&GameResult, Novelty, &Standings) -> Result<()>,
    ) -> Result<Standings<'_>> {
        let (mut standings, mut visited) = (Standings::new(&self.plan), Ok(()));
        for path in &self.results {
            // A visitor's error is no fault of the line that was being read.
            let add = |result: &GameResult| {
                if let Some(novelty) = standings.add(result)?.filter(|_| visited.is_ok()) {
                    visited = visit(result, novelty, &standings);
                }
                Ok(())
            };
            Log::read(path, result_reader(add))?;
        }
        // A single folder always opens, though it gives no Elo if it mixes builds.
        if self.plan_files.len() > 1 {
            standings.require_unmixed().context("cannot join these folders")?;
        }
        visited.map(|()| standings)
    }
}

/// The plan in a folder, if it has one.
pub fn saved_plan(folder: &Path) -> Result<Option<Plan>> {
    folder.join(PLAN_FILE).exists().then(|| read_plan(folder)).transpose()
}

fn read_plan(folder: &Path) -> Result<Plan> {
    let path = folder.join(PLAN_FILE);
    let text = read_text(&path)?;
    let parse = || {
        let mut plan: Value = serde_json::from_str(&text)?;
        let is_known = plan["version"].as_u64().is_some_and(|version| (1..=VERSION).contains(&version));
        ensure!(is_known, "its format is none of the versions 1 to {VERSION}, which this Sente reads");
        if plan["swap2"] == true {
            plan["opening"] = "swap2".into();
        }
        let plan: Plan = serde_json::from_value(plan)?;
        ensure!(plan.engines.len() >= 2, "it has fewer than two engines");
        Ok(plan)
    };
    parse().with_context(|| format!("cannot use {}", path.display()))
}

fn write_plan(folder: &Path, plan: &Plan) -> Result<()> {
    let mut json = serde_json::to_value(plan)?;
    json["version"] = VERSION.into();
    Destination::replacing(&folder.join(PLAN_FILE))?.write(format!("{json:#}\n").as_bytes())
}

/// Two plans are of the same match if only their lengths and the engines' names differ.
fn require_same(plan: &Plan, saved: &Plan, folder: &Path) -> Result<()> {
    let essence = |plan: &Plan| {
        let mut plan = Plan { games: 0, ..plan.clone() };
        plan.engines.iter_mut().for_each(|engine| engine.name.clear());
        serde_json::to_value(plan)
    };
    let (ours, theirs) = (essence(plan)?, essence(saved)?);
    let keys = ours.as_object().into_iter().flat_map(|fields| fields.keys());
    let differing: Vec<&str> = keys.map(String::as_str).filter(|&key| ours[key] != theirs[key]).collect();
    ensure!(
        differing.is_empty(),
        "{} holds a different match (it differs in: {})",
        folder.display(),
        differing.join(", ")
    );
    Ok(())
}

fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

fn results_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>();
    let mut paths = list().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("results-") && name.ends_with(".jsonl")
    });
    paths.sort();
    Ok(paths)
}

/// Reads the entries of a results file, which are lines. A last line with no end was cut short by a kill.
fn result_reader(
    mut take: impl FnMut(&GameResult) -> Result<()>,
) -> impl FnMut(&mut dyn BufRead) -> Result<bool> {
    let (mut line, mut number) = (Vec::new(), 0);
    move |reader| {
        line.clear();
        number += 1;
        reader.read_until(b'\n', &mut line)?;
        let (text, is_whole) = (encoding_rs::UTF_8.decode(&line).0, line.ends_with(b"\n"));
        if is_whole && !text.trim().is_empty() {
            let taken = serde_json::from_str(&text).map_err(Into::into).and_then(|result| take(&result));
            taken.with_context(|| format!("line {number}"))?;
        }
        Ok(is_whole)
    }
}
