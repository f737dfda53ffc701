//! What each line of a typed list says, apart from its comments.

use crate::record::limits::MAX_LINE;
use crate::record::text::{narrow, numbered_lines};

#[derive(Clone, Default)]
pub(super) struct Content {
    pub(super) number: usize,
    /// With no full-width letters. It is empty only where comments end the file.
    pub(super) text: String,
    /// Those in braces, on this line or on lines of their own above it, each with its place in the text.
    pub(super) comments: Vec<(usize, String)>,
}

/// `#` starts a remark that is not kept, and a line of separators alone is a spreadsheet's empty row.
pub(super) fn contents(text: &str) -> impl Iterator<Item = Content> + Clone {
    let mut lines = numbered_lines(text);
    std::iter::from_fn(move || {
        let mut content = Content::default();
        while content.text.is_empty()
            && let Some((number, line)) = lines.next()
        {
            content.number = number;
            content.read(line, &mut lines);
        }
        (!content.text.is_empty() || !content.comments.is_empty()).then_some(content)
    })
}

/// The moves of a link such as `https://www.gomocalc.com/#/h8h9i9`.
pub(super) fn linked_moves(line: &str) -> Option<&str> {
    let (address, fragment) = line.split_once('#')?;
    let site = address.rsplit(char::is_whitespace).next()?.to_ascii_lowercase();
    let moves = fragment
        .trim_start_matches('/')
        .split(|c: char| c.is_whitespace() || "?&\"'>)]".contains(c))
        .next()?;
    (site.contains("gomocalc.com") && !address.contains('{') && !moves.is_empty())
        .then_some(moves.trim_end_matches('/'))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

impl Content {
    /// A comment may go on into `more` lines.
    fn read<'a>(&mut self, mut line: &'a str, more: &mut (impl Iterator<Item = (usize, &'a str)> + Clone)) {
        if linked_moves(line).is_some() {
            return self.text.push_str(line);
        }
        while let Some((before, mark, after)) = split_at_mark(line, ['{', '#']) {
            self.push(before);
            line = match mark {
                '#' => "",
                _ => self.read_comment(after, more).unwrap_or_else(|| {
                    self.push("{");
                    after
                }),
            };
        }
        self.push(line);
        self.text.truncate(self.text.trim_end_matches(is_separator).len());
    }

    /// Returns what follows the closing brace, if that comes before another opening one.
    fn read_comment<'a>(
        &mut self,
        mut line: &'a str,
        more: &mut (impl Iterator<Item = (usize, &'a str)> + Clone),
    ) -> Option<&'a str> {
        let (mut comment, mut ahead) = (String::new(), more.clone());
        let (end, mark, after) = loop {
            if let Some(parts) = split_at_mark(line, ['{', '}']) {
                break parts;
            }
            comment.extend([line, "\n"]);
            line = ahead.next()?.1;
        };
        if mark == '{' {
            return None;
        }
        (*more, comment) = (ahead, comment + end);
        match self.comments.get_mut(MAX_LINE) {
            Some((_, last)) => last.extend(["\n", comment.trim()]),
            None => self.comments.push((self.text.len(), comment.trim().to_owned())),
        }
        self.push(" ");
        Some(after)
    }

    fn push(&mut self, text: &str) {
        let is_start = self.text.is_empty();
        self.text.extend(text.chars().map(narrow).skip_while(|&c| is_start && is_separator(c)));
    }
}

/// Around the first of these marks, in either width.
fn split_at_mark(line: &str, marks: [char; 2]) -> Option<(&str, char, &str)> {
    let (at, mark) = line.char_indices().find(|&(_, c)| marks.contains(&narrow(c)))?;
    Some((&line[..at], narrow(mark), &line[at + mark.len_utf8()..]))
}
