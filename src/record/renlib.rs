//! RenLib's `.lib`: a tree of variations on 15x15, with no names or result. It states no rule, but is renju's.
//!
//! After the header the nodes follow in pre-order, each a point and flags, then its comment and its board
//! text. RenLib shows a node's board text on that node's point while its parent is on the board, so in a
//! record it is the parent's label. A label or a mark away from any move is a node flagged as no move.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;

use encoding_rs::Encoding;

use super::error::{RecordDoubt, RecordError, Result};
use super::flat_tree::NodeId;
use super::limits::MAX_MARKS;
use super::notes::NoteKind;
use super::options::ReadOptions;
use super::record::{Record, RecordNode};
use crate::game::{Move, Point, Rule, Size};

pub(super) const SIGNATURE: &[u8] = b"\xffRenLib\xff";
/// What follows the signature: version 3.4, and ten spare bytes.
const HEADER_END: [u8; 12] = [3, 4, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff];
const HEADER_LENGTH: usize = SIGNATURE.len() + HEADER_END.len();

const HAS_SIBLING: u8 = 0x80;
const NO_CHILD: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARK: u8 = 0x10;
const COMMENT: u8 = 0x08;
const START: u8 = 0x04;
const NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow, big-endian.
const EXTENDED: u8 = 0x01;
const BOARD_TEXT: u16 = 0x0001;
/// Parts a comment's title from its body.
const TITLE_END: char = '\u{8}';

pub(super) fn game(bytes: &[u8], encoding: &'static Encoding, options: &ReadOptions) -> Result<Record> {
    let mut reader = LibReader { bytes, at: HEADER_LENGTH, encoding, is_garbled: false, marks: 0 };
    if let Some(at) = bytes.iter().zip(SIGNATURE).position(|(found, wanted)| found != wanted) {
        return Err(RecordError::malformed("this is not RenLib's header").at_byte(at));
    }
    if bytes.len() < reader.at {
        return Err(RecordError::cut_short("the end of its header").at_byte(bytes.len()));
    }
    let rule = options.rule.or(Some(Rule::Renju));
    let mut record = Record { rule, size: Some(Size::STANDARD), ..Record::default() };
    let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    // The parents of the nodes still to come, the next one's last. A saved branch announces some that never come.
    let mut parents = vec![NodeId::ROOT];
    while let Some(parent) = parents.pop_if(|_| reader.at < end) {
        let at = reader.at;
        let (node, flags) = reader.node(&mut record, parent).map_err(|error| error.at_byte(at))?;
        parents.extend((flags & HAS_SIBLING != 0).then_some(parent));
        parents.extend((flags & NO_CHILD == 0).then_some(node));
    }
    if reader.at < end {
        return Err(RecordError::malformed("more follows after the tree's last node").at_byte(reader.at));
    }
    record.doubts.extend(reader.is_garbled.then_some(RecordDoubt::Encoding(encoding.name())));
    record.doubts.extend((!parents.is_empty() && reader.at > HEADER_LENGTH).then_some(RecordDoubt::OpenEnd));
    record.notes.sort();
    Ok(record)
}

struct LibReader<'a> {
    bytes: &'a [u8],
    at: usize,
    encoding: &'static Encoding,
    is_garbled: bool,
    marks: usize,
}

impl<'a> LibReader<'a> {
    /// Returns the node that its children belong to, and its flags.
    fn node(&mut self, record: &mut Record, parent: NodeId) -> Result<(NodeId, u8)> {
        let is_first = self.at == HEADER_LENGTH;
        let [code, flags] = self.pair()?;
        let more_flags = if flags & EXTENDED != 0 { u16::from_be_bytes(self.pair()?) } else { 0 };
        let point = code.checked_sub(1).map(|code| {
            let point = Size::STANDARD.point((code % 16).into(), (code / 16).into());
            point.ok_or_else(|| RecordError::malformed(format!("{:#04x} is no point of the board", code + 1)))
        });
        let point = point.transpose()?;
        let is_move = flags & NO_MOVE == 0 && !(is_first && point.is_none());
        let node =
            if is_move { record.append(parent, point.map_or(Move::Pass, Move::Stone))? } else { parent };
        if flags & (COMMENT | OLD_COMMENT) != 0 {
            let comment = if flags & COMMENT != 0 { self.text()? } else { self.old_text()? };
            let comment = comment.trim_end_matches(TITLE_END).replace("\r\n", "\n").replace(TITLE_END, "\n");
            record.notes.push(node, NoteKind::Comment, &comment);
        }
        if more_flags & BOARD_TEXT != 0 {
            let label = self.text()?;
            if let Some(point) = point {
                record.notes.push(parent, NoteKind::Label(point), &label);
            }
        }
        if let Some(point) = point.filter(|_| flags & MARK != 0) {
            self.marks += 1;
            if self.marks > MAX_MARKS {
                return Err(RecordError::too_large(MAX_MARKS, "marks"));
            }
            record.notes.push(node, NoteKind::Mark(point), "");
        }
        if flags & START != 0 {
            record.leave_out("RenLib's start position");
        }
        Ok((node, flags))
    }

    fn pair(&mut self) -> Result<[u8; 2]> {
        let pair = self.bytes[self.at..]
            .first_chunk()
            .ok_or_else(|| RecordError::cut_short("the tree's last node"))?;
        self.at += 2;
        Ok(*pair)
    }

