//! SGF syntax: trees of nodes with properties.
//!
//! The nodes lie in one flat list and nothing here recurses, so no file can overflow the stack; and every
//! node knows its line, so that errors can name it.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};

const MAX_NESTING: usize = 1000;

#[derive(Debug, Default)]
pub struct Node {
    pub line: usize,
    /// A property with several values is listed once for each.
    pub properties: Vec<(String, String)>,
    pub children: Vec<usize>,
}

impl Node {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.properties.iter().find(|property| property.0 == name).map(|property| property.1.as_str())
    }
}

/// One game's nodes. The first is the root.
pub type Tree = Vec<Node>;

/// Where the next tree begins. Titles and other text between trees are passed over.
pub fn find_start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| {
        let next = text[at + 1..].trim_start();
        next.starts_with(';') || next.starts_with("((")
    })
}

pub fn parse_trees(text: &str) -> impl Iterator<Item = Result<Tree>> {
    let mut scanner = Scanner { rest: text, line: 1 };
    std::iter::from_fn(move || {
        scanner.advance(find_start(scanner.rest)?);
        Some(scanner.tree().with_context(|| format!("line {}", scanner.line)))
    })
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        passed
    }

    fn peek(&mut self) -> Option<char> {
        self.advance(self.rest.len() - self.rest.trim_start().len());
        self.rest.chars().next()
    }

    fn tree(&mut self) -> Result<Tree> {
        let mut nodes = Tree::new();
        // The node that the next one follows, and the same for each variation that is still open.
        let (mut current, mut open) = (None::<usize>, Vec::new());
        loop {
            match self.peek().context("the file ends before the game's closing parenthesis")? {
                '(' => {
                    ensure!(open.len() < MAX_NESTING, "variations are nested over {MAX_NESTING} deep");
                    open.push(current);
                }
                ')' => current = open.pop().flatten(),
                ';' => {
                    let number = nodes.len();
                    ensure!(current.is_some() || number == 0, "a game has two first nodes");
                    current
                        .replace(number)
                        .into_iter()
                        .for_each(|parent| nodes[parent].children.push(number));
                    nodes.push(Node { line: self.line, ..Node::default() });
                }
                letter if letter.is_ascii_alphabetic() => {
                    self.property(
                        &mut nodes[current.context("a property stands before the first semicolon")?],
                    )?;
                    continue;
                }
                other => bail!("{other:?} is out of place"),
            }
            self.advance(1);
            if open.is_empty() {
                ensure!(!nodes.is_empty(), "a game is empty");
                return Ok(nodes);
            }
        }
    }

    fn property(&mut self, node: &mut Node) -> Result<()> {
        let word = self.advance(self.rest.bytes().take_while(u8::is_ascii_alphabetic).take(64).count());
        // Old files spell names out, as in `SiZe`; there only the capitals count.
        let capitals: String = word.chars().filter(char::is_ascii_uppercase).collect();
        let name = if word.len() <= 2 || capitals.is_empty() { word.to_ascii_uppercase() } else { capitals };
        ensure!(self.peek() == Some('['), "the property {name} has no value");
        while self.peek() == Some('[') {
            let (mut value, mut chars) = (String::new(), self.rest.char_indices().skip(1));
            let end = loop {
                match chars.next().with_context(|| format!("the value of {name} has no closing bracket"))? {
                    (at, ']') => break at,
                    (_, '\\') => value.extend(chars.next().map(|(_, escaped)| escaped)),
                    (_, '\r') => {}
                    (_, plain) => value.push(plain),
                }
            };
            self.advance(end + 1);
            node.properties.push((name.clone(), value));
        }
        Ok(())
    }
}

/// Appends a property, unless its value is empty.
pub fn write_property(out: &mut String, name: &str, value: &str) {
    if !value.is_empty() {
        let _ = write!(out, "{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"));
    }
}
