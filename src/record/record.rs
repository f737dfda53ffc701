//! A game as a file tells it: a header, a set-up and a tree of variations.

use std::collections::VecDeque;
use std::fmt;
use std::iter::successors;
use std::time::Duration;

use super::error::{RecordDoubt, RecordError, Result};
use super::flat_tree::{FlatTree, NodeId};
use super::limits::{MAX_LINE, MAX_MOVES};
use super::notes::{NoteKind, Notes};
use crate::game::{Act, Color, Game, Move, OpeningRule, Outcome, Point, Rule, Size};

/// One game with its variations and comments. Nothing is checked against the rules until
/// [`game`](Record::game) plays it through.
///
/// ```
/// use sente::{Move, Record};
///
/// let mut record = Record::read(b"1. h8 i9 2. h7")?;
/// record.names[0] = "Black".to_owned();
/// record.add_line(&[Move::Stone("h8".parse()?), Move::Stone("h9".parse()?)]).set_comment("also good");
///
/// let first = record.main_line().next().unwrap();
/// assert_eq!(first.children().count(), 2);
/// assert!(record.to_sgf().contains("(;W[hi]C[also good])"));
/// assert_eq!(record.game()?.moves().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The rule, if it is known. Otherwise the game is played as freestyle.
    pub rule: Option<Rule>,
    /// The board, if it is known. Otherwise it is 15x15.
    pub size: Option<Size>,
    /// Black's name, then white's; empty if unknown.
    pub names: [String; 2],
    /// The result that is stated. [`outcome`](Record::outcome) also looks at the board.
    pub result: Option<Outcome>,
    /// Why the game ended, or any other remark on the whole of it.
    pub remark: String,
    /// The stones that stand before the first move.
    pub stones: Vec<(Point, Color)>,
    /// Who makes the first move. Colours alternate from there.
    pub first: Color,
    /// How many moves at the start of the main line were prescribed as an opening, and so were no player's choice.
    pub prescribed_moves: usize,
    /// The opening rule that the game began with, and all that was done under it.
    pub opening: Option<(OpeningRule, Vec<Act>)>,
    /// The stones at which the game is drawn, if that is not as [usual](crate::Play::new).
    pub draw_limit: Option<usize>,
    /// The file's name for the rule, where that says more than `rule` does: an opening rule, or one unknown.
    pub(super) rule_name: Option<String>,
    /// SGF's words for the result, which may add how it came about.
    pub(crate) result_text: String,
    /// What else the file held, which no conversion keeps.
    pub(crate) left_out: Vec<&'static str>,
    pub(super) doubts: Vec<RecordDoubt>,
    /// Whether some of its text is not what the file meant, so that writing it would lose that text.
    pub(super) is_garbled: bool,
    pub(super) notes: Notes,
    pub(super) tree: FlatTree<Arrival>,
}

/// How a node is reached.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arrival {
    /// There is none for a pass, and at the root.
    stone: Option<Point>,
    number: u16,
}

/// The game's rule, size, set-up, moves and outcome.
impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let mut record = Record {
            rule: Some(game.rule()),
            size: Some(game.size()),
            result: game.outcome(),
            stones: game.start().stones().collect(),
            first: game.start().turn(),
            ..Record::default()
        };
        record.add_line(game.moves());
        record
    }
}

