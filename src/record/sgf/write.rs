//! From records to SGF.

use std::fmt::{self, Write};

use super::values::{letter, letters, result_value, write_opening};
use crate::game::{Color, Move};
use crate::record::flat_tree::NodeId;
use crate::record::notes::NoteKind;
use crate::record::record::{Record, RecordNode};

const MOVES_PER_LINE: usize = 8;

impl Record {
    /// The record as SGF, which holds all of it. But `t20` is a pass there on a board that lacks the point, so
    /// [`write`](Record::write) refuses a record with that illegal move.
    pub fn to_sgf(&self) -> String {
        self.sgf().to_string()
    }

    /// The same, for writing as it is made.
    pub(crate) fn sgf(&self) -> impl fmt::Display {
        Sgf(self)
    }

    /// For the readers of other formats: keeps a fact about the game that only SGF has a place for.
    pub(crate) fn add_property(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.notes.add(NodeId::ROOT, NoteKind::Property, &format!("{name}[{}]", Escaped(value)));
        }
    }

    /// Such a fact, by its name in SGF: `EV` for the event, `DT` for the date.
    #[cfg(feature = "tools")]
    pub(crate) fn property(&self, name: &str) -> Option<String> {
        let values =
            |text| Some(str::strip_prefix(text, name)?.trim_start()).filter(|rest| rest.starts_with('['));
        let written = self.root().texts(NoteKind::Property).find_map(values)?;
        Some(super::syntax::Property { name: name.into(), written }.value().into_owned())
    }
}

struct Sgf<'a>(&'a Record);

/// Every program takes the first variation of each node for the game. So moves after the game's end are written under
/// a repeat of its last move, and if it has no moves, beside an empty first variation.
impl fmt::Display for Sgf<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let root = self.0.root();
        let repeated = self.0.main_line().last().filter(|end| end.is_end()).map(RecordNode::id);
        let is_fork =
            |node: RecordNode| node.children().nth(1).is_some() || node.made().is_none() && node.is_end();
        let is_branch = |node: RecordNode| Some(node.id()) == repeated || node.parent().is_some_and(is_fork);
        write_root(out, self.0)?;
        write_notes(out, root)?;
        out.write_str(if root.is_end() { "(;XE[1])\n" } else { "\n" })?;
        let mut next = root.first_child();
        while let Some(node) = next {
            if is_branch(node) {
                out.write_char('(')?;
            }
            let made = sgf_move(!node.turn(), node.made().unwrap_or(Move::Pass));
            out.write_str(&made)?;
            write_notes(out, node)?;
            if Some(node.id()) == repeated {
                write!(out, ")\n({made}")?;
            }
            next = node.first_child();
            if node.number().is_multiple_of(MOVES_PER_LINE) {
                out.write_char('\n')?;
            }
            // At the end of a line, every variation closes up to the one that has a sibling still to come.
            let mut ending = Some(node);
            while let (None, Some(ended)) = (next, ending) {
                (next, ending) = (ended.next_sibling(), ended.parent());
                if is_branch(ended) {
                    out.write_str(if next.is_some() { ")\n" } else { ")" })?;
                }
            }
        }
        out.write_str(")\n")
    }
}

/// Opens a tree and writes the header and the set-up. More properties of the root may follow.
pub(crate) fn sgf_root(record: &Record) -> String {
    let mut out = String::new();
    write_root(&mut out, record).expect("a string takes any text");
    out
}

fn write_root(out: &mut impl Write, record: &Record) -> fmt::Result {
    write!(out, "(;FF[4]GM[4]CA[UTF-8]AP[Sente:{}]", env!("CARGO_PKG_VERSION"))?;
    match record.board_size() {
        size if size.is_square() => write!(out, "SZ[{}]", size.width())?,
        size => write!(out, "SZ[{}:{}]", size.width(), size.height())?,
    }
    let rule = record.rule.map(|rule| rule.number().to_string()).or_else(|| record.rule_name.clone());
    let [black, white] = &record.names;
    let header = [
        ("RU", rule.as_deref().unwrap_or_default()),
        ("PB", black),
        ("PW", white),
        ("RE", result_value(record.result, &record.result_text)),
        ("GC", &record.remark),
    ];
    for (name, value) in header.into_iter().filter(|(_, value)| !value.is_empty()) {
        write_property(out, name, [Escaped(value)])?;
    }
    write_property(out, "OS", Some(record.prescribed_moves).filter(|&count| count > 0))?;
    write_property(out, "XO", record.opening.as_ref().map(write_opening))?;
    write_property(out, "XD", record.draw_limit)?;
    for (name, color) in [("AB", Color::Black), ("AW", Color::White)] {
        let stones = record.stones.iter().filter(|&&(_, owner)| owner == color);
        write_property(out, name, stones.map(|&(point, _)| letters(point)))?;
    }
    let is_usual_start = record.stones.is_empty() && record.first == Color::Black;
    write_property(out, "PL", (!is_usual_start).then(|| letter(record.first)))
}

/// A node with one move.
pub(crate) fn sgf_move(color: Color, made: Move) -> String {
    [";", letter(color), "[", &made.point().map(letters).unwrap_or_default(), "]"].concat()
}

fn write_notes(out: &mut fmt::Formatter, node: RecordNode) -> fmt::Result {
    if !node.has_notes() {
        return Ok(());
    }
    node.texts(NoteKind::Property).try_for_each(|written| out.write_str(written))?;
    let time = node.time().filter(|_| node.made().is_some()).map(|time| format!("{}ms", time.as_millis()));
    let mut comment = node.texts(NoteKind::Comment);
    if let Some(first) = time.as_deref().or_else(|| comment.next()) {
        write!(out, "C[{}", Escaped(first))?;
        comment.try_for_each(|more| write!(out, "\n{}", Escaped(more)))?;
        out.write_char(']')?;
    }
    write_property(out, "BM", node.texts(NoteKind::Mistake).next().map(Escaped))?;
    write_property(
        out,
        "LB",
        node.labels().map(|(point, text)| format!("{}:{}", letters(point), Escaped(text))),
    )?;
    write_property(out, "MA", node.marks().map(letters))?;
    write_property(out, "XP", node.texts(NoteKind::Played).next().map(Escaped))
}

/// Writes nothing if there are no values.
fn write_property(
    out: &mut impl Write,
    name: &str,
    values: impl IntoIterator<Item = impl fmt::Display>,
) -> fmt::Result {
    let names = std::iter::once(name).chain(std::iter::repeat(""));
    names.zip(values).try_for_each(|(name, value)| write!(out, "{name}[{value}]"))
}

/// Text that cannot end its value.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .chars()
            .try_for_each(|c| if matches!(c, '\\' | ']') { write!(out, "\\{c}") } else { out.write_char(c) })
    }
}
