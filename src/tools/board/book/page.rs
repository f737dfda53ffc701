//! From the book's page of a position to the session's.

use std::cmp::Reverse;

use anyhow::Result;

use crate::game::{Color, Game, NamedOpening, Outcome};
use crate::session::{
    BookGame, BookOpinion, BookPage, BookRow, BookValue, Candidate, Fifths, GameFilter, PointLabel, Query,
    Results,
};
use crate::tools::book::{Book, BookMove, Entry, FifthMoves, Filter, FoundGame, Tally};

const LISTED_GAMES: usize = 50;
/// Of the comment on a move, which shares a row with its figures.
const COMMENT_LETTERS: usize = 120;

pub fn look_up(book: &Book, Query { game, filter, .. }: &Query) -> Result<BookPage> {
    let page = book.look_up(game, &filter_of(filter), LISTED_GAMES)?;
    let entry = page.entry.unwrap_or_default();
    let mut moves: Vec<_> =
        page.moves.into_iter().map(|found| (found.tally.games(), row(game, found))).collect();
    if page.fifth_moves.is_none() {
        moves.sort_by_key(|(games, row)| {
            (Reverse(*games), row.value.as_ref().is_none_or(|value| value.is_shallow))
        });
    }
    Ok(BookPage {
        verdict: entry.value.map(|value| value.score.describe()),
        opinion: opinion(&entry),
        comment: entry.notes.comment,
        labels: entry.notes.labels.into_iter().map(PointLabel::new).collect(),
        moves: moves.into_iter().map(|(_, row)| row).collect(),
        results: results(page.tally),
        games: page.games.into_iter().map(listed).collect(),
        fifths: page.fifth_moves.map(|FifthMoves { ranked, playable, is_complete }| Fifths {
            ranked,
            playable,
            least_chance: FifthMoves::PLAYABLE,
            is_complete,
        }),
    })
}

fn filter_of(GameFilter { player, event, since, until }: &GameFilter) -> Filter {
    let years = since.or(*until).map(|_| (since.unwrap_or(0), until.unwrap_or(u16::MAX)));
    Filter { player: player.trim().to_owned(), event: event.trim().to_owned(), years }
}

fn row(game: &Game, BookMove { point, mirrors, entry, tally, is_shallow }: BookMove) -> BookRow {
    let entry = entry.unwrap_or_default();
    let sequel = entry.analysis.iter().flat_map(|analysis| analysis.line.iter().copied());
    let moves = [point].into_iter().chain(sequel).collect();
    BookRow {
        points: mirrors,
        value: entry.value.map(|value| BookValue {
            line: Candidate::new(moves, value.of_move()),
            depth: value.depth + 1,
            is_shallow,
        }),
        opinion: opinion(&entry),
        opening: NamedOpening::of(&game.setup().after(&[point])).map(|opening| opening.to_string()),
        comment: format!("{:.COMMENT_LETTERS$}", entry.notes.comment.lines().next().unwrap_or_default()),
        results: results(tally),
    }
}

fn opinion(entry: &Entry) -> Option<BookOpinion> {
    let opinion = entry.notes.opinion.as_ref()?;
    Some(BookOpinion { source: opinion.source.clone(), verdict: opinion.verdict()? })
}

fn results(Tally { black, white, draws, unknown }: Tally) -> Results {
    Results { black, draws, white, unknown }
}

fn listed(FoundGame { id, names, event, year, outcome, .. }: FoundGame) -> BookGame {
    let result = match outcome {
        Some(Outcome::Win(Color::Black)) => "black",
        Some(Outcome::Win(Color::White)) => "white",
        Some(Outcome::Draw) => "draws",
        None => "unknown",
    };
    BookGame { id, names, event, year, result }
}
