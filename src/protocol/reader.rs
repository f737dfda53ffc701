//! From lines to commands, with the blocks that run to `DONE`.

use std::io::BufRead;

use anyhow::{Context, Result, anyhow};

use super::command::{Command, YixinCommand, parse_stone};
use super::database::{DatabaseCommand, parse_move};
use super::lines::{InputLine, LineEnd, LineReader};
use super::notation::{opening_command, parse_act, parse_point};
use crate::game::{OpeningRule, Size};

const MAX_LINE_BYTES: usize = 64 * 1024;
const MAX_BLOCK_ROWS: usize = 4096;

fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

/// The commands of an input, up to and including `END`.
pub struct Commands<R> {
    lines: LineReader<R>,
    /// What was left of a line after a comment, to be read next.
    rest_of_line: Option<InputLine>,
    ended: bool,
    /// Without one, the commands for a database are read and dropped.
    pub has_database: bool,
}

impl<R: BufRead> Commands<R> {
    pub fn new(input: R) -> Commands<R> {
        Commands {
            lines: LineReader::new(input, MAX_LINE_BYTES),
            rest_of_line: None,
            ended: false,
            has_database: false,
        }
    }

    /// An input that cannot be read has ended.
    fn line(&mut self) -> Option<InputLine> {
        self.rest_of_line.take().or_else(|| self.lines.read().ok()?)
    }

    /// Reads the quoted text that opens on this line. It may hold raw line breaks, a backslash escapes the next
    /// character, and the first row of a block follows with no line break before it. One that is too long is passed over.
    fn comment(&mut self, mut line: InputLine) -> Option<Result<String>> {
        let (mut text, mut is_whole, mut is_open, mut is_escaped) = (String::new(), true, false, false);
        loop {
            for (at, character) in line.raw.char_indices() {
                match character {
                    '"' if !is_open => is_open = true,
                    '"' if !is_escaped => {
                        let mut rest = InputLine { raw: line.raw[at + 1..].to_owned(), end: line.end };
                        if rest.end == LineEnd::TooLong {
                            let more = self.lines.read_on().ok()??;
                            rest = InputLine { raw: rest.raw + &more.raw, end: more.end };
                        }
                        self.rest_of_line = Some(rest);
                        let fits = is_whole && text.len() <= MAX_LINE_BYTES;
                        return Some(fits.then_some(text).context("the comment is over 64 KiB"));
                    }
                    '\\' if !is_escaped => {}
                    _ if is_open => text.push(character),
                    _ => {}
                }
                is_escaped = character == '\\' && !is_escaped;
            }
            is_escaped &= line.end == LineEnd::TooLong;
            is_whole &= line.end != LineEnd::TooLong && text.len() < MAX_LINE_BYTES;
            if is_whole {
                text.push('\n')
            } else {
                text.clear()
            }
            line = self.lines.read_on().ok()??;
        }
    }

    /// Reads the moves that follow a database command, which has this `argument`.
    fn database_block(&mut self, word: &str, argument: Result<String>) -> Option<Command> {
        let moves = self.block(word, parse_move)?;
        Some(Command::Database(DatabaseCommand::with_block(word, argument, moves)))
    }

    /// Reads rows up to `DONE`, keeping only the first fault. `None` means that the input ended first.
    fn block<T>(&mut self, name: &str, parse: impl Fn(&str) -> Result<T>) -> Option<Result<Vec<T>>> {
        let (mut rows, mut count) = (Ok(Vec::new()), 0);
        loop {
            let line = self.line()?;
            let row = match line.text() {
                _ if line.end == LineEnd::TooLong => Err(anyhow!("the line is over 64 KiB")),
                "" => continue,
                text if text.eq_ignore_ascii_case("DONE") => break,
                text if text.eq_ignore_ascii_case("END") => {
                    self.ended = true;
                    return None;
                }
                text => parse(text),
            };
            count += 1;
            match (&mut rows, row) {
                (Ok(_), Err(fault)) => rows = Err(anyhow!("{name} row {count}: {fault}")),
                // One row more than any board has points is enough to show that something is wrong.
                (Ok(rows), Ok(row)) if rows.len() <= Size::LARGEST.area() => rows.push(row),
                _ => {}
            }
        }
        Some(if count > MAX_BLOCK_ROWS {
            Err(anyhow!("{name} has over {MAX_BLOCK_ROWS} rows"))
        } else {
            rows
        })
    }

