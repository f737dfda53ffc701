//! From bytes to commands: lines of bounded length, and the blocks that run to `DONE`.

use std::io::{BufRead, Read};

use anyhow::{Result, anyhow};

use super::command::{Analysis, Command, parse_point, parse_stone};
use crate::game::Size;

const MAX_LINE_BYTES: usize = 64 * 1024;
const MAX_BLOCK_ROWS: usize = 4096;

/// A line that was over the limit. Only its start was kept.
pub struct TooLong(pub String);

/// The next line with no white space round it, or `None` at the end of the input.
pub fn read_line(input: &mut impl BufRead) -> Option<Result<String, TooLong>> {
    let mut bytes = Vec::new();
    input
        .by_ref()
        .take(MAX_LINE_BYTES as u64 + 2)
        .read_until(b'\n', &mut bytes)
        .ok()
        .filter(|&count| count > 0)?;
    let content = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
    let is_too_long = content.strip_suffix(b"\r").unwrap_or(content).len() > MAX_LINE_BYTES;
    if is_too_long && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    let text = String::from_utf8_lossy(&bytes)
        .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
        .to_owned();
    Some(if is_too_long { Err(TooLong(text)) } else { Ok(text) })
}

fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

/// The commands of an input, up to and including `END`.
pub struct Commands<R> {
    input: R,
    ended: bool,
}

impl<R: BufRead> Commands<R> {
    pub fn new(input: R) -> Commands<R> {
        Commands { input, ended: false }
    }

    /// Reads rows up to `DONE`, keeping only the first fault. `None` means that the input ended first.
    fn block<T>(&mut self, name: &str, parse: impl Fn(&str) -> Result<T>) -> Option<Result<Vec<T>>> {
        let (mut rows, mut count) = (Ok(Vec::new()), 0);
        loop {
            let row = match read_line(&mut self.input)? {
                Ok(line) if line.is_empty() => continue,
                Ok(line) if line.eq_ignore_ascii_case("DONE") => break,
                Ok(line) if line.eq_ignore_ascii_case("END") => {
                    self.ended = true;
                    return None;
                }
                Ok(line) => parse(&line),
                Err(_) => Err(anyhow!("the line is over 64 KiB")),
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
        let line = match read_line(&mut self.input)? {
            Ok(line) => line,
            Err(TooLong(start)) if split_word(&start).0 == "INFO" => {
                return Some(Some(Command::Complaint("an INFO line is over 64 KiB".into())));
            }
            Err(_) => return Some(Some(Command::Invalid("the line is over 64 KiB".into()))),
        };
        let (word, rest) = split_word(&line);
        let answered = |command: Result<Command>| {
            Some(command.unwrap_or_else(|error| Command::Invalid(error.to_string())))
        };
        let silent = |analysis: Result<Analysis>| {
            Some(analysis.map_or_else(|error| Command::Complaint(error.to_string()), Command::Analysis))
        };
        Some(match word.as_str() {
            "" => None,
            "BOARD" => answered(self.block(&word, parse_stone)?.map(Command::Board)),
            "SWAP2BOARD" => answered(self.block(&word, parse_point)?.map(Command::Swap2Board)),
            "YXBOARD" => silent(self.block(&word, parse_stone)?.map(Analysis::SetBoard)),
            "YXBLOCK" => silent(self.block(&word, parse_point)?.map(Analysis::Block)),
            "YXBLOCKUNDO" => silent(self.block(&word, parse_point)?.map(Analysis::Unblock)),
            _ if opens_unsupported_block(&word) => self.block(&word, |_| Ok(())).map(|_| None)?,
            _ if is_followed_by_path(&word) => read_line(&mut self.input).map(|_| None)?,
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
