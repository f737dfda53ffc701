//! The library's errors as the exceptions of `errors.py`.

use std::ffi::CString;
use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::import_exception;
use pyo3::prelude::*;
use sente::{IllegalMove, Move, RecordErrorKind, SearchError, Size};

use crate::names::move_name;

import_exception!(sente_gomoku.errors, GameOverError);
import_exception!(sente_gomoku.errors, IllegalMoveError);
import_exception!(sente_gomoku.errors, ProofError);
import_exception!(sente_gomoku.errors, RecordError);
import_exception!(sente_gomoku.errors, RecordWarning);

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{cause:#}"))
}

pub fn illegal_move(size: Size, made: Move, cause: IllegalMove) -> PyErr {
    IllegalMoveError::new_err(format!("{} is {cause}", move_name(size, made)))
}

pub fn game_over() -> PyErr {
    GameOverError::new_err(SearchError::GameOver.to_string())
}

pub fn search_error(error: SearchError) -> PyErr {
    if error == SearchError::GameOver { game_over() } else { value_error(error) }
}

pub fn record_error(error: sente::RecordError) -> PyErr {
    RecordError::new_err(error.to_string())
}

/// For a line that was played through. The library's own message would count the move's row from the top.
pub fn replay_error(size: Size, error: sente::RecordError) -> PyErr {
    let &RecordErrorKind::Illegal(made, cause) = error.kind() else { return record_error(error) };
    let place =
        error.place().move_number.map_or("a set-up stone".to_owned(), |number| format!("move {number}"));
    RecordError::new_err(format!("{place} ({}) is {cause}", move_name(size, made)))
}

pub fn warn(py: Python, message: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<RecordWarning>(), &CString::new(message.replace('\0', ""))?, 1)
}
