//! What jobs and findings are made of, as JSON, for an engine that shares no memory with its session.

use anyhow::{Context, Result};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::draft::Draft;
use crate::engine::Level;
use crate::eval::Score;
use crate::game::{Act, Color, Game, Move, OpeningRule, Point};
use crate::play::Play;
use crate::search::Line;
use crate::study::{Judgement, Mark};

/// A type that is written as plainer data, and made anew from that.
trait Plain: Sized {
    type Data;

    fn to_data(&self) -> Self::Data;

    fn from_data(data: Self::Data) -> Result<Self>;
}

macro_rules! by_way_of_data {
    ($($rust:ty),*) => {$(
        impl Serialize for $rust {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.to_data().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $rust {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_data(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}

by_way_of_data!(Game, Play, Level, Score, Line, Judgement);

impl Plain for Game {
    type Data = (Draft, Vec<Move>);

    fn to_data(&self) -> Self::Data {
        (Draft::of(self.start()), self.moves().to_vec())
    }

    fn from_data((start, moves): Self::Data) -> Result<Game> {
        let mut game = Game::from_setup(start.setup());
        moves.into_iter().try_for_each(|made| game.make(made))?;
        Ok(game)
    }
}

/// Only a game that goes on is any work for the engine, and what was taken back does not concern it.
impl Plain for Play {
    type Data = (Game, Option<OpeningRule>, Option<usize>, Vec<Act>);

    fn to_data(&self) -> Self::Data {
        (
            self.start().clone(),
            self.opening_rule(),
            self.draw_limit(),
            self.acts().map(|(_, act)| act).collect(),
        )
    }

    fn from_data((start, opening, draw_limit, acts): Self::Data) -> Result<Play> {
        let play = match opening {
            Some(opening) => Play::with_opening(opening, start.rule(), start.size())?,
            None => Play::new(start),
        };
        let mut play = play.with_draw_limit(draw_limit);
        acts.into_iter().try_for_each(|act| play.act(act))?;
        Ok(play)
    }
}

impl Plain for Level {
    type Data = u8;

    fn to_data(&self) -> u8 {
        self.number()
    }

    fn from_data(number: u8) -> Result<Level> {
        Level::new(number).context("there is no such level")
    }
}

impl Plain for Score {
    type Data = u16;

    fn to_data(&self) -> u16 {
        self.to_bits()
    }

    fn from_data(bits: u16) -> Result<Score> {
        Ok(Score::from_bits(bits))
    }
}

impl Plain for Line {
    type Data = (Score, Vec<Point>);

    fn to_data(&self) -> Self::Data {
        (self.score, self.moves.clone())
    }

    fn from_data((score, moves): Self::Data) -> Result<Line> {
        Ok(Line { score, moves })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Mark")]
enum MarkName {
    Blunder,
    MissedWin,
}

#[derive(Serialize, Deserialize)]
struct NamedMark(#[serde(with = "MarkName")] Mark);

impl Plain for Judgement {
    type Data = (usize, Color, Move, Score, Option<Line>, Option<NamedMark>);

    fn to_data(&self) -> Self::Data {
        let Judgement { place, color, made, score, alternative, mark } = self.clone();
        (place, color, made, score, alternative, mark.map(NamedMark))
    }

    fn from_data((place, color, made, score, alternative, mark): Self::Data) -> Result<Judgement> {
        Ok(Judgement { place, color, made, score, alternative, mark: mark.map(|NamedMark(mark)| mark) })
    }
}