impl Record {
    /// The position before the first move.
    pub fn root(&self) -> RecordNode<'_> {
        self.node(NodeId::ROOT)
    }

    /// The node of each move of the main line, which follows the first child. It stops early only where the
    /// record says that the game ended, and the later moves were tried or taken back.
    pub fn main_line(&self) -> impl Iterator<Item = RecordNode<'_>> {
        successors(Some(self.root()), |node| node.next_in_line()).skip(1)
    }

    /// The moves of the main line.
    pub fn moves(&self) -> Vec<Move> {
        self.main_line().filter_map(RecordNode::made).collect()
    }

    /// Follows these moves from the root, adds those that are not there yet as a last variation, and returns
    /// the node at their end, to be written on.
    pub fn add_line(&mut self, moves: &[Move]) -> RecordNodeMut<'_> {
        moves.iter().fold(self.node_mut(NodeId::ROOT), |node, &next| node.then(next))
    }

    /// Adds these moves, and leaves the main line as it is even if they go on from its end.
    pub(crate) fn add_variation(&mut self, moves: &[Move]) -> RecordNodeMut<'_> {
        let main = self.moves();
        if moves.len() > main.len() && moves.starts_with(&main) {
            self.add_line(&main).replace(NoteKind::End, Some(""));
        }
        self.add_line(moves)
    }

    /// The node at the end of these moves, if they are in the record.
    pub fn find(&self, moves: &[Move]) -> Option<RecordNode<'_>> {
        moves.iter().try_fold(self.root(), |node, &made| node.child(made))
    }

    /// The node with this [`id`](RecordNode::id), if the record has one.
    pub fn get(&self, id: NodeId) -> Option<RecordNode<'_>> {
        (id <= self.tree.newest()).then(|| self.node(id))
    }

    /// What the file left open, and no option settled.
    pub fn doubts(&self) -> &[RecordDoubt] {
        &self.doubts
    }

    /// The doubt about the encoding, if it falls on any of this record's text.
    pub fn garbling(&self) -> Option<RecordDoubt> {
        self.doubts.iter().copied().find(|doubt| self.is_garbled && matches!(doubt, RecordDoubt::Encoding(_)))
    }

    /// How many moves were a prescribed opening. Managers that do not say leave those moves without a time.
    pub fn opening_length(&self) -> usize {
        const LONGEST_OPENING: usize = 30;
        let is_timed: Vec<bool> = self.main_line().map(|node| node.time().is_some()).collect();
        let untimed = is_timed.iter().position(|&is_timed| is_timed).unwrap_or(0);
        let is_clocked =
            2 * is_timed.iter().filter(|&&is_timed| is_timed).count() >= is_timed.len() - untimed;
        // The first release's board named only the opening rule, and none lays more than five stones.
        let named = self.remark.lines().next().and_then(|line| line.strip_prefix("Opening: "));
        match self.prescribed_moves {
            0 if named.is_some_and(|name| name.parse::<OpeningRule>().is_ok()) => is_timed.len().min(5),
            0 if is_clocked && untimed <= LONGEST_OPENING => untimed,
            stated => stated,
        }
    }

    /// Makes these moves the start of the main line. What was the main line stays as a variation.
    pub(crate) fn promote_line(&mut self, moves: &[Move]) {
        let mut node = self.add_line(moves).id;
        while let Some(parent) = self.tree.parent(node) {
            self.tree.put_first(node);
            self.notes.remove(parent, NoteKind::End);
            node = parent;
        }
    }

    /// Makes these moves the whole main line. The moves after them go if they are one bare line, and otherwise
    /// stay as variations.
    pub(crate) fn end_after(&mut self, moves: &[Move]) {
        self.promote_line(moves);
        let end = self.add_line(moves).id;
        let Some(next) = self.node(end).first_child() else { return };
        let mut later = successors(Some(next), |node| node.first_child());
        if later.all(|node| !node.has_notes() && node.next_sibling().is_none()) {
            self.remove_line(&next.moves());
        } else {
            self.node_mut(end).replace(NoteKind::End, Some(""));
        }
    }

    /// Cuts off the node at the end of these moves, with all below it. Earlier ids no longer hold.
    pub(crate) fn remove_line(&mut self, moves: &[Move]) {
        let old = self.clone();
        let Some(cut) = old.find(moves) else { return };
        (self.tree, self.notes) = Default::default();
        let mut waiting = VecDeque::from([(old.root(), NodeId::ROOT)]);
        while let Some((node, copy)) = waiting.pop_front() {
            node.notes().for_each(|(kind, text)| self.notes.add(copy, kind, text));
            for child in node.children().filter(|child| child.id != cut.id) {
                waiting.push_back((child, self.tree.add(copy, old.tree.value(child.id))));
            }
        }
    }

    /// `id` must come from this record, or from one that it is a clone of.
    pub(crate) fn node(&self, id: NodeId) -> RecordNode<'_> {
        RecordNode { record: self, id }
    }

    pub(crate) fn node_mut(&mut self, id: NodeId) -> RecordNodeMut<'_> {
        RecordNodeMut { record: self, id }
    }

    /// Every node from the root on, parents before their children.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = RecordNode<'_>> {
        self.tree.ids().map(|id| self.node(id))
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.main_line().count() + 1 < self.tree.len()
    }

    pub(crate) fn board_size(&self) -> Size {
        self.size.unwrap_or(Size::STANDARD)
    }

    /// For readers: adds a last child, within the limits.
    pub(super) fn append(&mut self, parent: NodeId, made: Move) -> Result<NodeId> {
        if self.node(parent).number() >= MAX_LINE {
            return Err(RecordError::too_large(MAX_LINE, "moves in one line of play"));
        }
        if self.tree.len() > MAX_MOVES {
            return Err(RecordError::too_large(MAX_MOVES, "moves in one game's variations"));
        }
        Ok(self.add_child(parent, made))
    }

    /// For readers of formats without variations: adds a move after the one added last.
    pub(super) fn push(&mut self, made: Move) -> Result<RecordNodeMut<'_>> {
        let added = self.append(self.tree.newest(), made)?;
        Ok(self.node_mut(added))
    }

    /// The number of the move that [`push`](Record::push) would add.
    pub(super) fn next_number(&self) -> usize {
        self.tree.len()
    }

    /// Renju's openings offer several fifth moves. Those that white did not keep are shown beside the one played.
    pub(super) fn label_rejected_fifths(&mut self, points: impl IntoIterator<Item = Point>) {
        let fifth = self.main_line().take(5).last().map_or(NodeId::ROOT, RecordNode::id);
        for point in points {
            if self.node(fifth).labels().all(|(labelled, _)| labelled != point) {
                self.node_mut(fifth).set_label(point, "5A");
            }
        }
    }

    /// All that people have written in it.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        let header = self.names.iter().chain([&self.remark, &self.result_text]).map(String::as_str);
        header.chain(self.notes.all().map(|(_, text)| text))
    }

    pub(super) fn leave_out(&mut self, what: &'static str) {
        if !self.left_out.contains(&what) {
            self.left_out.push(what);
        }
    }

    fn add_child(&mut self, parent: NodeId, made: Move) -> NodeId {
        let number = self.tree.value(parent).number.wrapping_add(1);
        self.tree.add(parent, Arrival { stone: made.point(), number })
    }
}

