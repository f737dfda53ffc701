//! From the flags of `sente match` to its plan.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, ensure};

use crate::engine::Engine;
use crate::game::{OpeningRule, format_points};
use crate::tools::arena::openings::{builtin_openings, parse_openings};
use crate::tools::arena::{Adjudication, DrawRule, Plan, WinRule};
use crate::tools::cli::common::BoardArgs;
use crate::tools::files::read_text;
use crate::tools::jobs::job_rng;
use crate::tools::opponents::{BrainSettings, CommandLine};
use crate::tools::random_opening::balanced_opening;

const DEFAULT_TURN_MS: u64 = 100;
const DEFAULT_TOLERANCE_MS: u32 = 1000;
/// For a board that has none built in.
const MADE_OPENINGS: usize = 32;

#[derive(clap::Args)]
pub struct PlanArgs {
    /// Each engine's command line. Quotes group words, but no shell is involved
    #[arg(required = true, num_args = 2.., value_name = "ENGINE")]
    engines: Vec<String>,
    #[command(flatten)]
    board: BoardArgs,
    /// Games for each two engines that meet; a larger number extends a saved match [default: 20, or 20000 with --sprt]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    games: Option<u64>,
    /// Time for a move; `2:500` sets it for the second engine only [default: 100, unless there is another limit]
    #[arg(long, value_name = "[N:]MS")]
    turn_ms: Vec<For<u32>>,
    /// Time for a whole game
    #[arg(long, value_name = "[N:]MS")]
    match_ms: Vec<For<u32>>,
    /// Time added to the game's clock after each move
    #[arg(long, value_name = "[N:]MS")]
    increment_ms: Vec<For<u32>>,
    /// Nodes for a move, sent as INFO max_node
    #[arg(long, value_name = "[N:]COUNT")]
    nodes: Vec<For<u64>>,
    /// Sent as INFO max_memory [default: 350]
    #[arg(long, value_name = "[N:]MB")]
    memory_mb: Vec<For<u64>>,
    /// Any other INFO key
    #[arg(long, value_name = "[N:]KEY=VALUE")]
    info: Vec<For<String>>,
    /// A name for the reports and records [default: the program's or the script's]
    #[arg(long, value_name = "N:NAME")]
    name: Vec<For<String>>,
    /// One opening to a line, in pos or offset form [default: built in, or as saved]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Let the engines lay the opening themselves: by swap2, or in renju by soosyrv-8 or taraguchi-10
    #[arg(long, value_name = "RULE", conflicts_with = "openings")]
    opening: Option<OpeningRule>,
    /// Short for --opening swap2
    #[arg(long, conflicts_with_all = ["openings", "opening"])]
    swap2: bool,
    /// Play the first engine against each other one, rather than all against all
    #[arg(long)]
    gauntlet: bool,
    /// Orders the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Call a draw once this many stones are on the board [default: when it is full; in renju from 15x15 up, 25 points before]
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u16).range(1..))]
    draw_after: Option<u16>,
    /// Call a win once both engines have scored it at SCORE or more (or `mate`) for MOVES moves each
    #[arg(long, value_name = "SCORE,MOVES")]
    adjudicate_win: Option<WinRule>,
    /// Call a draw once both have scored within SCORE of 0 for MOVES moves each, with STONES or more on the board
    #[arg(long, value_name = "SCORE,MOVES[,STONES]")]
    adjudicate_draw: Option<DrawRule>,
    /// How late a move may be [default: 1000]
    #[arg(long, value_name = "[N:]MS")]
    tolerance_ms: Vec<For<u32>>,
    /// A wait before each request, off the clock, for engines that miss a command right after their move [default: 5, or as saved]
    #[arg(long, value_name = "MS")]
    pause_ms: Option<u16>,
    /// Stop once the first engine's lead is shown to be nearer ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = parse_sprt, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
}

/// A value for one engine, or for all.
#[derive(Clone)]
struct For<T> {
    /// From 1.
    engine: Option<usize>,
    value: T,
}

impl<T: FromStr<Err: std::fmt::Display>> FromStr for For<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<For<T>> {
        let numbered =
            text.split_once(':').and_then(|(engine, value)| Some((Some(engine.parse().ok()?), value)));
        let (engine, value) = numbered.unwrap_or((None, text));
        Ok(For { engine, value: value.parse().map_err(|error| anyhow!("{error}"))? })
    }
}

fn parse_sprt(text: &str) -> Result<(f64, f64)> {
    let read = |(low, high): (&str, &str)| Some((low.trim().parse().ok()?, high.trim().parse().ok()?));
    let is_sound = |&(low, high): &(f64, f64)| -1000.0 <= low && low < high && high <= 1000.0;
    let bounds = text.split_once(',').and_then(read).filter(is_sound);
    bounds.context("give two Elo values within ±1000, the lower first, such as 0,10")
}

fn key_and_value(text: String) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').unwrap_or_default();
    let is_plain = !key.is_empty() && !key.contains(char::is_whitespace) && !value.contains(char::is_control);
    ensure!(is_plain, "--info {text:?} is not KEY=VALUE on one line");
    Ok((key.to_owned(), value.to_owned()))
}

