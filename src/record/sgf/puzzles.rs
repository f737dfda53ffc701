//! The games of one SGF tree. There is one, unless the tree is a book of puzzles: variations that branch off before
//! any move and set up stones of their own. Each of those is a game, which shares the nodes above it.

use std::cmp::Reverse;

use super::syntax::{Token, Tokens};
use super::values::mover;
use crate::record::error::{RecordError, Result};
use crate::record::limits::{MAX_BYTES, MAX_MEGABYTES};

/// The tokens from one place of a tree to a later one.
#[derive(Clone, Copy)]
struct Span<'a> {
    start: Tokens<'a>,
    /// How much of the text is left at its end.
    left: usize,
}

impl<'a> Span<'a> {
    fn new(start: Tokens<'a>, end: Tokens) -> Span<'a> {
        Span { start, left: end.rest.len() }
    }
}

/// The parts of a tree that make one game. Their syntax is sound.
pub(super) struct GameText<'a>(Vec<Span<'a>>);

impl<'a> GameText<'a> {
    /// Each with its line.
    pub(super) fn tokens(&self) -> impl Iterator<Item = (usize, Token<'a>)> + Clone {
        self.0.iter().flat_map(|&Span { mut start, left }| {
            std::iter::from_fn(move || {
                let token = (start.rest.len() > left).then(|| start.next())?.ok()??;
                Some((start.line, token))
            })
        })
    }
}

/// The tree itself, or a variation with no move above it.
#[derive(Default)]
struct Variation<'a> {
    /// Just before its opening parenthesis.
    opening: Tokens<'a>,
    /// Its nodes before the first variation.
    trunk: Option<Span<'a>>,
    /// Its text with the puzzles cut out: the finished parts, and the start of the next.
    parts: Vec<Span<'a>>,
    part_start: Tokens<'a>,
    /// How much of the text was left at its first variation that is no puzzle.
    first_plain: Option<usize>,
    has_move: bool,
    has_set_up: bool,
}

/// Reads to the end of the tree, so that its syntax is known to be sound before anything is built.
pub(super) fn split<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<GameText<'a>>> {
    let opened = |opening, part_start| Variation { opening, part_start, ..Variation::default() };
    let (mut open, mut games) = (vec![opened(*tokens, *tokens)], Vec::new());
    let (mut depth_after_move, mut shared_bytes) = (0, 0);
    while let Some(branch) = open.last_mut() {
        let before = *tokens;
        match tokens.next()? {
            Some(Token::Property(property)) if !branch.has_move => {
                branch.has_move = mover(&property.name).is_some();
                branch.has_set_up |= property.is_set_up() && !property.value().trim().is_empty();
            }
            Some(Token::Property(_) | Token::Node) => {}
            Some(Token::Open) if branch.has_move => depth_after_move += 1,
            Some(Token::Open) => {
                branch.trunk.get_or_insert(Span::new(branch.part_start, before));
                open.push(opened(before, *tokens));
            }
            Some(Token::Close) if depth_after_move > 0 => depth_after_move -= 1,
            Some(Token::Close) | None => {
                let Some(closed) = open.pop() else { break };
                let (has_puzzles, left) = (!closed.parts.is_empty(), closed.opening.rest.len());
                if let Some(parent) = open.last_mut() {
                    if !closed.has_set_up && !has_puzzles {
                        parent.first_plain.get_or_insert(left);
                        continue;
                    }
                    parent.parts.push(Span::new(parent.part_start, closed.opening));
                    parent.part_start = *tokens;
                }
                if has_puzzles && closed.first_plain.is_none() && !closed.has_move {
                    continue;
                }
                let mut spans: Vec<Span> = open.iter().filter_map(|above| above.trunk).collect();
                shared_bytes += spans
                    .iter()
                    .map(|span| span.start.rest.len() - span.left + size_of::<Span>())
                    .sum::<usize>();
                if shared_bytes > MAX_BYTES {
                    return Err(RecordError::too_large(MAX_MEGABYTES, "MB, with each puzzle written out")
                        .on_line(tokens.line));
                }
                spans.extend(closed.parts.into_iter().chain([Span::new(closed.part_start, before)]));
                games.push((closed.first_plain.unwrap_or(left), GameText(spans)));
            }
        }
    }
    games.sort_by_key(|&(left, _)| Reverse(left));
    Ok(games.into_iter().map(|(_, game)| game).collect())
}
