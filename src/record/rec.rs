//! Gomocup's `.rec` of 2005: two names, then `x,y,time` from 0, and sometimes an error code. All its
//! games are freestyle on 20x20.

use super::error::{RecordDoubt, RecordError, Result};
use super::options::ReadOptions;
use super::psq::{looks_like_move, push_move};
use super::record::Record;
use super::text::{is_date, numbered_lines, numbers};
use crate::game::{Color, Rule, Size};

fn is_move(line: &str) -> bool {
    line.contains(',') && numbers::<i32, 3>(line).is_some()
}

fn is_above_moves(line: &str) -> bool {
    let has_three_fields = line.split(',').count() == 3 && line.split(',').all(|field| field.len() <= 6);
    let is_mistyped = has_three_fields && line.contains(|c: char| c.is_ascii_digit());
    !looks_like_move(line) && !is_mistyped || is_date(line)
}

/// Two lines or a few more, in case of a title, and then a move with a time. The protocol's `BOARD` has
/// lines of three numbers too.
pub(super) fn is_rec(text: &str, ending: &str) -> bool {
    let lines: Vec<&str> = numbered_lines(text).take(8).map(|(_, line)| line).collect();
    let Some(first_move) = lines.iter().position(|line| !is_above_moves(line)) else { return false };
    let has_names =
        first_move >= 2 && !["board", "yxboard"].contains(&lines[first_move - 1].to_lowercase().as_str());
    is_move(lines[first_move]) && (has_names || ending == "rec")
}

pub(super) fn game(text: &str, options: &ReadOptions) -> Result<Record> {
    let (rule, size) = (options.rule.or(Some(Rule::Freestyle)), options.size.or(Size::new(20, 20).ok()));
    let mut record = Record { rule, size, ..Record::default() };
    let mut lines = numbered_lines(text).peekable();
    while let Some((_, name)) = lines.next_if(|(_, line)| is_above_moves(line)) {
        record.names.swap(0, 1);
        record.names[1] = name.to_owned();
    }
    while let Some((number, line)) = lines.next() {
        let move_number = record.next_number();
        let added = match lines.peek() {
            None if !line.contains(',') => {
                record.remark = format!("The referee's last line: {line}");
                Ok(())
            }
            _ if !is_move(line) => Err(RecordError::malformed("this is not a move x,y,time")),
            _ => push_move(&mut record, line, 0),
        };
        added.map_err(|error| error.on_line(number).at_move(move_number))?;
    }
    // The archive has the names in the order of the pairing.
    match options.first_named {
        Some(Color::Black) => {}
        Some(Color::White) => record.names.reverse(),
        None => record.doubts.push(RecordDoubt::Players),
    }
    Ok(record)
}