    /// The pairs of bytes up to and with the first that has such a byte.
    fn pairs_until(&mut self, is_end: fn(u8) -> bool) -> Result<&'a [u8]> {
        let start = self.at;
        while !self.pair()?.into_iter().any(is_end) {}
        Ok(&self.bytes[start..self.at])
    }

    fn text(&mut self) -> Result<Cow<'a, str>> {
        let bytes = self.pairs_until(|byte| byte == 0)?.split(|&byte| byte == 0).next().unwrap_or_default();
        let (text, is_garbled) = self.encoding.decode_without_bom_handling(bytes);
        self.is_garbled |= is_garbled;
        Ok(text)
    }

    /// The first versions knew only ASCII, and set the top bit to end a text.
    fn old_text(&mut self) -> Result<Cow<'a, str>> {
        let chars = self.pairs_until(|byte| byte >= 0x80)?.iter().map(|byte| char::from(byte & 0x7f));
        Ok(chars.filter(|c| !matches!(c, '\0' | '\x7f')).collect())
    }
}

/// `opening` is played before the record's own moves, in place of its set-up. All points must be on 15x15.
pub(super) fn write(
    record: &Record,
    opening: &[Move],
    encode: impl Fn(&str) -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let mut out = [SIGNATURE, &HEADER_END].concat();
    let root = record.root();
    let points = [None].into_iter().chain(opening.iter().map(|made| made.point()));
    let mut lead_in: Vec<Entry> = points.map(|point| Entry { point, ..Entry::default() }).collect();
    let mut below = children(root, None).peekable();
    let start = &mut lead_in[opening.len()];
    let texts = [record.remark.clone(), root.comment()].into_iter().filter(|text| !text.is_empty());
    start.comment = texts.collect::<Vec<_>>().join("\n");
    start.flags = if below.peek().is_none() { NO_CHILD } else { 0 };
    // The root is written only where it is needed. RenLib takes the first pass for it, wherever that stands.
    let has_pass =
        opening.contains(&Move::Pass) || record.nodes().any(|node| node.made() == Some(Move::Pass));
    let has_root = has_pass || !lead_in[0].comment.is_empty() || lead_in[0].flags == NO_CHILD;
    lead_in.iter().skip(usize::from(!has_root)).try_for_each(|entry| entry.write(&mut out, &encode))?;
    // For each level down to the entry being written, the siblings that are still to come.
    let mut levels = vec![below];
    while let Some(siblings) = levels.last_mut() {
        let Some(mut entry) = siblings.next() else {
            levels.pop();
            continue;
        };
        entry.flags |= if siblings.peek().is_some() { HAS_SIBLING } else { 0 };
        let mut below = entry.node.map(|node| children(node, entry.point).peekable());
        entry.flags |= if below.as_mut().and_then(Peekable::peek).is_none() { NO_CHILD } else { 0 };
        entry.write(&mut out, &encode)?;
        levels.extend(below);
    }
    Ok(out)
}

/// A node of the file.
#[derive(Default)]
struct Entry<'a> {
    node: Option<RecordNode<'a>>,
    point: Option<Point>,
    flags: u8,
    comment: String,
    label: &'a str,
}

/// The entries below a node. A mark on `own_point` is a flag of the node itself.
fn children(node: RecordNode<'_>, own_point: Option<Point>) -> impl Iterator<Item = Entry<'_>> {
    let (mut labels, mut marks) = (BTreeMap::new(), BTreeSet::new());
    labels.extend(node.labels());
    marks.extend(node.marks().filter(|&mark| Some(mark) != own_point));
    let points = node.children().filter_map(|child| child.made()?.point());
    let mut on_moves: BTreeMap<Point, &str> =
        points.filter_map(|point| labels.remove_entry(&point)).collect();
    let moves = node.children().map(move |child| {
        let point = child.made().and_then(Move::point);
        let flags = if child.marks().any(|mark| Some(mark) == point) { MARK } else { 0 };
        let label = point.and_then(|point| on_moves.remove(&point)).unwrap_or_default();
        Entry { node: Some(child), point, flags, comment: child.comment(), label }
    });
    let no_move = |point, flags, label| Entry { point: Some(point), flags, label, ..Entry::default() };
    let labels = labels.into_iter().map(move |(point, label)| no_move(point, NO_MOVE, label));
    let marks = marks.into_iter().map(move |point| no_move(point, NO_MOVE | MARK, ""));
    let is_on_board = |entry: &Entry| entry.point.is_some_and(|point| Size::STANDARD.contains(point));
    moves.chain(labels.chain(marks).filter(is_on_board))
}

impl Entry<'_> {
    fn write(&self, out: &mut Vec<u8>, encode: impl Fn(&str) -> Result<Vec<u8>>) -> Result<()> {
        let flag = |text: &str, flag| if text.is_empty() { 0 } else { flag };
        out.push(self.point.map_or(0, |point| (16 * point.y() + point.x() + 1) as u8));
        out.push(self.flags | flag(&self.comment, COMMENT) | flag(self.label, EXTENDED));
        if !self.label.is_empty() {
            out.extend(BOARD_TEXT.to_be_bytes());
        }
        let comment = self
            .comment
            .replace(TITLE_END, " ")
            .replacen('\n', &TITLE_END.to_string(), 1)
            .replace('\n', "\r\n");
        for text in [comment.as_str(), self.label].into_iter().filter(|text| !text.is_empty()) {
            out.extend(encode(&text.replace('\0', " "))?);
            out.resize((out.len() + 1).next_multiple_of(2), 0);
        }
        Ok(())
    }
}
