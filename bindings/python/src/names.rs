//! Points and moves as Python has them: names such as `h8`, with row 1 at the bottom.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use sente::{Color, Format, Move, Outcome, Point, ReadOptions, RecordFile, Rows, Size};

use crate::errors::{IllegalMoveError, value_error};

pub const ROWS: Rows = Rows::Bottom;
const PASS: &str = "pass";

pub fn point_name(size: Size, point: Point) -> String {
    ROWS.name(size, point)
}

pub fn point_names(size: Size, points: &[Point]) -> Vec<String> {
    points.iter().map(|&point| point_name(size, point)).collect()
}

pub fn move_name(size: Size, made: Move) -> String {
    made.point().map_or(PASS.to_owned(), |point| point_name(size, point))
}

pub fn move_names(size: Size, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&made| move_name(size, made)).collect()
}

pub fn outcome_name(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner) => winner.to_string(),
        Outcome::Draw => outcome.to_string(),
    }
}

/// A name, or a column and a row from 0 at the top left.
pub fn read_point(size: Size, value: &Bound<PyAny>) -> PyResult<Point> {
    if let Ok(name) = value.cast::<PyString>() {
        return ROWS
            .parse(size, name.to_str()?)
            .map_err(|error| IllegalMoveError::new_err(error.to_string()));
    }
    let Ok([x, y]) = value.extract::<[i64; 2]>() else {
        let message = format!("a point is a name such as 'h8' or a pair (x, y), not {}", value.repr()?);
        return Err(PyTypeError::new_err(message));
    };
    let point = x.try_into().ok().zip(y.try_into().ok()).and_then(|(x, y)| size.point_at(x, y));
    point.ok_or_else(|| IllegalMoveError::new_err(format!("({x}, {y}) is off the {size} board")))
}

pub fn read_move(size: Size, value: &Bound<PyAny>) -> PyResult<Move> {
    match value.extract::<&str>() {
        Ok(name) if name.trim().eq_ignore_ascii_case(PASS) => Ok(Move::Pass),
        _ => read_point(size, value).map(Move::Stone),
    }
}

/// An iterable of moves, or one text that lists them.
pub fn read_moves(size: Size, value: Option<&Bound<PyAny>>) -> PyResult<Vec<Move>> {
    let Some(value) = value else { return Ok(Vec::new()) };
    match value.cast::<PyString>() {
        Ok(text) => read_list(size, text.to_str()?),
        Err(_) => value.try_iter()?.map(|item| read_move(size, &item?)).collect(),
    }
}

pub fn read_points(size: Size, value: Option<&Bound<PyAny>>) -> PyResult<Vec<Point>> {
    let point = |made: Move| made.point().ok_or_else(|| value_error("a pass is no point"));
    read_moves(size, value)?.into_iter().map(point).collect()
}

fn read_list(size: Size, text: &str) -> PyResult<Vec<Move>> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let mut options = ReadOptions::default();
    (options.size, options.rows, options.joins_lines) = (Some(size), ROWS, Some(true));
    let refusal = |cause: String| IllegalMoveError::new_err(format!("the text is no list of moves: {cause}"));
    let file = RecordFile::new(text, &options).map_err(|error| refusal(error.to_string()))?;
    let records: Result<Vec<_>, _> = file.records().take(2).collect();
    match &records.map_err(|error| refusal(error.to_string()))?[..] {
        [list] if file.format() == Format::List && list.stones.is_empty() && list.first == Color::Black => {
            Ok(list.moves())
        }
        _ => Err(refusal("it holds more than that, and parse_records reads it".to_owned())),
    }
}
