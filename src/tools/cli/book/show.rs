use std::path::PathBuf;

use anyhow::Result;

use super::filter_args::FilterArgs;
use super::json::PageJson;
use super::nothing_here;
use crate::game::{Color, Game, NamedOpening, Outcome, Point, Rows};
use crate::record::{capitalised, counted, printable};
use crate::tools::book::{Book, BookMove, Entry, FifthMoves, FoundGame, Opinion, Page, Tally};
use crate::tools::cli::study::position::PositionArgs;
use crate::tools::say::say;

#[derive(clap::Args)]
pub struct Args {
    /// The book's file
    book: PathBuf,
    #[command(flatten)]
    position: PositionArgs,
    /// How many of the games to list, from the one that was added last
    #[arg(long, value_name = "N", default_value_t = 10)]
    games: usize,
    /// Print a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (book, game, rows) = (Book::read(&args.book)?, args.position.one()?, args.position.rows());
    let filter = args.filter.filter();
    let page = book.look_up(&game, &filter, args.games)?;
    let opening = NamedOpening::of_game(&game).map(|opening| opening.to_string());
    if args.json {
        say!("{}", serde_json::to_string(&PageJson::new(&page, &game, rows, opening))?);
        return Ok(());
    }
    let opening = opening.map(|name| format!(": {name}")).unwrap_or_default();
    say!("{} to move, in {} on {}{opening}", game.turn(), game.rule(), game.size());
    PageText { page: &page, game: &game, rows }.print();
    if page.tally.games() == 0 && filter != Default::default() {
        say!("No such game reached this position");
    } else if page.tally.games() == 0 && page.entry.is_none() && page.moves.is_empty() {
        say!("{}", capitalised(nothing_here(&book, &game)?));
    }
    Ok(())
}

struct PageText<'a> {
    page: &'a Page,
    game: &'a Game,
    rows: Rows,
}

impl PageText<'_> {
    fn print(&self) {
        let Page { entry, moves, tally, games, fifth_moves } = self.page;
        if let Some(entry) = entry {
            self.print_entry(entry);
        }
        if tally.games() > 0 {
            let [black, draws, white] = shares(*tally);
            say!("{}: black won {black}, drawn {draws}, white won {white}", counted(tally.games(), "game"));
        }
        if !moves.is_empty() {
            say!("\nMove       Value  Depth    Games  Black   Draw  White");
            moves.iter().for_each(|found| say!("{}", self.row(found).trim_end()));
        }
        if let Some(fifths) = fifth_moves {
            say!("\n{}", describe_fifths(*fifths));
        }
        if !games.is_empty() {
            say!("");
            games.iter().for_each(|game| say!("{}", describe_game(game)));
        }
        if tally.games() as usize > games.len() && !games.is_empty() {
            say!("and {} more", tally.games() as usize - games.len());
        }
    }

    fn print_entry(&self, Entry { analysis, value, notes }: &Entry) {
        if let Some(value) = value {
            let effort = format!("depth {}, {}", value.depth, counted(value.nodes, "node"));
            say!("Value for {}: {} ({effort})", self.game.turn(), value.score.describe());
        }
        if let Some(own) = analysis {
            let (verdict, line) = (own.score.describe(), self.names(&own.line, " "));
            say!(
                "{}",
                format!(
                    "Its own search: {verdict} (depth {}, network {:08x}) {line}",
                    own.depth, own.network
                )
                .trim_end()
            );
        }
        if let Some(opinion) = notes.opinion.as_ref().and_then(describe_opinion) {
            say!("Of {}'s last move, {opinion}", !self.game.turn());
        }
        let label = |(&point, label): (&Point, &String)| {
            format!(
                "{} {}",
                self.names(&[point], ""),
                if label.is_empty() { "marked".into() } else { printable(label) }
            )
        };
        if !notes.labels.is_empty() {
            say!("Labels: {}", notes.labels.iter().map(label).collect::<Vec<_>>().join(", "));
        }
        notes.comment.lines().for_each(|line| say!("> {}", printable(line)));
    }

    fn row(&self, found: &BookMove) -> String {
        let (name, entry) = (self.names(&[found.point], ""), found.entry.clone().unwrap_or_default());
        let value = found.score().map(|score| score.describe()).unwrap_or_default();
        let depth = entry.value.map(|value| (value.depth + 1).to_string()).unwrap_or_default();
        let is_played = found.tally.games() > 0;
        let games = if is_played { found.tally.games().to_string() } else { String::new() };
        let [black, draws, white] = if is_played { shares(found.tally) } else { Default::default() };
        let remarks = [
            found.is_shallow.then(|| "searched less".to_owned()),
            (found.mirrors.len() > 1).then(|| format!("= {}", self.names(&found.mirrors[1..], " = "))),
            entry.notes.opinion.as_ref().and_then(describe_opinion),
            entry
                .notes
                .comment
                .lines()
                .next()
                .map(|line| console::truncate_str(&printable(line), 40, "...").into()),
        ];
        let remarks = remarks.into_iter().flatten().collect::<Vec<String>>().join("; ");
        format!("{name:4} {value:>11} {depth:>6} {games:>8} {black:>6} {draws:>6} {white:>6}  {remarks}")
    }

    fn names(&self, points: &[Point], separator: &str) -> String {
        self.rows.names(self.game.size(), points, separator)
    }
}

/// Black's wins, the draws and white's wins, of the games whose result is known.
fn shares(tally: Tally) -> [String; 3] {
    let known = f64::from(tally.games() - tally.unknown);
    let share = |count: u32| {
        if known > 0.0 { format!("{:.0}%", 100.0 * f64::from(count) / known) } else { "-".into() }
    };
    [tally.black, tally.draws, tally.white].map(share)
}

fn describe_opinion(opinion: &Opinion) -> Option<String> {
    Some(format!("{} says {}", printable(&opinion.source), opinion.verdict()?))
}

fn describe_fifths(FifthMoves { ranked, playable, is_complete }: FifthMoves) -> String {
    let advice =
        if is_complete { "" } else { "; there may be more, which `sente book grow --moves N` ranks" };
    let least = 100.0 * FifthMoves::PLAYABLE;
    format!("Fifth moves: {playable} of the {ranked} ranked are playable, with {least:.0}% or more{advice}")
}

fn describe_game(FoundGame { names, event, year, outcome, .. }: &FoundGame) -> String {
    let [black, white] =
        names.each_ref().map(|name| if name.is_empty() { "?".into() } else { printable(name) });
    let result = match outcome {
        Some(Outcome::Win(Color::Black)) => "1-0",
        Some(Outcome::Win(Color::White)) => "0-1",
        Some(Outcome::Draw) => "1/2",
        None => "?",
    };
    let year = year.map(|year| year.to_string()).unwrap_or_default();
    format!("{result:>3} {year:4} {black} - {white}  {}", printable(event)).trim_end().to_owned()
}
