//! How the game's types are written in JSON, for the page and for the store.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::{Color, Move, Point, Size};

/// A value as the word that it prints as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Word<T>(pub T);

impl<T: Display> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Word).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Color", rename_all = "lowercase")]
pub enum ColorName {
    Black,
    White,
}

/// A point as `{"x": 7, "y": 7}`, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Coordinates", try_from = "Coordinates")]
pub struct At(pub Point);

#[derive(Serialize, Deserialize)]
struct Coordinates {
    x: u8,
    y: u8,
}

impl From<At> for Coordinates {
    fn from(At(point): At) -> Coordinates {
        Coordinates { x: point.x() as u8, y: point.y() as u8 }
    }
}

impl TryFrom<Coordinates> for At {
    type Error = &'static str;

    fn try_from(Coordinates { x, y }: Coordinates) -> Result<At, Self::Error> {
        Size::LARGEST.point(x.into(), y.into()).map(At).ok_or("that point is off the board")
    }
}

pub fn points(points: &[Point]) -> Vec<At> {
    points.iter().copied().map(At).collect()
}

/// For `#[serde(with)]`: moves as a list of points, with null for a pass.
pub mod moves {
    use super::{At, Deserialize, Deserializer, Move, Serializer};

    pub fn serialize<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(moves.iter().map(|made| made.point().map(At)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Move>, D::Error> {
        let points = Vec::<Option<At>>::deserialize(deserializer)?;
        Ok(points.into_iter().map(|point| point.map_or(Move::Pass, |At(point)| point.into())).collect())
    }
}
