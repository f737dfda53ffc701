//! NumPy arrays. They are made by NumPy's own Python functions, so that the wheel depends on no version of its C API.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use sente::{Color, Point, Size};

/// A writable array of the `dtype` whose values these bytes are, in the machine's own byte order.
pub fn array<'py>(
    py: Python<'py>,
    bytes: &[u8],
    dtype: &str,
    shape: &[usize],
) -> PyResult<Bound<'py, PyAny>> {
    let flat = py.import("numpy")?.call_method1("frombuffer", (PyByteArray::new(py, bytes), dtype))?;
    flat.call_method1("reshape", (shape.to_vec(),))
}

pub fn floats<'py>(py: Python<'py>, values: &[f32], shape: &[usize]) -> PyResult<Bound<'py, PyAny>> {
    let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_ne_bytes()).collect();
    array(py, &bytes, "float32", shape)
}

pub fn integers<'py>(py: Python<'py>, values: &[i64]) -> PyResult<Bound<'py, PyAny>> {
    let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_ne_bytes()).collect();
    array(py, &bytes, "int64", &[values.len()])
}

/// Where a point lies in a flattened array of shape (height, width).
pub fn flat_index(size: Size, point: Point) -> usize {
    point.y() * size.width() + point.x()
}

/// Appends two planes of zeros and ones: the stones of the side to move, and the other side's.
pub fn push_planes(
    planes: &mut Vec<u8>,
    size: Size,
    turn: Color,
    stones: impl Iterator<Item = (Point, Color)>,
) {
    let (start, area) = (planes.len(), size.width() * size.height());
    planes.resize(start + 2 * area, 0);
    for (point, color) in stones {
        planes[start + usize::from(color != turn) * area + flat_index(size, point)] = 1;
    }
}
