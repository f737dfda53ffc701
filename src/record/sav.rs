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
    let (mut lines, mut last_line) = (number_lines(text), 1);
    let mut next_line = |missing| {
        let (number, line) =
            lines.next().ok_or_else(|| RecordError::cut_short(missing).on_line(last_line))?;
        last_line = number;
        Ok::<_, RecordError>((number, line))
    };
    let mut next_number = |what| {
        let (number, line) = next_line(what)?;
        let [value] = numbers(line)
            .ok_or_else(|| RecordError::malformed(format!("this is not {what}")).on_line(number))?;
        Ok::<(usize, usize), RecordError>((number, value))
    };
    let ((_, height), (number, width)) =
        (next_number("the board's height")?, next_number("the board's width")?);
    let size = Size::new(width, height).map_err(|cause| RecordError::malformed(cause).on_line(number))?;
    let mut record = Record { rule: options.rule, size: Some(size), ..Record::default() };
    let (_, count) = next_number("the number of moves")?;
    for move_number in 1..=count {
        let (number, line) =
            next_line("the last of the moves that it counts").map_err(|error| error.at_move(move_number))?;
        let point = numbers(line).and_then(|[row, column]| size.point(column, row));
        let point = point.ok_or_else(|| {
            RecordError::malformed(format!("this is not a row and a column of the {size} board"))
        });
        point
            .and_then(|point| record.push(point.into()))
            .map_err(|error| error.on_line(number).at_move(move_number))?;
    }
    match lines.find(|(_, line)| numbers::<i32, 2>(line).is_some()) {
        Some((number, _)) => {
            Err(RecordError::malformed(format!("it has more moves than the {count} that it counts"))
                .on_line(number))
        }
        None => Ok(record),
    }
}

pub(super) fn write(points: &[Point], size: Size) -> String {
    let head = [size.height(), size.width(), points.len()].map(|number| format!("{number}\r\n"));
    head.into_iter().chain(points.iter().map(|point| format!("{} {}\r\n", point.y(), point.x()))).collect()
}
