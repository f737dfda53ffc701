//! The web page of a match. The games are written as they are read, in batches that the browser parses only
//! when one of their games is opened.

use std::io::Write;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::game_result::GameResult;
use super::standings::Novelty;
use super::text::telling_estimate;
use super::{Plan, SavedMatch, Standings, Summary};
use crate::game::{Game, Rows, format_points, parse_points};
use crate::tools::opponents::Thought;
use crate::tools::web::{assets, script_text, self_contained};

const BATCH_GAMES: usize = 200;
/// The Elo graph has between half this many points and this many.
const MAX_SAMPLES: usize = 240;

/// `summarise` turns the final standings into what the page says of them.
pub fn write_page(
    saved: &SavedMatch,
    rows: Rows,
    summarise: impl FnOnce(Standings) -> Summary,
    output: &mut dyn Write,
) -> Result<()> {
    let (plan, size) = (&saved.plan, saved.plan.size);
    let names: Vec<String> = (0..plan.engines.len()).map(|engine| plan.name(engine)).collect();
    let grid = json!({"width": size.width(), "height": size.height(), "rows": rows});
    let page = self_contained(
        include_str!("match.html"),
        assets!["match.css", "saved.js", "elo.js", "viewer.js", "list.js", "match.js"],
        &json!({"names": names, "grid": grid}),
    );
    let (start, end) = page.split_at(page.rfind("</body>").context("the page has no body")?);
    output.write_all(start.as_bytes())?;

    let (mut batch, mut history) = (Batch::default(), EloHistory { samples: Vec::new(), stride: 2 });
    let standings = saved.read(|result, novelty, standings| {
        history.follow(standings);
        batch.add(plan, result, novelty)?;
        if batch.list.len() == BATCH_GAMES { batch.write(output) } else { Ok(()) }
    })?;
    batch.write(output)?;
    history.sample(&standings);
    let summary = summarise(standings);
    let result = json!({
        "heading": summary.heading(),
        "tables": summary.rating_list().into_iter().chain([summary.cross_table()]).collect::<Vec<_>>(),
        "pairings": summary.pairing_lines(),
        "details": summary.detail_lines(),
        "warnings": summary.warnings(),
        "history": history.samples,
    });
    write_script(output, "result", &result)?;
    Ok(output.write_all(end.as_bytes())?)
}

fn write_script(output: &mut dyn Write, class: &str, data: &Value) -> Result<()> {
    Ok(writeln!(
        output,
        "<script type=\"application/json\" class=\"{class}\">{}</script>",
        script_text(data)
    )?)
}

/// saved.js has the types of the rows.
#[derive(Default)]
struct Batch {
    list: Vec<Value>,
    games: Vec<Value>,
}

impl Batch {
    fn add(&mut self, plan: &Plan, result: &GameResult, novelty: Novelty) -> Result<()> {
        let moves = parse_points(&result.moves)?;
        let game = Game::from_moves(plan.rule, plan.size, &moves)
            .with_context(|| format!("game {}", result.game))?;
        let is_cut_off =
            result.black_half_points == 1 && plan.draw_after.is_some_and(|limit| moves.len() >= limit);
        let note = match novelty {
            Novelty::Repeat => Some("It repeats an earlier game, and does not count"),
            Novelty::New => is_cut_off.then_some("It reached the limit on moves"),
        };
        let remark = result.remark(&game).or(note.map(String::from));
        let [black, white] = result.sides.each_ref().map(|side| side.engine);
        self.list.push(json!([result.game, black, white, result.black_half_points, remark]));
        let thought = |thought: &Thought| {
            json!([thought.ms, thought.score, thought.depth, thought.line.replace(' ', ""), thought.text])
        };
        self.games.push(json!([
            format_points(&moves, ""),
            format_points(game.winning_line().unwrap_or_default(), ""),
            result.thoughts.iter().map(thought).collect::<Vec<_>>(),
        ]));
        Ok(())
    }

    fn write(&mut self, output: &mut dyn Write) -> Result<()> {
        let Batch { list, games } = std::mem::take(self);
        write_script(output, "list", &list.into())?;
        write_script(output, "games", &games.into())
    }
}

/// Elo with its interval after every so many games: the first engine's lead, or each rating of a field.
struct EloHistory {
    samples: Vec<(usize, Vec<[f64; 3]>)>,
    stride: usize,
}

impl EloHistory {
    fn follow(&mut self, standings: &Standings) {
        if standings.played.len().is_multiple_of(self.stride) {
            self.sample(standings);
        }
        if self.samples.len() >= MAX_SAMPLES {
            self.stride *= 2;
            self.samples.retain(|(games, _)| games.is_multiple_of(self.stride));
        }
    }

    fn sample(&mut self, standings: &Standings) {
        let entry =
            |elo: f64, [least, most]: [f64; 2]| [elo, least, most].map(|elo| (10.0 * elo).round() / 10.0);
        let elos = match &standings.tallies[..] {
            [tally] => telling_estimate(standings.rated_pairs(tally))
                .map(|found| vec![entry(found.elo, found.elo_interval)]),
            // The graph has a curve for every engine, or none.
            _ => (standings.ratings().filter(|all| all.len() == standings.engines.len()))
                .map(|all| all.iter().map(|(_, one)| entry(one.elo, one.elo_interval)).collect()),
        };
        let games = standings.played.len();
        self.samples.pop_if(|(latest, _)| *latest == games);
        if standings.require_unmixed().is_err() {
            self.samples.clear();
        }
        self.samples.extend(elos.map(|elos| (games, elos)));
    }
}
