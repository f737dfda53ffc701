//! Records from and to the bytes of a file.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use sente::{Format, ReadOptions, RecordErrorKind, RecordFile, Rows, WriteOptions};

use crate::arguments::{BoardSize, named};
use crate::errors::{RecordError, record_error, value_error, warn};
use crate::game::Game;
use crate::names::ROWS;
use crate::record::Record;

/// The games of a file's content, in any format that Sente reads, gzipped or not.
///
/// The options supply what the file leaves open, and a RecordWarning tells of what they do not settle:
///   rule, size        where the file states none
///   rows              "top" or "bottom": where row 1 lies in a list of moves. Otherwise it is the bottom,
///                     but the top where moves run together, as programs write them
///   encoding          of bytes, such as "gbk". Without it, text that does not decode raises RecordError
///   first             who makes the first move of a list
///   one_game          whether the lines of a list are one game, or a game each
///   first_named       the colour of the player whom a .rec names first
///   along_rows        whether a binary .pos is RenLib's rather than Yixin-Board's
///   file_name         whose ending tells formats apart that look alike
/// A damaged game raises RecordError, or with `skip_bad` is left out with a warning.
#[pyfunction]
#[pyo3(signature = (
    content, /, *, rule=None, size=None, rows=None, encoding=None, first=None, one_game=None, first_named=None,
    along_rows=None, skip_bad=false, file_name=""
))]
pub fn parse_records(
    content: &Bound<PyAny>,
    rule: Option<&str>,
    size: Option<BoardSize>,
    rows: Option<&str>,
    encoding: Option<&str>,
    first: Option<&str>,
    one_game: Option<bool>,
    first_named: Option<&str>,
    along_rows: Option<bool>,
    skip_bad: bool,
    file_name: &str,
) -> PyResult<Vec<Record>> {
    let (bytes, encoding) = if let Ok(text) = content.cast::<PyString>() {
        (text.to_str()?.as_bytes(), Some("utf-8"))
    } else {
        (content.extract().map_err(|_| PyTypeError::new_err("the content must be str or bytes"))?, encoding)
    };
    let rows = rows.map(named).transpose()?;
    let mut options = ReadOptions::default();
    options.rule = rule.map(named).transpose()?;
    options.size = size.map(|size| size.0);
    options.rows = rows.unwrap_or(ROWS);
    options.run_together_rows = rows.is_none().then_some(Rows::Top);
    options.encoding = encoding.map(str::to_owned);
    options.first = first.map(named).transpose()?;
    options.joins_lines = one_game;
    options.first_named = first_named.map(named).transpose()?;
    options.counts_along_rows = along_rows;
    options.file_name = file_name.to_owned();
    read(content.py(), bytes, &options, skip_bad)
}

fn read(py: Python, bytes: &[u8], options: &ReadOptions, skip_bad: bool) -> PyResult<Vec<Record>> {
    let in_file = |message: String| match &*options.file_name {
        "" => message,
        name => format!("{name}: {message}"),
    };
    let file =
        RecordFile::new(bytes, options).map_err(|error| RecordError::new_err(in_file(error.to_string())))?;
    let (mut records, mut told) = (Vec::new(), HashSet::new());
    for (number, record) in (1..).zip(file.records()) {
        py.check_signals()?;
        let record = match record {
            Err(error) if *error.kind() == RecordErrorKind::NoGame => {
                return Err(RecordError::new_err(in_file(error.to_string())));
            }
            Err(error) => Err(error.to_string()),
            // Written back, such a record would replace the text that the file meant.
            Ok(record) => match record.garbling().filter(|_| options.encoding.is_none()) {
                Some(doubt) => Err(format!("game {number}: {doubt}; name its encoding")),
                None => Ok(record),
            },
        };
        match record {
            Ok(record) => {
                for doubt in record.doubts().iter().copied().chain(record.doubt_about_rule()) {
                    if told.insert(doubt) {
                        warn(py, in_file(format!("game {number}: {doubt}")))?;
                    }
                }
                records.push(Record(record));
            }
            Err(cause) if skip_bad => warn(py, in_file(format!("left out: {cause}")))?,
            Err(cause) => return Err(RecordError::new_err(in_file(cause))),
        }
    }
    Ok(records)
}

/// The content of a file that holds a Game or a Record, or several.
///
/// `format` is the file's ending: "sgf", "psq", "lib", "sav", or "txt" or "pos" for a list of moves. Only SGF and
/// lists hold several games, and only SGF all of a record; a RecordWarning names what is left out. `rows` is for
/// a list, and `encoding`, which is otherwise UTF-8, for "psq" and "lib".
#[pyfunction]
#[pyo3(signature = (records, /, format="sgf", *, rows="top", encoding=None))]
pub fn dump_records(
    records: &Bound<PyAny>,
    format: &str,
    rows: &str,
    encoding: Option<String>,
) -> PyResult<Vec<u8>> {
    let (py, format) = (records.py(), format_of_ending(format)?);
    if encoding.is_some() && !matches!(format, Format::Psq | Format::RenLib) {
        return Err(value_error("an encoding is only for psq and lib"));
    }
    let mut options = WriteOptions::default();
    (options.rows, options.encoding) = (named(rows)?, encoding);
    let is_one = records.is_instance_of::<Record>() || records.is_instance_of::<Game>();
    let each = if is_one { (records,).into_pyobject(py)?.try_iter()? } else { records.try_iter()? };

    let (mut bytes, mut losses) = (Vec::new(), BTreeSet::new());
    for (place, record) in each.enumerate() {
        py.check_signals()?;
        if place > 0 && !format.holds_many() {
            return Err(RecordError::new_err(format!("{format} holds only one game")));
        }
        let record = Record::of(&record?)?.0;
        bytes.extend(record.write(format, &options).map_err(record_error)?);
        losses.extend(record.losses(format));
    }
    if bytes.is_empty() {
        return Err(RecordError::new_err("there is no game to write"));
    }
    if !losses.is_empty() {
        warn(py, format!("left out, as {format} cannot hold them: {}", Vec::from_iter(losses).join(", ")))?;
    }
    Ok(bytes)
}

fn format_of_ending(ending: &str) -> PyResult<Format> {
    match Format::of_path(Path::new(&format!("game.{ending}"))) {
        Format::Sgf if !ending.eq_ignore_ascii_case("sgf") => {
            Err(value_error(format!("records are written as sgf, psq, lib, sav, txt or pos, not {ending:?}")))
        }
        format => Ok(format),
    }
}