impl PlanArgs {
    /// A `saved` plan supplies the games, the pause and the openings, unless they are given.
    pub fn plan(&self, saved: Option<&Plan>) -> Result<Plan> {
        ensure!(self.sprt.is_none() || self.engines.len() == 2, "--sprt needs exactly two engines");
        let mut engines =
            (0..self.engines.len()).map(|engine| self.settings(engine, saved)).collect::<Result<Vec<_>>>()?;
        let names: Vec<String> = engines.iter().map(|engine| engine.name.clone()).collect();
        for (number, engine) in (1..).zip(&mut engines) {
            if names.iter().filter(|&name| *name == engine.name).count() > 1 {
                engine.name += &format!(" #{number}");
            }
        }
        let opening = self.opening.or(self.swap2.then_some(OpeningRule::Swap2));
        let default_games = saved.map_or(if self.sprt.is_some() { 20_000 } else { 20 }, |plan| plan.games);
        Ok(Plan {
            engines,
            rule: self.board.rule,
            size: self.board.size,
            games: self.games.unwrap_or(default_games),
            gauntlet: self.gauntlet,
            opening,
            draw_after: self.draw_after.map(Into::into),
            adjudication: Adjudication { win: self.adjudicate_win, draw: self.adjudicate_draw },
            sprt: self.sprt,
            seed: self.seed,
            openings: if opening.is_some() { Vec::new() } else { self.openings(saved)? },
        })
    }

    /// The values that apply to an engine, its own after those for all.
    fn values<T: Clone>(&self, flag: &[For<T>], engine: usize) -> Result<Vec<T>> {
        let count = self.engines.len();
        ensure!(
            flag.iter().filter_map(|given| given.engine).all(|number| (1..=count).contains(&number)),
            "the engines are numbered 1 to {count}"
        );
        let given_to =
            |whom| flag.iter().filter(move |given| given.engine == whom).map(|given| given.value.clone());
        Ok(given_to(None).chain(given_to(Some(engine + 1))).collect())
    }

    /// The last of those, which is the one that counts.
    fn value<T: Clone>(&self, flag: &[For<T>], engine: usize) -> Result<Option<T>> {
        Ok(self.values(flag, engine)?.pop())
    }

    fn settings(&self, engine: usize, saved: Option<&Plan>) -> Result<BrainSettings> {
        let command = self.engines[engine].clone();
        let match_ms = self.value(&self.match_ms, engine)?.filter(|&ms| ms > 0).map(Into::into);
        let nodes = self.value(&self.nodes, engine)?.filter(|&nodes| nodes > 0);
        let default_turn = (match_ms.is_none() && nodes.is_none()).then_some(DEFAULT_TURN_MS);
        let saved_pause = saved.and_then(|plan| plan.engines.get(engine)).map(|saved| saved.pause_ms);
        let mut settings = BrainSettings {
            name: self.value(&self.name, engine)?.unwrap_or(CommandLine::parse(&command)?.short_name()),
            command,
            turn_ms: self.value(&self.turn_ms, engine)?.map(Into::into).or(default_turn),
            match_ms,
            nodes,
            memory_mb: self.value(&self.memory_mb, engine)?.unwrap_or(BrainSettings::DEFAULT_MEMORY_MB),
            info: self.values(&self.info, engine)?.into_iter().map(key_and_value).collect::<Result<_>>()?,
            tolerance_ms: self.value(&self.tolerance_ms, engine)?.unwrap_or(DEFAULT_TOLERANCE_MS).into(),
            pause_ms: self
                .pause_ms
                .map(Into::into)
                .or(saved_pause)
                .unwrap_or(BrainSettings::DEFAULT_PAUSE_MS),
        };
        if let Some(ms) = self.value(&self.increment_ms, engine)?.filter(|&ms| ms > 0) {
            ensure!(match_ms.is_some(), "--increment-ms adds to the game's clock, so it needs --match-ms");
            ensure!(
                settings.increment_ms().is_none(),
                "give --increment-ms or --info time_increment, not both"
            );
            settings.info.push((BrainSettings::INCREMENT_KEY.to_owned(), ms.to_string()));
        }
        Ok(settings)
    }

    /// In the order of play.
    fn openings(&self, saved: Option<&Plan>) -> Result<Vec<String>> {
        let (rule, size) = (self.board.rule, self.board.size);
        let suits = |plan: &&Plan| (plan.rule, plan.size, plan.opening) == (rule, size, None);
        let mut openings = if let Some(path) = &self.openings {
            parse_openings(&read_text(path)?, rule, size).with_context(|| path.display().to_string())?
        } else if let Some(saved) = saved.filter(suits) {
            return Ok(saved.openings.clone());
        } else if let Some(openings) = builtin_openings(rule, size) {
            openings
        } else {
            // Balance depends on the distance to the edges, so other boards get a quick set of their own.
            let (mut engine, nodes, tolerance) = (Engine::new(), 2000, 0.12);
            let make = |job| {
                balanced_opening(&mut engine, &mut job_rng(0, job), rule, size, nodes, tolerance)
                    .placed()
                    .to_vec()
            };
            (0..MADE_OPENINGS as u64).map(make).collect()
        };
        fastrand::Rng::with_seed(self.seed).shuffle(&mut openings);
        Ok(openings.iter().map(|opening| format_points(opening, "")).collect())
    }
}
