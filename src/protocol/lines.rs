//! Lines of bounded length from someone who may send anything: a manager, an engine or a network peer.

use std::io::{self, BufRead, ErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnd {
    /// LF, or CR and LF.
    Newline,
    /// A lone CR, which the protocol allows too.
    Return,
    /// The input ended first.
    Missing,
    /// The limit came first. The rest of the line is passed over by the next read.
    TooLong,
}

#[derive(Debug, PartialEq)]
pub struct InputLine {
    /// As it came, without its end.
    pub raw: String,
    pub end: LineEnd,
}

impl InputLine {
    /// With no white space or byte order mark round it.
    pub fn text(&self) -> &str {
        self.raw.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
    }
}

pub struct LineReader<R> {
    pub input: R,
    limit: usize,
    previous: LineEnd,
}

impl<R: BufRead> LineReader<R> {
    /// `limit` is the most bytes that a line may have before its end.
    pub fn new(input: R, limit: usize) -> LineReader<R> {
        LineReader { input, limit, previous: LineEnd::Newline }
    }

    /// The next line, or `None` at the end of the input. It never waits for more than it needs to answer.
    pub fn read(&mut self) -> io::Result<Option<InputLine>> {
        while self.previous == LineEnd::TooLong {
            self.read_piece()?;
        }
        self.read_on()
    }

    /// As [`read`](LineReader::read), but an overlong line goes on where it broke off.
    pub fn read_on(&mut self) -> io::Result<Option<InputLine>> {
        let bytes = self.read_piece()?;
        let is_line = self.previous != LineEnd::Missing || !bytes.is_empty();
        Ok(is_line.then(|| InputLine { raw: String::from_utf8_lossy(&bytes).into(), end: self.previous }))
    }

    fn read_piece(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                filled => filled?,
            };
            let length = buffer.iter().take_while(|byte| !matches!(byte, b'\r' | b'\n')).count();
            let length = length.min(self.limit - bytes.len());
            bytes.extend_from_slice(&buffer[..length]);
            let (end, end_length) = match buffer[length..] {
                [] if length == 0 => (Some(LineEnd::Missing), 0),
                [] => (None, 0),
                // The second half of a CR and LF that arrived apart.
                [b'\n', ..] if bytes.is_empty() && self.previous == LineEnd::Return => (None, 1),
                [b'\n', ..] => (Some(LineEnd::Newline), 1),
                [b'\r', b'\n', ..] => (Some(LineEnd::Newline), 2),
                [b'\r', ..] => (Some(LineEnd::Return), 1),
                _ => (Some(LineEnd::TooLong), 0),
            };
            self.input.consume(length + end_length);
            self.previous = end.unwrap_or(LineEnd::Newline);
            if end.is_some() {
                return Ok(bytes);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_are_the_same_however_the_bytes_arrive() {
        let input = b"one\r\n\ntwo\rfour\r\nfive and more\r\nsix";
        for capacity in 1..=input.len() {
            let mut reader = LineReader::new(io::BufReader::with_capacity(capacity, &input[..]), 4);
            let lines: Vec<InputLine> = std::iter::from_fn(|| reader.read().unwrap()).collect();
            let texts: Vec<&str> = lines.iter().map(InputLine::text).collect();
            assert_eq!(texts, ["one", "", "two", "four", "five", "six"]);
            let ends = [2, 4, 5].map(|place| lines[place].end);
            assert_eq!(ends, [LineEnd::Return, LineEnd::TooLong, LineEnd::Missing]);
        }
    }

    #[test]
    fn an_endless_line_is_reported_at_once() {
        let mut reader = LineReader::new(io::BufReader::new(io::repeat(b'x')), 100);
        assert_eq!(reader.read().unwrap().unwrap().end, LineEnd::TooLong);
    }
}
