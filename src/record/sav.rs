//! Yixin-Board's `.sav`: the height, the width, the number of moves, then `row column` from 0 at the top left.

use super::error::{RecordError, Result};
use super::options::ReadOptions;
use super::record::Record;
use super::text::{is_date, numbered_lines, numbers};
use crate::game::{Point, Size};

/// The lines after any title.
fn number_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).skip_while(|(_, line)| numbers::<usize, 1>(line).is_none() || is_date(line))
}

pub(super) fn is_sav(text: &str, ending: &str) -> bool {
    let starts_soon = numbered_lines(text).take(8).any(|(_, line)| numbers::<usize, 1>(line).is_some());
    let is_side = |line| numbers(line).is_some_and(|[side]| (Size::MIN..=Size::MAX).contains(&side));
    starts_soon
        && (ending == "sav" || number_lines(text).take(2).filter(|&(_, line)| is_side(line)).count() == 2)
}

pub(super) fn game(text: &str, options: &ReadOptions) -> Result<Record> {
    // Any fault lies in the line that was read last.
    let mut last_line = 1;
    let lines = number_lines(text).inspect(|&(number, _)| last_line = number).map(|(_, line)| line);
    read(lines, options).map_err(|error| error.on_line(last_line))
}

fn read<'a>(mut lines: impl Iterator<Item = &'a str>, options: &ReadOptions) -> Result<Record> {
    let mut next_number = |what| {
        let line = lines.next().ok_or_else(|| RecordError::cut_short(what))?;
        numbers(line).ok_or_else(|| RecordError::malformed(format!("this is not {what}")))
    };
    let ([height], [width]) = (next_number("the board's height")?, next_number("the board's width")?);
    let size = Size::new(width, height).map_err(RecordError::malformed)?;
    let mut record = Record { rule: options.rule, size: Some(size), ..Record::default() };
    let [count] = next_number("the number of moves")?;
    for number in 1..=count {
        let pushed = read_move(lines.next(), size).and_then(|point| record.push(point.into()));
        pushed.map_err(|error| error.at_move(number))?;
    }
    if lines.any(|line| numbers::<i32, 2>(line).is_some()) {
        return Err(RecordError::malformed(format!("it has more moves than the {count} that it counts")));
    }
    Ok(record)
}

fn read_move(line: Option<&str>, size: Size) -> Result<Point> {
    let line = line.ok_or_else(|| RecordError::cut_short("the last of the moves that it counts"))?;
    let point = numbers(line).and_then(|[row, column]| size.point(column, row));
    point.ok_or_else(|| RecordError::malformed(format!("this is not a row and a column of the {size} board")))
}

pub(super) fn write(points: &[Point], size: Size) -> String {
    let head = [size.height(), size.width(), points.len()].map(|number| format!("{number}\r\n"));
    head.into_iter().chain(points.iter().map(|point| format!("{} {}\r\n", point.y(), point.x()))).collect()
}