/// A position in a [`Record`], with the move that led to it and what is written there.
#[derive(Clone, Copy)]
pub struct RecordNode<'a> {
    pub(super) record: &'a Record,
    id: NodeId,
}

impl<'a> RecordNode<'a> {
    /// The move that led here. The root has none.
    pub fn made(self) -> Option<Move> {
        (self.id != NodeId::ROOT)
            .then(|| self.record.tree.value(self.id).stone.map_or(Move::Pass, Move::Stone))
    }

    /// The side to move here, which is not the one that [`made`](RecordNode::made) the move.
    pub fn turn(self) -> Color {
        if self.number().is_multiple_of(2) { self.record.first } else { !self.record.first }
    }

    /// The position a move earlier.
    pub fn parent(self) -> Option<RecordNode<'a>> {
        self.record.tree.parent(self.id).map(|id| self.record.node(id))
    }

    /// The continuations, the main one first.
    pub fn children(self) -> impl Iterator<Item = RecordNode<'a>> {
        self.record.tree.children(self.id).map(|id| self.record.node(id))
    }

    /// The moves from the root to here.
    pub fn moves(self) -> Vec<Move> {
        let mut moves: Vec<Move> =
            successors(Some(self), |node| node.parent()).filter_map(Self::made).collect();
        moves.reverse();
        moves
    }

    /// The comment, which is empty if there is none.
    pub fn comment(self) -> String {
        self.texts(NoteKind::Comment).flat_map(|text| ["\n", text]).skip(1).collect()
    }

    /// The texts that are shown on points of the board here.
    pub fn labels(self) -> impl Iterator<Item = (Point, &'a str)> {
        self.notes().filter_map(|(kind, text)| match kind {
            NoteKind::Label(point) => Some((point, text)),
            _ => None,
        })
    }

    /// The points that are marked here.
    pub fn marks(self) -> impl Iterator<Item = Point> {
        self.notes().filter_map(|(kind, _)| match kind {
            NoteKind::Mark(point) => Some(point),
            _ => None,
        })
    }

    /// How long the move took.
    pub fn time(self) -> Option<Duration> {
        self.texts(NoteKind::Time).next()?.parse().ok().map(Duration::from_millis)
    }

    pub(crate) fn is_mistake(self) -> bool {
        self.texts(NoteKind::Mistake).next().is_some()
    }

    /// Whether the game stops here, though moves follow.
    pub(crate) fn is_end(self) -> bool {
        self.texts(NoteKind::End).next().is_some() && self.first_child().is_some()
    }

    /// A handle for [`Record::get`], which can be kept while the record is written on.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// How many moves lead here.
    pub(crate) fn number(self) -> usize {
        self.record.tree.value(self.id).number.into()
    }

    pub(crate) fn child(self, made: Move) -> Option<RecordNode<'a>> {
        self.children().find(|child| child.made() == Some(made))
    }

    pub(crate) fn first_child(self) -> Option<RecordNode<'a>> {
        self.record.tree.first_child(self.id).map(|id| self.record.node(id))
    }

    /// The first child, unless the game stops here.
    pub(crate) fn next_in_line(self) -> Option<RecordNode<'a>> {
        self.first_child().filter(|_| !self.is_end())
    }

    pub(crate) fn next_sibling(self) -> Option<RecordNode<'a>> {
        self.record.tree.next_sibling(self.id).map(|id| self.record.node(id))
    }

    pub(super) fn has_notes(self) -> bool {
        self.notes().next().is_some()
    }

    pub(super) fn texts(self, wanted: NoteKind) -> impl Iterator<Item = &'a str> {
        self.notes().filter(move |&(kind, _)| kind == wanted).map(|(_, text)| text)
    }

    fn notes(self) -> impl Iterator<Item = (NoteKind, &'a str)> {
        self.record.notes.of(self.id)
    }
}

