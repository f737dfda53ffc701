//! Pos strings, one game to a line.

use anyhow::{Context, Result};

use super::{Record, numbered_lines};
use crate::game::{Point, format_points, parse_points};

/// The lines that hold moves. `#` starts a comment, and lines of prose at the top are a title.
pub fn move_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let uncommented = numbered_lines(text)
        .map(|(number, line)| (number, line.split('#').next().unwrap_or_default().trim()));
    uncommented.filter(|(_, line)| !line.is_empty()).skip_while(|(_, line)| is_title(line))
}

/// No list of moves has two letters in a row, and every one has a digit. A line that starts like one is taken
/// for one, so that a slip of the pen is reported rather than skipped.
fn is_title(line: &str) -> bool {
    let chars: Vec<char> = line.chars().take(200).collect();
    let starts_like_moves = matches!(chars[..], [first, second, ..] if first.is_ascii() && (second.is_ascii_digit() || second == ','));
    let has_word = chars.windows(2).any(|pair| pair.iter().all(|c| c.is_alphabetic()));
    !starts_like_moves && (has_word || !chars.iter().any(char::is_ascii_digit))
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
