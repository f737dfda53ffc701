//! The positions of self-play shards, for `training.py`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use sente::shard::{self, Label, PlayedGame, RankedGame};
use sente::{Color, Rule, Size};

use crate::arguments::{BoardSize, named};
use crate::arrays::{array, flat_index, floats, integers, push_planes};
use crate::errors::value_error;
use crate::results;
use crate::watch::Watch;

/// The self-play positions of one rule and size that were searched, in the order of their files and games.
#[pyclass(module = "sente_gomoku", frozen)]
pub struct League {
    rule: Rule,
    size: Size,
    games: Vec<PlayedGame>,
    /// For each game, how many positions it and those before it have.
    ends: Vec<usize>,
}

/// A League for each rule and size in these shards, each of which is a name and a content.
#[pyfunction]
pub fn read_shards(
    shards: &Bound<PyAny>,
    rule: Option<&str>,
    size: Option<BoardSize>,
) -> PyResult<Vec<League>> {
    let rule: Option<Rule> = rule.map(named).transpose()?;
    let is_wanted = |game: &RankedGame| {
        rule.is_none_or(|rule| rule == game.rule) && size.as_ref().is_none_or(|size| size.0 == game.size)
    };
    let mut leagues = Vec::new();
    for shard in shards.try_iter()? {
        let (name, content): (String, PyBackedBytes) = shard?.extract()?;
        let refusal = |cause| value_error(format!("{name}: {cause:#}"));
        Watch::new(None, None).run(shards.py(), |watch| {
            for game in
                shard::open(&content, is_wanted).map_err(refusal)?.1.take_while(|_| !watch.should_stop())
            {
                add(&mut leagues, game.map_err(refusal)?);
            }
            PyResult::Ok(())
        })??;
    }
    Ok(leagues)
}

fn add(leagues: &mut Vec<League>, game: PlayedGame) {
    let (rule, size) = (game.rule, game.size);
    let place =
        leagues.iter().position(|league| (league.rule, league.size) == (rule, size)).unwrap_or_else(|| {
            leagues.push(League { rule, size, games: Vec::new(), ends: Vec::new() });
            leagues.len() - 1
        });
    let league = &mut leagues[place];
    league.ends.push(league.__len__() + game.positions());
    league.games.push(game);
}

#[pymethods]
impl League {
    /// The name of the rule.
    #[getter]
    fn rule(&self) -> String {
        self.rule.to_string()
    }

    /// The board's width and height.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.size.width(), self.size.height())
    }

    /// The Batch of the positions with these indices, each from 0 to below len(self).
    #[pyo3(signature = (indices, /))]
    fn take(&self, py: Python, indices: Vec<i64>) -> PyResult<Py<PyAny>> {
        let mut columns = Columns::default();
        py.detach(|| {
            for &index in &indices {
                let missing = || {
                    PyIndexError::new_err(format!("there is no position {index} among {}", self.__len__()))
                };
                let (game, turn, label) = self.position(index).ok_or_else(missing)?;
                columns.push(game, turn, label);
            }
            PyResult::Ok(())
        })?;
        let count = [indices.len()];
        let fields = (
            self.rule(),
            array(py, &columns.planes, "uint8", &[indices.len(), 2, self.size.height(), self.size.width()])?,
            array(py, &columns.black_to_move, "bool", &count)?,
            integers(py, &columns.best_move)?,
            floats(py, &columns.value, &count)?,
            floats(py, &columns.result, &count)?,
            array(py, &columns.best_play_follows, "bool", &count)?,
            integers(py, &columns.game)?,
        );
        results::make(py, "Batch", fields)
    }

    fn __len__(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    fn __repr__(&self) -> String {
        format!("<League {} {}, {} positions>", self.rule, self.size, self.__len__())
    }
}

impl League {
    /// A position's game, its place among that game's turns, and what the search made of it.
    fn position(&self, index: i64) -> Option<(&PlayedGame, usize, Label)> {
        let index = usize::try_from(index).ok()?;
        let place = self.ends.partition_point(|&end| end <= index);
        let game = self.games.get(place)?;
        let mut searched =
            game.turns.iter().enumerate().filter_map(|(turn, made)| Some((game, turn, made.label?)));
        searched.nth_back(self.ends[place] - 1 - index)
    }
}

/// The arrays of a Batch, which `results.py` describes.
#[derive(Default)]
struct Columns {
    planes: Vec<u8>,
    black_to_move: Vec<u8>,
    best_move: Vec<i64>,
    value: Vec<f32>,
    result: Vec<f32>,
    best_play_follows: Vec<u8>,
    game: Vec<i64>,
}

impl Columns {
    fn push(&mut self, game: &PlayedGame, turn: usize, label: Label) {
        let colors = [Color::Black, Color::White];
        let mover = colors[(game.opening.len() + turn) % 2];
        let stones = game.opening.iter().copied().chain(game.turns[..turn].iter().map(|turn| turn.played));
        push_planes(&mut self.planes, game.size, mover, stones.zip(colors.into_iter().cycle()));
        self.black_to_move.push((mover == Color::Black).into());
        self.best_move.push(flat_index(game.size, label.best) as i64);
        self.value.push(label.score.winning_chance());
        self.result.push(game.result(turn));
        self.best_play_follows.push((turn >= game.earnest_from()).into());
        self.game.push(game.number.into());
    }
}
