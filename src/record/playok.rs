//! The games of playok, in a form like chess's PGN: tags, then numbered turns with rows from the bottom.
//!
//! Two seats take turns, and a turn need not lay a stone: under swap2 it may choose a colour or do
//! nothing. The tags `Black` and `White` and the result name the seats, not the colours.

use super::error::{RecordError, Result};
use super::options::ReadOptions;
use super::record::Record;
use super::text::{excerpt, numbered_lines};
use crate::game::{Color, Outcome, Rows};

pub(super) fn is_playok(text: &str) -> bool {
    let is_known = |(name, _)| {
        ["Black", "White", "GameType", "Event"].iter().any(|known| known.eq_ignore_ascii_case(name))
    };
    let lines = || numbered_lines(text).take(16).map(|(_, line)| line);
    // Copied without its tags, a game still shows by its empty turn.
    let has_word = |wanted| lines().flat_map(str::split_whitespace).any(|word| word == wanted);
    let is_untagged =
        || lines().next().is_some_and(|line| line.starts_with("1.")) && has_word("--") && has_word("white");
    lines().flat_map(tag).any(|(tag, _)| is_known(tag)) || is_untagged()
}

/// The name and the value of the `[Name "value"]` that a line starts with, and the rest of the line.
fn tag(line: &str) -> Option<((&str, &str), &str)> {
    let (name, rest) = line.strip_prefix('[')?.split_once('"')?;
    let (value, rest) = rest.split_once("\"]")?;
    Some(((name.trim(), value), rest.trim_start()))
}

pub(super) fn games(text: &str, options: &ReadOptions) -> impl Iterator<Item = Result<Record>> {
    let mut lines = numbered_lines(text)
        .skip_while(|(_, line)| tag(line).is_none() && !line.starts_with("1."))
        .peekable();
    std::iter::from_fn(move || {
        let record = Record { rule: options.rule, size: options.size, ..Record::default() };
        let mut game = SeatedGame { record, turns: 0, is_swapped: false, is_closed: false };
        let (mut last_line, mut read) = (lines.peek()?.0, Ok(()));
        while let Some((number, line)) =
            lines.next_if(|(_, line)| !(game.has_begun() && line.starts_with('[')))
        {
            last_line = number;
            read = read.and_then(|()| game.read_line(line).map_err(|error| error.on_line(number)));
            // The moves of a bad game are passed over, up to the next game's tags.
            game.is_closed |= read.is_err() && !line.starts_with('[');
        }
        Some(
            read.and_then(|()| game.finish(lines.peek().is_some()).map_err(|error| error.on_line(last_line))),
        )
    })
}

/// Until [`finish`](SeatedGame::finish), the record's names and result go by seat, with the first seat as black.
struct SeatedGame {
    record: Record,
    turns: usize,
    is_swapped: bool,
    is_closed: bool,
}

impl SeatedGame {
    fn has_begun(&self) -> bool {
        self.turns > 0 || self.is_closed
    }

    fn read_line(&mut self, mut line: &str) -> Result<()> {
        while let Some(((name, value), rest)) = tag(line) {
            self.read_tag(name, value)?;
            line = rest;
        }
        for word in line.split_whitespace() {
            let number = self.record.next_number();
            self.read_word(word).map_err(|error| error.at_move(number))?;
        }
        Ok(())
    }

    fn read_tag(&mut self, name: &str, value: &str) -> Result<()> {
        let value = if ["?", "-"].contains(&value) { "" } else { value.trim() };
        match name.to_ascii_lowercase().as_str() {
            "black" => self.record.names[0] = value.to_owned(),
            "white" => self.record.names[1] = value.to_owned(),
            "result" => self.record.result = result(value).flatten(),
            "gametype" => {
                let size = value.split(',').nth(1).map(str::parse).transpose();
                let size = size.map_err(|cause| RecordError::bad_value(format!("GameType: {cause}")))?;
                self.record.size = size.or(self.record.size);
            }
            "event" => self.record.add_property("EV", value),
            "site" => self.record.add_property("PC", value),
            "round" => self.record.add_property("RO", value),
            "date" => self.record.add_property("DT", &value.replace('.', "-")),
            _ => self.record.leave_out("playok's other tags"),
        }
        Ok(())
    }

    fn read_word(&mut self, word: &str) -> Result<()> {
        if let Some(result) = result(word) {
            (self.record.result, self.is_closed) = (result.or(self.record.result), true);
            return Ok(());
        }
        let turn = word
            .split_once('.')
            .filter(|(number, _)| number.parse::<usize>().is_ok())
            .map_or(word, |(_, turn)| turn);
        if turn.is_empty() {
            return Ok(());
        }
        if let Some(color) = ["black", "white"].iter().position(|choice| choice.eq_ignore_ascii_case(turn)) {
            self.is_swapped = color != self.turns % 2;
        } else if turn != "--" {
            let point = Rows::Bottom.parse(self.record.board_size(), turn);
            match (point, self.is_closed) {
                (Ok(point), false) => self.record.push(point.into())?,
                (Ok(_), true) => {
                    return Err(RecordError::bad_value(format!("{} follows the result", excerpt(turn))));
                }
                (Err(_), true) => return Ok(()),
                (Err(cause), false) => return Err(RecordError::bad_value(cause)),
            };
            let stones_before = self.record.next_number() - 2;
            self.is_swapped = stones_before % 2 != self.turns % 2;
        }
        self.turns += 1;
        Ok(())
    }

    fn finish(self, more_follow: bool) -> Result<Record> {
        if !self.is_closed && !more_follow {
            return Err(RecordError::cut_short("the game's result, which is 1-0, 0-1, 1/2-1/2 or *"));
        }
        let mut record = self.record;
        if self.is_swapped {
            record.names.reverse();
            if let Some(Outcome::Win(seat)) = record.result {
                record.result = Some(Outcome::Win(!seat));
            }
        }
        Ok(record)
    }
}

fn result(word: &str) -> Option<Option<Outcome>> {
    match word {
        "1-0" => Some(Some(Outcome::Win(Color::Black))),
        "0-1" => Some(Some(Outcome::Win(Color::White))),
        "1/2-1/2" | "½-½" => Some(Some(Outcome::Draw)),
        "*" => Some(None),
        _ => None,
    }
}
