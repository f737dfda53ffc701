//! Piskvork's `.psq` files.

use anyhow::{Context, Result, bail, ensure};

use super::{Move, Record, numbered_lines, printable};
use crate::game::Size;

const HEADER: &str = "Piskvorky";

pub fn is_header(line: &str) -> bool {
    let after_word =
        line.split_at_checked(HEADER.len()).filter(|(word, _)| word.eq_ignore_ascii_case(HEADER));
    after_word.is_some_and(|(_, rest)| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

pub fn parse(text: &str) -> Result<Vec<Record>> {
    let mut lines = numbered_lines(text).skip_while(|(_, line)| !is_header(line)).peekable();
    let mut records = Vec::new();
    while let Some((number, header)) = lines.next() {
        let fields: Vec<&str> = header[HEADER.len()..].split(',').map(str::trim).collect();
        let mut record = Record {
            size: Some(fields[0].parse().with_context(|| format!("line {number}"))?),
            ..Record::default()
        };
        // After the moves come the names, and then status lines that differ from writer to writer.
        let mut trailer: Vec<(usize, &str)> = Vec::new();
        while let Some((number, line)) = lines.next_if(|(_, line)| !is_header(line)) {
            let place = format!("move {}", record.moves.len() + 1);
            match (looks_like_move(line), trailer.first()) {
                (true, None) => {
                    record.moves.push(parse_move(line).with_context(|| format!("line {number}, {place}"))?)
                }
                (true, Some((gap, _))) if line.split(',').count() == 3 && parse_move(line).is_ok() => {
                    bail!("line {gap}, {place}: this is not a move x,y,time, yet more moves follow")
                }
                _ if trailer.len() < 2 => trailer.push((number, line)),
                _ => {}
            }
            ensure!(
                record.moves.len() <= Size::LARGEST.area(),
                "line {number}: there are more moves than any board has points"
            );
        }
        let names = trailer.iter().map(|(_, name)| *name).take_while(|name| name.parse::<i64>().is_err());
        record
            .names
            .iter_mut()
            .zip(names)
            .filter(|(_, name)| *name != "?")
            .for_each(|(slot, name)| *slot = name.to_owned());
        if fields.get(2) == Some(&"1") {
            record.names.reverse();
        }
        records.push(record);
    }
    Ok(records)
}

/// A number and a comma, or several numbers with no letter between: a move, though perhaps a damaged one.
fn looks_like_move(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    let is_bare = !line.contains(|c: char| c.is_alphabetic() || c == '"');
    is_bare && numbers > 1
        || line.split_once(',').is_some_and(|(first, _)| first.trim().parse::<i64>().is_ok())
}

fn parse_move(line: &str) -> Result<Move> {
    let numbers: Option<Vec<i32>> =
        line.trim_end_matches(',').split(',').take(4).map(|field| field.trim().parse().ok()).collect();
    let Some([x, y, time @ ..]) = numbers.as_deref() else { bail!("this is not a move x,y,time") };
    let point = Size::LARGEST
        .point(x.saturating_sub(1), y.saturating_sub(1))
        .with_context(|| format!("{x},{y} is off the board"))?;
    // Zero is what is written where no time is known.
    let milliseconds = time.first().and_then(|&time| u64::try_from(time).ok()).filter(|&time| time > 0);
    Ok(Move { milliseconds, ..point.into() })
}

pub fn write(record: &Record) -> String {
    let mut lines = vec![format!("{HEADER} {}, 11:11, 0", record.size.unwrap_or(Size::STANDARD))];
    let line = |entry: &Move| {
        format!(
            "{},{},{}",
            entry.point.x() + 1,
            entry.point.y() + 1,
            entry.milliseconds.unwrap_or(0).min(i32::MAX as u64)
        )
    };
    lines.extend(record.moves.iter().map(line));
    lines.extend(record.names.iter().map(|name| match printable(name) {
        name if name.is_empty() => "?".to_owned(),
        // Bare, it would be read as something other than a name.
        name if looks_like_move(&name) || name.parse::<i64>().is_ok() || is_header(&name) => {
            format!("\"{name}\"")
        }
        name => name,
    }));
    lines.join("\r\n") + "\r\n0\r\n"
}
