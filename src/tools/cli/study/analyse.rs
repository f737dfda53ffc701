use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use console::Term;
use serde_json::{Value, json};

use super::json;
use super::position::PositionArgs;
use crate::game::{Game, Mirrors, Point, Rows};
use crate::search::{Limits, Line, Report};
use crate::study::played_out;
use crate::tools::cli::common::interruption;
use crate::tools::cli::engine_args::EngineArgs;
use crate::tools::say::say;
use crate::tools::terminal::screen::draw_board;

const USUAL_TIME_MS: u32 = 3000;

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.help(PositionArgs::EACH_GAME)))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    lines: u16,
    /// Stop after this time [default: 3000, if there is no other limit]
    #[arg(long, value_name = "MS")]
    time_ms: Option<u32>,
    /// Stop after this many nodes, which on one thread is repeatable
    #[arg(long)]
    nodes: Option<u64>,
    /// Stop at this depth
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// How many threads search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=64))]
    threads: u8,
    /// The most memory that the engine may take [default: 350]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u16).range(1..))]
    memory_mb: Option<u16>,
    /// Print only the final result, as a line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    fn limits(&self) -> Limits {
        let usual = (self.nodes.is_none() && self.depth.is_none()).then_some(USUAL_TIME_MS);
        let time = self.time_ms.or(usual).map(|time| Duration::from_millis(time.into()));
        let limits = Limits { time, nodes: self.nodes, depth: self.depth, ..Limits::new() };
        limits.lines(self.lines.into()).merge_mirrors(true)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (input, rows) = (args.position.open()?, args.position.rows());
    let mut engine = args.engine.factory()?();
    engine.set_threads(args.threads.into());
    if let Some(megabytes) = args.memory_mb {
        engine.set_memory(usize::from(megabytes).saturating_mul(1 << 20));
    }
    let signal = interruption()?;
    args.position.answer_each(&input, args.json, |game| {
        ensure!(!signal.is_stopped(), "the analysis was interrupted before its last game");
        // Each game gets the same answer among others as alone.
        engine.clear();
        let terminal = Some(Term::stdout()).filter(Term::is_term);
        let mut view = LineTable { game, rows, mirrors: Mirrors::of(&game.setup()), terminal, drawn: 0 };
        if !args.json {
            view.introduce();
        }
        let mut report = engine.search_with(game, &args.limits().stop_on(&signal), |report| {
            if !args.json {
                view.update(report);
            }
        })?;
        report.lines = report.lines.iter().map(|line| played_out(&mut engine, game, line)).collect();
        if !args.json {
            view.finish(&report);
        }
        Ok(args.json.then(|| view.json(&report)))
    })
}

struct LineTable<'a> {
    game: &'a Game,
    rows: Rows,
    mirrors: Mirrors,
    /// On a terminal each depth is drawn over the one before. Elsewhere they follow one another.
    terminal: Option<Term>,
    drawn: usize,
}

impl LineTable<'_> {
    fn introduce(&self) {
        let game = self.game;
        if self.terminal.is_some() {
            say!("{}\n", draw_board(game, self.rows, false));
        }
        say!("{} to move, in {} on {}; the chances are {0}'s", game.turn(), game.rule(), game.size());
    }

    fn update(&mut self, report: &Report) {
        self.erase();
        // A row that wrapped or scrolled away could not be erased again.
        let (height, width) = self.terminal.as_ref().map_or((u16::MAX, u16::MAX), Term::size);
        for row in self.table(report).iter().take(usize::from(height).saturating_sub(1)) {
            say!("{}", console::truncate_str(row, usize::from(width).saturating_sub(1), ""));
            self.drawn += 1;
        }
    }

    fn finish(&mut self, report: &Report) {
        self.erase();
        say!("{}", self.table(report).join("\n"));
        let is_one_of_several = |images: &Vec<Point>| images.len() > 1;
        let sets = report.lines().iter().map(|line| self.images(line)).filter(is_one_of_several);
        let sets: Vec<String> =
            sets.map(|images| self.rows.names(self.game.size(), &images, " = ")).collect();
        if !sets.is_empty() {
            say!("Mirror images: {}", sets.join(", "));
        }
    }

    fn erase(&mut self) {
        if let Some(terminal) = &self.terminal {
            // If the terminal is gone, the next line that is printed ends the program.
            let _ = terminal.clear_last_lines(std::mem::take(&mut self.drawn));
        }
    }

    fn table(&self, report: &Report) -> Vec<String> {
        let seconds = report.elapsed().as_secs_f32();
        let heading = format!("depth {}, {} nodes, {seconds:.1} s", report.depth(), report.nodes());
        let row = |(rank, line): (usize, &Line)| {
            let names = |points| self.rows.names(self.game.size(), points, " ");
            format!(
                "{rank:3}. {:3} {:>10}  {}",
                names(&line.moves()[..1]),
                line.score().describe(),
                names(line.moves())
            )
        };
        [heading].into_iter().chain((1..).zip(report.lines()).map(row)).collect()
    }

    /// The line's first move, and then the points that are the same move.
    fn images(&self, line: &Line) -> Vec<Point> {
        let mut images = self.mirrors.images(line.first_move());
        images.sort_by_key(|&point| point != line.first_move());
        images
    }

    fn json(&self, report: &Report) -> Value {
        let (game, rows) = (self.game, self.rows);
        let line = |line: &Line| {
            let mut object = json::line(line, rows, game.size());
            object["mirrors"] = json::points(&self.images(line)[1..], rows, game.size());
            object
        };
        json!({
            "depth": report.depth(),
            "nodes": report.nodes(),
            "time_ms": report.elapsed().as_millis() as u64,
            "lines": report.lines().iter().map(line).collect::<Value>(),
        })
    }
}
