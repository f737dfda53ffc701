//! A page of the book as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::eval::Score;
use crate::game::{Color, Game, Outcome, Point, Rows, Rule, Size};
use crate::tools::book::{BookMove, Entry, FifthMoves, FoundGame, Opinion, Page, Tally};
use crate::tools::cli::study::json::{VERSION, chance};

#[derive(Serialize)]
pub struct PageJson<'a> {
    version: u32,
    rule: Rule,
    size: Size,
    rows: Rows,
    to_move: Color,
    opening: Option<String>,
    /// For the side to move.
    value: Option<Rating>,
    analysis: Option<AnalysisJson>,
    #[serde(flatten)]
    notes: NotesJson<'a>,
    labels: BTreeMap<String, &'a str>,
    results: Tally,
    moves: Vec<MoveJson<'a>>,
    fifth_moves: Option<FifthMoves>,
    games: Vec<GameJson<'a>>,
}

#[derive(Serialize)]
struct Rating {
    chance: f64,
    win_in: Option<usize>,
    loss_in: Option<usize>,
    verdict: String,
    depth: u32,
    nodes: u64,
}

#[derive(Serialize)]
struct AnalysisJson {
    #[serde(flatten)]
    rating: Rating,
    network: String,
    line: Vec<String>,
}

#[derive(Serialize)]
struct NotesJson<'a> {
    comment: &'a str,
    /// Of the move that leads to the position.
    theirs: Option<OpinionJson<'a>>,
}

#[derive(Serialize)]
struct OpinionJson<'a> {
    source: &'a str,
    verdict: String,
    depth: i16,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    r#move: String,
    mirrors: Vec<String>,
    /// For the side that makes it.
    value: Option<Rating>,
    #[serde(flatten)]
    notes: NotesJson<'a>,
    games: u32,
    results: Tally,
}

#[derive(Serialize)]
struct GameJson<'a> {
    black: &'a str,
    white: &'a str,
    event: &'a str,
    year: Option<u16>,
    result: Option<&'static str>,
}

impl<'a> PageJson<'a> {
    pub fn new(page: &'a Page, game: &Game, rows: Rows, opening: Option<String>) -> PageJson<'a> {
        let name = |&point: &Point| rows.name(game.size(), point);
        let entry = page.entry.as_ref();
        let analysis = entry.and_then(|entry| entry.analysis.as_ref()).map(|own| AnalysisJson {
            rating: Rating::new(own.score, own.depth, own.nodes),
            network: format!("{:08x}", own.network),
            line: own.line.iter().map(name).collect(),
        });
        let book_move = |found: &'a BookMove| MoveJson {
            r#move: name(&found.point),
            mirrors: found.mirrors[1..].iter().map(name).collect(),
            value: (found.entry.as_ref().and_then(|entry| entry.value))
                .map(|value| Rating::new(value.of_move(), value.depth + 1, value.nodes)),
            notes: NotesJson::of(found.entry.as_ref()),
            games: found.tally.games(),
            results: found.tally,
        };
        let labels = entry.into_iter().flat_map(|entry| &entry.notes.labels);
        PageJson {
            version: VERSION,
            rule: game.rule(),
            size: game.size(),
            rows,
            to_move: game.turn(),
            opening,
            value: entry
                .and_then(|entry| entry.value)
                .map(|value| Rating::new(value.score, value.depth, value.nodes)),
            analysis,
            notes: NotesJson::of(entry),
            labels: labels.map(|(point, label)| (name(point), label.as_str())).collect(),
            results: page.tally,
            moves: page.moves.iter().map(book_move).collect(),
            fifth_moves: page.fifth_moves,
            games: page.games.iter().map(GameJson::of).collect(),
        }
    }
}

impl Rating {
    fn new(score: Score, depth: u32, nodes: u64) -> Rating {
        Rating {
            chance: chance(score.winning_chance()),
            win_in: score.plies().filter(|_| score.is_win()),
            loss_in: score.plies().filter(|_| score.is_loss()),
            verdict: score.describe(),
            depth,
            nodes,
        }
    }
}

impl<'a> NotesJson<'a> {
    fn of(entry: Option<&'a Entry>) -> NotesJson<'a> {
        let theirs = |opinion: &'a Opinion| {
            Some(OpinionJson { source: &opinion.source, verdict: opinion.verdict()?, depth: opinion.depth })
        };
        NotesJson {
            comment: entry.map_or("", |entry| &entry.notes.comment),
            theirs: entry.and_then(|entry| entry.notes.opinion.as_ref()).and_then(theirs),
        }
    }
}

impl<'a> GameJson<'a> {
    fn of(FoundGame { names: [black, white], event, year, outcome, .. }: &'a FoundGame) -> GameJson<'a> {
        let result = outcome.map(|outcome| match outcome {
            Outcome::Win(Color::Black) => "black",
            Outcome::Win(Color::White) => "white",
            Outcome::Draw => "draw",
        });
        GameJson { black, white, event, year: *year, result }
    }
}
