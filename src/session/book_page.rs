//! What a book knows of one position, as the explorer shows it.

use serde::Serialize;
use ts_rs::TS;

use super::task::Candidate;
use super::view::PointLabel;
use crate::game::Point;

#[derive(Clone, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BookPage {
    /// Sente's own value to the side to move, in words.
    pub verdict: Option<String>,
    /// Of the move that led here.
    pub opinion: Option<BookOpinion>,
    pub comment: String,
    pub labels: Vec<PointLabel>,
    /// The most played first, and then the best. Fifth moves are in the order of their values alone.
    pub moves: Vec<BookRow>,
    pub results: Results,
    /// The first few of those that `results` counts.
    pub games: Vec<BookGame>,
    /// After four stones of renju.
    pub fifths: Option<Fifths>,
}

/// A move from the position.
#[derive(Clone, PartialEq, Serialize, TS)]
pub struct BookRow {
    /// The move, and then its mirror images.
    pub points: Vec<Point>,
    /// Sente's own.
    pub value: Option<BookValue>,
    pub opinion: Option<BookOpinion>,
    /// The name of the renju opening that it makes.
    pub opening: Option<String>,
    /// The first line of the comment on the position after it.
    pub comment: String,
    pub results: Results,
}

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BookValue {
    pub line: Candidate,
    pub depth: u32,
    /// Whether it is an estimate from less search than the position itself has had, and so may be out of date.
    pub is_shallow: bool,
}

/// Somebody else's result, which is never shown without its source.
#[derive(Clone, PartialEq, Serialize, TS)]
pub struct BookOpinion {
    pub source: String,
    pub verdict: String,
}

/// How many games ended in each way.
#[derive(Clone, Copy, Default, PartialEq, Serialize, TS)]
pub struct Results {
    pub black: u32,
    pub draws: u32,
    pub white: u32,
    pub unknown: u32,
}

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct BookGame {
    pub id: u32,
    pub names: [String; 2],
    pub event: String,
    pub year: Option<u16>,
    #[ts(type = r#""black" | "draws" | "white" | "unknown""#)]
    pub result: &'static str,
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Fifths {
    /// So many of the page's first moves have a value.
    pub ranked: usize,
    /// So many of those give black at least `least_chance`.
    pub playable: usize,
    pub least_chance: f32,
    /// Whether no other move is playable.
    pub is_complete: bool,
}
