//! Lines of text from a source that cannot be trusted to keep them short.

use std::io::{self, BufRead, ErrorKind};

/// The text has no white space or byte order mark round it, and bytes that are not UTF-8 are replaced.
#[derive(Debug, PartialEq, Eq)]
pub enum InputLine {
    Whole(String),
    /// The input ended before the line did.
    Unfinished(String),
    /// Only the start is kept. The next read skips the rest.
    TooLong(String),
}

/// Reads lines that end in LF, CRLF or CR, and never waits for more input than the line at hand needs.
pub struct LineReader<R> {
    input: R,
    max_bytes: usize,
    /// The line so far, which outlasts an error such as a timeout.
    bytes: Vec<u8>,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    follows_return: bool,
    /// The line at hand has been reported as too long.
    is_skipping: bool,
}

impl<R: BufRead> LineReader<R> {
    /// `max_bytes` does not count the line's end.
    pub fn new(input: R, max_bytes: usize) -> LineReader<R> {
        LineReader { input, max_bytes, bytes: Vec::new(), follows_return: false, is_skipping: false }
    }

    pub fn get_mut(&mut self) -> &mut R {
        &mut self.input
    }

    /// Returns `None` at the end of the input.
    pub fn read(&mut self) -> io::Result<Option<InputLine>> {
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if buffer.is_empty() {
                return Ok((!self.bytes.is_empty()).then(|| InputLine::Unfinished(self.take_text())));
            }
            if std::mem::take(&mut self.follows_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            let was_skipping = self.is_skipping;
            if !was_skipping {
                self.bytes.extend(buffer[..length].iter().take(self.max_bytes + 1 - self.bytes.len()));
            }
            let is_too_long = self.bytes.len() > self.max_bytes;
            self.is_skipping = (was_skipping || is_too_long) && end.is_none();
            self.follows_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if is_too_long {
                return Ok(Some(InputLine::TooLong(self.take_text())));
            }
            if end.is_some() && !was_skipping {
                return Ok(Some(InputLine::Whole(self.take_text())));
            }
        }
    }

    fn take_text(&mut self) -> String {
        let bytes = std::mem::take(&mut self.bytes);
        String::from_utf8_lossy(&bytes)
            .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
            .to_owned()
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::InputLine::*;
    use super::*;

    #[test]
    fn lines_are_the_same_however_the_input_is_cut_up() {
        let input = b"\xef\xbb\xbfone\r\n two \rthree\n\n12345678\r\n123456789abc\r\n\xff\nlast";
        for capacity in 1..input.len() {
            let mut reader = LineReader::new(BufReader::with_capacity(capacity, &input[..]), 8);
            let lines: Vec<_> = std::iter::from_fn(|| reader.read().unwrap()).collect();
            let mut expected =
                Vec::from(["one", "two", "three", "", "12345678"].map(|text| Whole(text.into())));
            expected.extend([
                TooLong("123456789".into()),
                Whole("\u{fffd}".into()),
                Unfinished("last".into()),
            ]);
            assert_eq!(lines, expected, "in pieces of {capacity}");
        }
    }

    #[test]
    fn an_endless_line_is_reported_at_once() {
        let mut reader = LineReader::new(BufReader::new(io::repeat(b'x')), 3);
        assert_eq!(reader.read().unwrap(), Some(TooLong("xxxx".into())));
    }
}
