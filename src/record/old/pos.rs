//! Pos strings, one game to a line.

use anyhow::{Context, Result};

use super::{Record, numbered_lines};
use crate::game::{Point, format_points, parse_points};

/// The lines that hold moves. `#` starts a comment, lines of prose at the top are a title, and a line of
/// separators alone is a spreadsheet's empty row.
pub fn move_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let content = move |line| str::split(line, '#').next().unwrap_or_default().trim_matches(is_separator);
    let lines = numbered_lines(text).map(move |(number, line)| (number, content(line)));
    lines.filter(|(_, line)| !line.is_empty()).skip_while(|(_, line)| is_title(line))
}

/// No list of moves has two letters in a row, and every one has a digit. But a line that starts like one, or
/// has several moves in it, is taken for one, so that a slip of the pen is reported rather than skipped.
fn is_title(line: &str) -> bool {
    let chars: Vec<char> = line.chars().take(200).collect();
    let pairs = |is_wanted: fn(char, char) -> bool| {
        chars.windows(2).filter(|pair| is_wanted(pair[0], pair[1])).count()
    };
    let starts_like_moves =
        matches!(chars[..], [first, second, ..] if first.is_ascii_alphabetic() && second.is_ascii_digit());
    let moves =
        pairs(|a, b| (a.is_ascii_alphabetic() || a == ',') && (b.is_ascii_digit() || a == ',' && b == '-'));
    let has_word = pairs(|a, b| a.is_alphabetic() && b.is_alphabetic()) > 0;
    !starts_like_moves && moves < 2 && (has_word || !chars.iter().any(char::is_ascii_digit))
}

pub fn parse(text: &str) -> Result<Vec<Record>> {
    let games =
        move_lines(text).map(|(number, line)| parse_points(line).with_context(|| format!("line {number}")));
    let mut games: Vec<Vec<Point>> = games.collect::<Result<_>>()?;
    if games.len() > 1 && games.iter().all(|game| game.len() == 1) {
        games = vec![games.concat()];
    }
    Ok(games
        .into_iter()
        .map(|points| Record { moves: points.into_iter().map(Into::into).collect(), ..Record::default() })
        .collect())
}

pub fn write(record: &Record) -> String {
    format_points(&record.points(), "") + "\n"
}