    /// The outer `None` is the end of the input; the inner one a line that asks for nothing.
    fn command(&mut self) -> Option<Option<Command>> {
        let line = self.line()?;
        let (word, rest) = split_word(line.text());
        if word == "YXEDITTEXTDATABASE" && rest.starts_with('"') {
            let comment = self.comment(line)?;
            return self.database_block(&word, comment).map(Some);
        }
        if line.end == LineEnd::TooLong {
            return Some(Some(match word.as_str() {
                "INFO" => Command::Complaint("an INFO line is over 64 KiB".into()),
                _ => Command::Invalid("the line is over 64 KiB".into()),
            }));
        }
        let answered = |command: Result<Command>| {
            Some(command.unwrap_or_else(|error| Command::Invalid(error.to_string())))
        };
        let silent = |yixin: Result<YixinCommand>| {
            Some(yixin.map_or_else(|error| Command::Complaint(error.to_string()), Command::Yixin))
        };
        if let Some(rule) = OpeningRule::ALL.into_iter().find(|&rule| opening_command(rule) == word) {
            return Some(answered(self.block(&word, parse_act)?.map(|rows| Command::Opening(rule, rows))));
        }
        Some(match word.as_str() {
            "" => None,
            "BOARD" => answered(self.block(&word, parse_stone)?.map(Command::Board)),
            "YXBOARD" => silent(self.block(&word, parse_stone)?.map(YixinCommand::SetBoard)),
            "YXBLOCK" => silent(self.block(&word, parse_point)?.map(YixinCommand::Block)),
            "YXBLOCKUNDO" => silent(self.block(&word, parse_point)?.map(YixinCommand::Unblock)),
            "YXEDITTEXTDATABASE" => {
                Some(self.database_block(&word, Err(anyhow!("the comment is not quoted")))?)
            }
            _ if opens_database_block(&word) => Some(self.database_block(&word, Ok(rest.to_owned()))?),
            _ if opens_unsupported_block(&word) => {
                self.block(&word, |_| Ok(())).map(|_| Command::parse(&word, rest))?
            }
            "YXHASHDUMP" | "YXHASHLOAD" if rest.is_empty() => self.line().map(|_| None)?,
            _ if takes_database_path(&word) => {
                let path = if rest.is_empty() { self.line()?.text().to_owned() } else { rest.to_owned() };
                Some(Command::Database(DatabaseCommand::with_path(&word, &path)))
            }
            _ => Command::parse(&word, rest),
        })
    }
}

impl<R: BufRead> Iterator for Commands<R> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        while !self.ended {
            // A block that `END` cuts short is dropped, but the `END` still counts.
            if let Some(command) = self.command().or_else(|| self.ended.then_some(Some(Command::End)))? {
                self.ended = command == Command::End;
                if self.has_database || !matches!(command, Command::Database(_)) {
                    return Some(command);
                }
            }
        }
        None
    }
}

fn opens_database_block(word: &str) -> bool {
    ["YXQUERYDATABASE", "YXEDIT", "YXDELETEDATABASE"].iter().any(|family| word.starts_with(family))
        || word.starts_with("YX") && word.ends_with("BESTMOVEDATABASE")
}

fn opens_unsupported_block(word: &str) -> bool {
    (word.starts_with("YXBLOCKPATH") || word.starts_with("YXSOOSORVSTEP"))
        && !matches!(word, "YXBLOCKPATHRESET" | "YXSOOSORVSTEP1")
}

fn takes_database_path(word: &str) -> bool {
    let converts = word.starts_with("YXDBTO") || word.starts_with("YX") && word.ends_with("TODB");
    converts || matches!(word, "YXSETDATABASE" | "YXDBMERGE" | "YXDBSPLIT")
}
