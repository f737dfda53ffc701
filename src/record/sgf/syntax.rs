//! SGF's syntax, as a stream of tokens that borrow from the text.

use std::borrow::Cow;

use crate::record::error::{RecordError, Result};
use crate::record::limits::MAX_NESTING;
use crate::record::text::line_ends;

#[derive(Clone, Debug)]
pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Property(Property<'a>),
}

#[derive(Clone, Debug)]
pub(super) struct Property<'a> {
    pub(super) name: Cow<'a, str>,
    /// From the first opening bracket to the last closing one.
    pub(super) written: &'a str,
}

impl<'a> Property<'a> {
    pub(super) fn values(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        let mut rest = self.written;
        std::iter::from_fn(move || {
            let (value, after) = rest.split_at(value_length(rest)?);
            rest = after.trim_start();
            Some(unescape(&value[1..value.len() - 1]))
        })
    }

    pub(super) fn value(&self) -> Cow<'a, str> {
        self.values().next().unwrap_or_default()
    }

    pub(super) fn is_set_up(&self) -> bool {
        ["AB", "AW", "AE"].contains(&&*self.name)
    }
}

/// The length of the value that `text` starts with, with its brackets, if it is closed.
fn value_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate();
    loop {
        match bytes.next()? {
            (at, b']') => return Some(at + 1),
            (_, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
}

/// A backslash quotes the next character, and before a line break it joins the lines.
fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains(['\\', '\r']) {
        return value.into();
    }
    let (mut plain, mut chars) = (String::with_capacity(value.len()), value.chars().peekable());
    let mut next = || match chars.next()? {
        '\r' => chars.next_if_eq(&'\n').or(Some('\n')),
        other => Some(other),
    };
    while let Some(first) = next() {
        plain.extend(if first == '\\' { next().filter(|&quoted| quoted != '\n') } else { Some(first) });
    }
    plain.into()
}

/// Where the next tree begins. Titles and other text between trees are passed over.
pub(in crate::record) fn find_start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| {
        let next = text[at + 1..].trim_start();
        next.starts_with(';') || next.starts_with("((")
    })
}

/// The tokens of one tree, between its outermost parentheses. A copy reads them again.
#[derive(Clone, Copy, Default)]
pub(super) struct Tokens<'a> {
    pub(super) rest: &'a str,
    /// The line that the last token ended on.
    pub(super) line: usize,
    depth: usize,
}

impl<'a> Tokens<'a> {
    /// There are none until [`next_tree`](Tokens::next_tree).
    pub(super) fn of_file(text: &'a str) -> Tokens<'a> {
        Tokens { rest: text, line: 1, depth: 0 }
    }

    /// The tokens from some place inside a tree.
    pub(super) fn within(rest: &'a str) -> Tokens<'a> {
        Tokens { rest, line: 1, depth: 1 }
    }

    /// Steps into the next tree, if there is one.
    pub(super) fn next_tree(&mut self) -> Option<()> {
        self.advance(find_start(self.rest)? + 1);
        self.depth = 1;
        Some(())
    }

    /// The properties that come next, up to the end of their node.
    pub(super) fn properties(self) -> impl Iterator<Item = Property<'a>> + Clone {
        let mut tokens = self;
        std::iter::from_fn(move || match tokens.next() {
            Ok(Some(Token::Property(property))) => Some(property),
            _ => None,
        })
    }

    pub(super) fn next(&mut self) -> Result<Option<Token<'a>>> {
        if self.depth == 0 {
            return Ok(None);
        }
        let token = self.token().map_err(|error| error.on_line(self.line))?;
        Ok((self.depth > 0).then_some(token))
    }

    fn token(&mut self) -> Result<Token<'a>> {
        let token = match self.peek() {
            None => return Err(RecordError::cut_short("the game's closing parenthesis")),
            Some('(') if self.depth == MAX_NESTING => {
                return Err(RecordError::too_large(MAX_NESTING, "nested variations"));
            }
            Some('(') => {
                self.depth += 1;
                Token::Open
            }
            Some(')') => {
                self.depth -= 1;
                Token::Close
            }
            Some(';') => Token::Node,
            Some(first) if first.is_ascii_alphanumeric() => return self.property().map(Token::Property),
            Some(other) => return Err(RecordError::malformed(format!("{other:?} is out of place"))),
        };
        self.advance(1);
        Ok(token)
    }

    fn property(&mut self) -> Result<Property<'a>> {
        let name =
            name_of(self.advance(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).take(64).count()));
        match self.peek() {
            Some('[') => {}
            Some(_) => return Err(RecordError::malformed(format!("the property {name} has no value"))),
            None => return Err(RecordError::cut_short("a property's value")),
        }
        let mut length = 0;
        while let after = self.rest[length..].trim_start()
            && after.starts_with('[')
        {
            let value =
                value_length(after).ok_or_else(|| RecordError::cut_short("a value's closing bracket"))?;
            length = self.rest.len() - after.len() + value;
        }
        Ok(Property { name, written: self.advance(length) })
    }

    fn peek(&mut self) -> Option<char> {
        self.advance(self.rest.len() - self.rest.trim_start().len());
        self.rest.chars().next()
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.line += line_ends(passed.as_bytes());
        passed
    }
}

/// Old files spell names out, as in `SiZe`; there only the capitals count.
fn name_of(word: &str) -> Cow<'_, str> {
    if !word.bytes().any(|byte| byte.is_ascii_lowercase()) {
        return word.into();
    }
    let capitals: String = word.chars().filter(char::is_ascii_uppercase).collect();
    if word.len() <= 2 || capitals.is_empty() { word.to_ascii_uppercase().into() } else { capitals.into() }
}