impl fmt::Debug for RecordNode<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("RecordNode").field(&self.moves()).finish()
    }
}

/// A position in a [`Record`] that can be written on. It comes from [`Record::add_line`].
#[derive(Debug)]
pub struct RecordNodeMut<'a> {
    record: &'a mut Record,
    id: NodeId,
}

impl<'a> RecordNodeMut<'a> {
    /// Goes on with this move, which is added as a last variation unless it is there already.
    pub fn then(self, next: Move) -> RecordNodeMut<'a> {
        let known = self.record.node(self.id).child(next);
        let id = known.map(RecordNode::id).unwrap_or_else(|| self.record.add_child(self.id, next));
        RecordNodeMut { id, ..self }
    }

    /// Replaces the comment. An empty one removes it.
    pub fn set_comment(&mut self, comment: &str) -> &mut Self {
        self.replace(NoteKind::Comment, Some(comment).filter(|comment| !comment.is_empty()))
    }

    /// Replaces the text on a point. An empty one removes it.
    pub fn set_label(&mut self, point: Point, label: &str) -> &mut Self {
        self.replace(NoteKind::Label(point), Some(label).filter(|label| !label.is_empty()))
    }

    /// Marks a point, or takes its mark away.
    pub fn set_mark(&mut self, point: Point, is_marked: bool) -> &mut Self {
        self.replace(NoteKind::Mark(point), is_marked.then_some(""))
    }

    /// Says how long the move took, to the millisecond.
    pub fn set_time(&mut self, time: Option<Duration>) -> &mut Self {
        self.replace(NoteKind::Time, time.map(|time| time.as_millis().to_string()).as_deref())
    }

    pub(crate) fn set_mistake(&mut self, is_mistake: bool) -> &mut Self {
        // One that is marked already keeps its emphasis.
        if self.record.node(self.id).is_mistake() == is_mistake {
            return self;
        }
        self.replace(NoteKind::Mistake, is_mistake.then_some("1"))
    }

    pub(crate) fn id(&self) -> NodeId {
        self.id
    }

    pub(super) fn replace(&mut self, kind: NoteKind, text: Option<&str>) -> &mut Self {
        self.record.notes.remove(self.id, kind);
        if let Some(text) = text {
            self.record.notes.add(self.id, kind, text);
        }
        self
    }
}
