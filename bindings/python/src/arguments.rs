//! Checks of Python's arguments, with messages that name them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use sente::{Limits, Size};

use crate::errors::value_error;

/// A rule, a colour or the like, by its name.
pub fn named<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(|error| value_error(format!("{error}, not {name:?}")))
}

pub fn within<T: TryFrom<i64>>(name: &str, number: i64, range: RangeInclusive<i64>) -> PyResult<T> {
    T::try_from(number).ok().filter(|_| range.contains(&number)).ok_or_else(|| {
        value_error(format!("{name} must be from {} to {}, not {number}", range.start(), range.end()))
    })
}

pub fn memory_bytes(memory_mb: i64) -> PyResult<usize> {
    Ok(within::<usize>("memory_mb", memory_mb, 1..=u16::MAX.into())?.saturating_mul(1 << 20))
}

/// Without any limit, the work gets `usual_seconds`.
pub fn limits(
    time: Option<f64>,
    nodes: Option<i64>,
    depth: Option<i64>,
    usual_seconds: f64,
) -> PyResult<Limits> {
    let mut limits = Limits::new();
    if let Some(seconds) = time.or((nodes.is_none() && depth.is_none()).then_some(usual_seconds)) {
        if seconds.is_nan() || seconds < 0.0 {
            return Err(value_error(format!("time must be 0 or more seconds, not {seconds}")));
        }
        limits = limits.time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    }
    if let Some(nodes) = nodes {
        limits = limits.nodes(within("nodes", nodes, 1..=i64::MAX)?);
    }
    if let Some(depth) = depth {
        limits = limits.depth(within("depth", depth, 1..=u32::MAX.into())?);
    }
    Ok(limits)
}

/// One side of a square board, or a width and a height.
pub struct BoardSize(pub Size);

impl FromPyObject<'_, '_> for BoardSize {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<BoardSize> {
        let sides = value.extract().map(|side: i64| [side; 2]).or_else(|_| value.extract::<[i64; 2]>());
        let sides =
            sides.map_err(|_| PyTypeError::new_err("a size is a number or a pair (width, height)"))?;
        let [width, height] = sides.map(|side| side.try_into().unwrap_or(0));
        Size::new(width, height).map(BoardSize).map_err(value_error)
    }
}

/// Checked before the work starts, rather than at its first call.
pub struct Callback(pub Py<PyAny>);

impl FromPyObject<'_, '_> for Callback {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Callback> {
        if !value.is_callable() {
            return Err(PyTypeError::new_err(format!("{} is not callable", value.repr()?)));
        }
        Ok(Callback(value.to_owned().unbind()))
    }
}
