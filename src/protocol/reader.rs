//! From lines to commands, with the blocks that run to `DONE`.

use std::io::BufRead;

use anyhow::{Result, anyhow};

use super::command::{Command, YixinCommand, parse_stone};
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
}

impl<R: BufRead> Commands<R> {
    pub fn new(input: R) -> Commands<R> {
        Commands { lines: LineReader::new(input, MAX_LINE_BYTES), rest_of_line: None, ended: false }
    }

    /// An input that cannot be read has ended.
    fn line(&mut self) -> Option<InputLine> {
        self.rest_of_line.take().or_else(|| self.lines.read().ok()?)
    }

    /// Passes over the quoted text that opens on this line. It may have any length and hold raw line breaks, a
    /// backslash escapes the next character, and the first row of a block follows with no line break before it.
    fn skip_comment(&mut self, mut line: InputLine) -> Option<()> {
        let (mut quotes, mut is_escaped) = (0, false);
        loop {
            for (at, character) in line.raw.char_indices() {
                quotes += usize::from(character == '"' && !is_escaped);
                is_escaped = character == '\\' && !is_escaped;
                if quotes == 2 {
                    let mut rest = InputLine { raw: line.raw[at + 1..].to_owned(), end: line.end };
                    if rest.end == LineEnd::TooLong {
                        let more = self.lines.read_on().ok()??;
                        rest = InputLine { raw: rest.raw + &more.raw, end: more.end };
                    }
                    self.rest_of_line = Some(rest);
                    return Some(());
                }
            }
            is_escaped &= line.end == LineEnd::TooLong;
            line = self.lines.read_on().ok()??;
        }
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
            self.skip_comment(line)?;
            return self.block(&word, |_| Ok(())).map(|_| None);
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
            _ if opens_unsupported_block(&word) => {
                self.block(&word, |_| Ok(())).map(|_| Command::parse(&word, rest))?
            }
            _ if is_followed_by_path(&word) && rest.is_empty() => self.line().map(|_| None)?,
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
                return Some(command);
            }
        }
        None
    }
}

fn opens_unsupported_block(word: &str) -> bool {
    let families = ["YXBLOCKPATH", "YXQUERYDATABASE", "YXEDIT", "YXDELETEDATABASE", "YXSOOSORVSTEP"];
    let is_family = families.iter().any(|family| word.starts_with(family))
        || word.starts_with("YX") && word.ends_with("BESTMOVEDATABASE");
    is_family && !matches!(word, "YXBLOCKPATHRESET" | "YXSOOSORVSTEP1")
}

fn is_followed_by_path(word: &str) -> bool {
    let converts = word.starts_with("YXDBTO") || word.starts_with("YX") && word.ends_with("TODB");
    converts || matches!(word, "YXHASHDUMP" | "YXHASHLOAD" | "YXSETDATABASE" | "YXDBMERGE" | "YXDBSPLIT")
}
