//! RenLib's `.lib`: a tree of variations on 15x15, with no rule, names or result.
//!
//! After the header the nodes follow in pre-order, each a point and flags, then its comment and its board
//! text. RenLib shows a node's board text on that node's point while its parent is on the board, so in a
//! record it is the parent's label. A label or a mark away from any move is a node flagged as no move.

use std::borrow::Cow;
use std::collections::HashMap;

use encoding_rs::Encoding;

use super::error::{RecordDoubt, RecordError, Result};
use super::flat_tree::NodeId;
use super::model::{Record, RecordNode};
use super::notes::NoteKind;
use super::options::ReadOptions;
use crate::game::{Move, Point, Size};

pub(super) const SIGNATURE: &[u8] = b"\xffRenLib\xff";
/// What follows the signature: version 3.4, and ten spare bytes.
const HEADER_END: [u8; 12] = [3, 4, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff];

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
    let mut reader = Reader { bytes, at: SIGNATURE.len() + HEADER_END.len(), encoding, is_garbled: false };
    if bytes.len() < reader.at {
        return Err(RecordError::cut_short("the end of its header").at_byte(bytes.len()));
    }
    let mut record = Record { rule: options.rule, size: Some(Size::STANDARD), ..Record::default() };
    // The parents of the nodes still to come, the next one's last.
    let mut parents = if reader.at < bytes.len() { vec![NodeId::ROOT] } else { Vec::new() };
    let mut is_first = true;
    while let Some(parent) = parents.pop() {
        let at = reader.at;
        let (node, flags) = reader.node(&mut record, parent, is_first).map_err(|error| error.at_byte(at))?;
        parents.extend((flags & HAS_SIBLING != 0).then_some(parent));
        parents.extend((flags & NO_CHILD == 0).then_some(node));
        // A library that has had no move yet is saved as its root alone.
        if is_first && node == NodeId::ROOT && reader.at == bytes.len() {
            break;
        }
        is_first = false;
    }
    if bytes[reader.at..].iter().any(|&byte| byte != 0) {
        return Err(RecordError::malformed("more follows after the tree's last node").at_byte(reader.at));
    }
    record.doubts.extend(reader.is_garbled.then_some(RecordDoubt::Encoding(encoding.name())));
    record.notes.sort();
    Ok(record)
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    encoding: &'static Encoding,
    is_garbled: bool,
}

impl<'a> Reader<'a> {
    /// Returns the node that its children belong to, and its flags.
    fn node(&mut self, record: &mut Record, parent: NodeId, is_first: bool) -> Result<(NodeId, u8)> {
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
            let comment = comment.trim_matches(TITLE_END).replace("\r\n", "\n").replace(TITLE_END, "\n");
            record.notes.push(node, NoteKind::Comment, &comment);
        }
        if more_flags & BOARD_TEXT != 0 {
            let label = self.text()?;
            point.into_iter().for_each(|point| record.notes.push(parent, NoteKind::Label(point), &label));
        }
        if let Some(point) = point.filter(|_| flags & MARK != 0) {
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
    let comment = [record.remark.as_str(), &root.comment()].join("\n");
    let lead_in = opening.iter().map(|made| Entry { point: made.point(), ..Entry::default() });
    let mut lead_in: Vec<Entry> = [Entry::default()].into_iter().chain(lead_in).collect();
    let mut waiting = children(root, None);
    if let Some(last) = lead_in.last_mut() {
        last.comment = comment.trim_matches('\n').to_owned();
        last.flags = if waiting.is_empty() { NO_CHILD } else { 0 };
    }
    // The root is written only if it has something to say, or if a pass would be taken for it.
    let first_point = lead_in.get(1).or(waiting.last()).and_then(|entry| entry.point);
    let has_root = !lead_in[0].comment.is_empty() || first_point.is_none();
    lead_in.iter().skip(usize::from(!has_root)).try_for_each(|entry| entry.write(&mut out, &encode))?;
    while let Some(mut entry) = waiting.pop() {
        let below = entry.node.map(|node| children(node, entry.point)).unwrap_or_default();
        entry.comment = entry.node.map(RecordNode::comment).unwrap_or_default();
        entry.flags |= if below.is_empty() { NO_CHILD } else { 0 };
        entry.write(&mut out, &encode)?;
        waiting.extend(below);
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

/// The entries below a node, the first one last. A mark on `own_point` is a flag of the node itself.
fn children(node: RecordNode<'_>, own_point: Option<Point>) -> Vec<Entry<'_>> {
    let mut labels: HashMap<Point, &str> = node.labels().collect();
    let mut entries = Vec::new();
    for child in node.children() {
        let point = child.made().and_then(Move::point);
        let flags = if child.marks().any(|mark| Some(mark) == point) { MARK } else { 0 };
        let label = point.and_then(|point| labels.remove(&point)).unwrap_or_default();
        entries.push(Entry { node: Some(child), point, flags, label, ..Entry::default() });
    }
    let no_move =
        |point, flags, label| Entry { point: Some(point), flags: NO_MOVE | flags, label, ..Entry::default() };
    entries.extend(node.labels().filter_map(|(point, _)| Some(no_move(point, 0, labels.remove(&point)?))));
    let mut marks: Vec<Point> = node.marks().filter(|&mark| Some(mark) != own_point).collect();
    marks.sort();
    marks.dedup();
    entries.extend(marks.into_iter().map(|point| no_move(point, MARK, "")));
    entries.retain(|entry| entry.point.is_none_or(|point| Size::STANDARD.contains(point)));
    entries.reverse();
    entries.iter_mut().skip(1).for_each(|entry| entry.flags |= HAS_SIBLING);
    entries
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
