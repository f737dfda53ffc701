//! How the game's types are written in JSON, for the page and for stored files, and their types in TypeScript.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::game_options::Opponent;
use crate::game::{Act, Color, Move, OpeningRule, Point, Rows, Rule, Size};

macro_rules! typescript {
    ($($rust:ty = $typescript:literal),*) => {$(
        impl ts_rs::TS for $rust {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &ts_rs::Config) -> String {
                $typescript.to_owned()
            }

            fn inline(config: &ts_rs::Config) -> String {
                <Self as ts_rs::TS>::name(config)
            }
        }
    )*};
}

/// A value is the word that it prints as.
macro_rules! words {
    ($($rust:ty = $typescript:literal),*) => {$(
        impl Serialize for $rust {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $rust {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }

        typescript!($rust = $typescript);
    )*};
}

words!(Color = r#""black" | "white""#, Rows = r#""top" | "bottom""#);
words!(Rule = "string", Size = "string", OpeningRule = "string", Act = "string", Opponent = "string");
typescript!(Point = "{ x: number, y: number }", Move = "{ x: number, y: number } | null");

/// A point, counted from 0 at the top left.
#[derive(Serialize, Deserialize)]
struct Coordinates {
    x: usize,
    y: usize,
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Coordinates { x: self.x(), y: self.y() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Point, D::Error> {
        let Coordinates { x, y } = Coordinates::deserialize(deserializer)?;
        Size::LARGEST.point_at(x, y).ok_or_else(|| D::Error::custom("that point is off the board"))
    }
}

/// A pass is null.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.point().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        Ok(Option::deserialize(deserializer)?.map_or(Move::Pass, Move::Stone))
    }
}
