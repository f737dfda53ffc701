//! What is written beside the moves of a record. A study can label every one of millions of moves, so
//! the notes lie in one list, in the order of their nodes, and their texts in one string.

use std::ops::Range;

use super::flat_tree::NodeId;
use crate::game::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NoteKind {
    Comment,
    /// The text is a number of milliseconds.
    Time,
    Mistake,
    /// The main line stops here. The moves that follow were only tried, or were taken back.
    End,
    /// The game that was played stops here, and another line has been promoted. The text is the game's result.
    Played,
    Label(Point),
    Mark(Point),
    /// An SGF property that means nothing to Sente, as it was written: `DT[2026-01-02]`.
    Property,
}

#[derive(Clone, Debug)]
struct Note {
    node: NodeId,
    kind: NoteKind,
    text: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    list: Vec<Note>,
    texts: String,
}

impl Notes {
    pub(super) fn of(&self, node: NodeId) -> impl Iterator<Item = (NoteKind, &str)> {
        self.list[self.span(node)].iter().map(|note| self.open(note))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (NoteKind, &str)> {
        self.list.iter().map(|note| self.open(note))
    }

    pub(super) fn add(&mut self, node: NodeId, kind: NoteKind, text: &str) {
        let note = self.store(node, kind, text);
        self.list.insert(self.span(node).end, note);
    }

    pub(super) fn remove(&mut self, node: NodeId, kind: NoteKind) {
        self.list.extract_if(self.span(node), |note| note.kind == kind).for_each(drop);
    }

    #[cfg(feature = "session")]
    pub(super) fn first(&self, kind: NoteKind) -> Option<(NodeId, &str)> {
        self.list.iter().find(|note| note.kind == kind).map(|note| (note.node, self.open(note).1))
    }

    #[cfg(feature = "session")]
    pub(super) fn remove_all(&mut self, kind: NoteKind) {
        self.list.retain(|note| note.kind != kind);
    }

    /// For readers: adds a note in constant time, and leaves the list in need of a [`sort`](Notes::sort).
    pub(super) fn push(&mut self, node: NodeId, kind: NoteKind, text: &str) {
        let note = self.store(node, kind, text);
        self.list.push(note);
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    /// Gives the notes that were pushed since there were `count` to this node.
    pub(super) fn move_latest(&mut self, count: usize, node: NodeId) {
        self.list[count..].iter_mut().for_each(|note| note.node = node);
    }

    pub(super) fn sort(&mut self) {
        // The texts are in the order of adding, so this keeps that order without a stable sort's memory.
        self.list.sort_unstable_by_key(|note| (note.node, note.text.start, note.text.end));
    }

    fn store(&mut self, node: NodeId, kind: NoteKind, text: &str) -> Note {
        let start = self.texts.len();
        // Texts past 4 GB in all, which no file within the limits has, are left empty.
        if u32::try_from(start + text.len()).is_ok() {
            self.texts.push_str(text);
        }
        Note { node, kind, text: start as u32..self.texts.len() as u32 }
    }

    fn open(&self, note: &Note) -> (NoteKind, &str) {
        (note.kind, &self.texts[note.text.start as usize..note.text.end as usize])
    }

    fn span(&self, node: NodeId) -> Range<usize> {
        self.list.partition_point(|note| note.node < node)
            ..self.list.partition_point(|note| note.node <= node)
    }
}
