//! The `DATABASE` messages that answer Yixin-Board's queries.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::eval::Score;
use crate::game::{Game, Point};
use crate::protocol::Action;
use crate::record::printable;
use crate::tools::book::yixin::transfer::Shown;
use crate::tools::book::{Book, BookMove, Entry, Filter, Opinion};

/// What the GUI draws on a point: a tag, or in its place a label.
const TAG_BYTES: usize = 4;
const LABEL_BYTES: usize = 6;

pub fn to_query(book: &Book, game: &Game, action: &Action) -> Result<Vec<String>> {
    Ok(match action {
        Action::QueryMoves | Action::QueryMovesAndComment => {
            let page = book.look_up(game, &Filter::default(), 0)?;
            replies(page.entry.as_ref(), &page.moves, action)
        }
        _ => replies(book.entry(&game.setup())?.as_ref(), &[], action),
    })
}

/// Clears what the GUI shows.
pub fn to_query_of_unknown(action: &Action) -> Vec<String> {
    replies(None, &[], action)
}

fn replies(entry: Option<&Entry>, moves: &[BookMove], action: &Action) -> Vec<String> {
    match action {
        Action::QueryValue => value_lines(entry),
        Action::QueryComment => vec![comment_line(entry)],
        Action::QueryMovesAndComment => [move_lines(entry, moves), vec![comment_line(entry)]].concat(),
        _ => move_lines(entry, moves),
    }
}

fn move_lines(entry: Option<&Entry>, moves: &[BookMove]) -> Vec<String> {
    let labels = entry.map(|entry| entry.notes.labels.clone()).unwrap_or_default();
    let points: BTreeSet<&Point> =
        moves.iter().flat_map(|found| &found.mirrors).chain(labels.keys()).collect();
    let line = |point: &Point| {
        let child =
            moves.iter().find(|found| found.mirrors.contains(point)).and_then(|found| found.entry.as_ref());
        let shown = child.and_then(Shown::of);
        let packed = |tag: String| tag.bytes().fold(0, |packed, byte| packed << 8 | i32::from(byte));
        let tag = shown.as_ref().and_then(tag).map_or(-1, packed);
        let has_comment = u8::from(child.is_some_and(|child| !child.notes.comment.is_empty()));
        let label =
            labels.get(point).map_or(String::new(), |label| match printable(label).replace(' ', "") {
                mark if mark.is_empty() => "*".to_owned(),
                text => text[..text.floor_char_boundary(LABEL_BYTES)].to_owned(),
            });
        format!(
            "DATABASE {} {} {tag} {} {has_comment} {label}",
            point.x(),
            point.y(),
            numbers(shown.as_ref())
        )
    };
    let lines = points.into_iter().map(line);
    ["DATABASE REFRESH".to_owned()].into_iter().chain(lines).chain(["DATABASE DONE".to_owned()]).collect()
}

/// The record has room for one result. A line for the log follows, with each result and whose it is.
fn value_lines(entry: Option<&Entry>) -> Vec<String> {
    let Some(entry) = entry else { return vec!["DATABASE ONE 0 0 0 0".to_owned()] };
    let shown = Shown::of(entry);
    let label = shown.as_ref().map_or(Opinion::NO_LABEL, |shown| shown.opinion.label) as i8;
    let tag = shown.as_ref().and_then(tag).unwrap_or_default();
    let own = entry.value.map(|value| format!("Sente says of the last move: {}", value.of_move().describe()));
    let theirs = entry.notes.opinion.as_ref().and_then(|opinion| {
        Some(format!("according to {}: {}", printable(&opinion.source), opinion.verdict()?))
    });
    [format!("DATABASE ONE {label} {} {tag}", numbers(shown.as_ref()))]
        .into_iter()
        .chain(own)
        .chain(theirs)
        .collect()
}

/// The GUI reads on to the closing quote, over any line breaks.
fn comment_line(entry: Option<&Entry>) -> String {
    let comment = entry.map_or("", |entry| &entry.notes.comment);
    let comment = comment.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "");
    format!("DATABASE TEXT \"{}\"", comment.replace('\\', "\\\\").replace('"', "\\\""))
}

fn numbers(shown: Option<&Shown>) -> String {
    shown.map_or("0 0 0".to_owned(), |Shown { opinion, .. }| {
        format!("{} {} {}", opinion.score, opinion.depth, opinion.bound)
    })
}

/// Sente's own are `W9`, `L8` and `62%`. Anybody else's are `?W9`, `?L8` and `?62`.
/// The per cent sign must go, or the GUI would draw the tag from its cache of Sente's.
fn tag(Shown { opinion, is_own }: &Shown) -> Option<String> {
    let whose = if *is_own { "" } else { "?" };
    if opinion.is_result() {
        let result = format!("{whose}{}", char::from(opinion.label.to_ascii_uppercase()));
        let counted = opinion.plies_to_five().map(|plies| format!("{result}{plies}"));
        return Some(counted.filter(|tag| tag.len() <= TAG_BYTES).unwrap_or(result));
    }
    if *is_own {
        return Some(Score::estimate(-i32::from(opinion.score)).describe());
    }
    let verdict = opinion.verdict()?;
    Some(if opinion.label.is_ascii_graphic() {
        verdict
    } else {
        format!("{whose}{}", verdict.trim_end_matches('%'))
    })
}
