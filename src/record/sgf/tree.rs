//! An SGF tree exactly as it is written, for checking proofs: nothing is merged, mended or passed over.

use super::read::game;
use super::syntax::{Token, Tokens};
use super::values::{mover, read_move};
use crate::game::{Color, Move, Size};
use crate::record::error::{RecordError, RecordErrorKind, Result};
use crate::record::flat_tree::{FlatTree, NodeId};
use crate::record::limits::{MAX_BYTES, MAX_MEGABYTES};
use crate::record::options::ReadOptions;
use crate::record::record::Record;

pub(crate) struct SgfTree<'a> {
    text: &'a str,
    /// Where in the text each node's properties begin, and on which line.
    nodes: FlatTree<(u32, u32)>,
    /// The root node alone as a record: the header and the set-up.
    pub(crate) header: Record,
}

impl<'a> SgfTree<'a> {
    /// The one tree of a text. An empty node is refused, since it would take twenty times its size.
    pub(crate) fn parse(text: &'a str) -> Result<SgfTree<'a>> {
        if text.len() > MAX_BYTES {
            return Err(RecordError::too_large(MAX_MEGABYTES, "MB"));
        }
        let mut tokens = Tokens::of_file(text);
        tokens.next_tree().ok_or(RecordErrorKind::NoGame)?;
        let fault = |cause, tokens: Tokens| Err(RecordError::malformed(cause).on_line(tokens.line));
        let place = |tokens: Tokens| ((text.len() - tokens.rest.len()) as u32, tokens.line as u32);
        if !matches!(tokens.next()?, Some(Token::Node)) {
            return fault("the tree does not begin with a node", tokens);
        }
        let root = tokens.properties().map(|property| (tokens.line, Token::Property(property)));
        let (mut nodes, header) = (FlatTree::new(place(tokens)), game(root, &ReadOptions::default())?);
        let (mut current, mut open, mut is_in_node) = (NodeId::ROOT, Vec::new(), true);
        while let Some(token) = tokens.next()? {
            match token {
                Token::Open => open.push(current),
                Token::Close => current = open.pop().unwrap_or(NodeId::ROOT),
                Token::Node if tokens.rest.trim_start().starts_with([';', '(', ')']) => {
                    return fault("a node is empty", tokens);
                }
                Token::Node => current = nodes.add(current, place(tokens)),
                Token::Property(_) if !is_in_node => {
                    return fault("a property stands outside a node", tokens);
                }
                Token::Property(_) => {}
            }
            is_in_node = matches!(token, Token::Node | Token::Property(_));
        }
        if tokens.next_tree().is_some() {
            return fault("it holds more than one tree", tokens);
        }
        Ok(SgfTree { text, nodes, header })
    }

    pub(crate) fn root(&self) -> SgfNode<'_> {
        SgfNode { tree: self, id: NodeId::ROOT }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SgfNode<'a> {
    tree: &'a SgfTree<'a>,
    id: NodeId,
}

impl<'a> SgfNode<'a> {
    pub(crate) fn line(self) -> usize {
        self.tree.nodes.value(self.id).1 as usize
    }

    pub(crate) fn children(self) -> impl Iterator<Item = SgfNode<'a>> {
        self.tree.nodes.children(self.id).map(move |id| SgfNode { id, ..self })
    }

    /// The first value of a property.
    pub(crate) fn get(self, name: &str) -> Option<String> {
        Some(self.tokens().properties().find(|property| property.name == name)?.value().into_owned())
    }

    /// The node's one move, if it has any, which must be by `turn`. Only the root may set up stones.
    pub(crate) fn made(self, turn: Color) -> Result<Option<Move>> {
        let (size, mut made): (Size, _) = (self.tree.header.board_size(), None);
        for property in self.tokens().properties() {
            if self.id != NodeId::ROOT && property.is_set_up() {
                return Err(RecordError::bad_value("set-up stones can only stand before the first move"));
            }
            let Some(color) = mover(&property.name) else { continue };
            for value in property.values() {
                if made.replace(read_move(&value, size)?).is_some() {
                    return Err(RecordError::bad_value("one node holds two moves"));
                }
            }
            if color != turn {
                return Err(RecordError::bad_value(format!("it is {turn}'s turn")));
            }
        }
        Ok(made)
    }

    fn tokens(self) -> Tokens<'a> {
        Tokens::within(&self.tree.text[self.tree.nodes.value(self.id).0 as usize..])
    }
}
