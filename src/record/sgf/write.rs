//! From records to SGF.

use std::fmt::{self, Write};

use super::values::{letter, letters, result_value};
use crate::game::{Color, Move};
use crate::record::flat_tree::NodeId;
use crate::record::model::{Record, RecordNode};
use crate::record::notes::NoteKind;

const MOVES_PER_LINE: usize = 8;

impl Record {
    /// The record as SGF, which holds all of it.
    pub fn to_sgf(&self) -> String {
        self.sgf().to_string()
    }

    /// The same, for writing as it is made.
    pub(crate) fn sgf(&self) -> impl fmt::Display {
        Sgf(self)
    }

    /// For the readers of other formats: keeps a fact about the game that only SGF has a place for.
    pub(in crate::record) fn add_property(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item = impl AsRef<str>>,
    ) {
        let written = property(name, values.into_iter().filter(|value| !value.as_ref().is_empty()));
        if !written.is_empty() {
            self.notes.add(NodeId::ROOT, NoteKind::Property, &written);
        }
    }
}

struct Sgf<'a>(&'a Record);

impl fmt::Display for Sgf<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&sgf_root(self.0))?;
        write_notes(out, self.0.root())?;
        out.write_char('\n')?;
        let mut next = self.0.root().first_child();
        while let Some(node) = next {
            if is_branch(node) {
                out.write_char('(')?;
            }
            out.write_str(&sgf_move(!node.turn(), node.made().unwrap_or(Move::Pass)))?;
            write_notes(out, node)?;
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

fn is_branch(node: RecordNode) -> bool {
    node.parent().is_some_and(|parent| parent.children().nth(1).is_some())
}

/// Opens a tree and writes the header and the set-up. More properties of the root may follow.
pub(crate) fn sgf_root(record: &Record) -> String {
    let mut out = format!("(;FF[4]GM[4]CA[UTF-8]AP[Sente:{}]", env!("CARGO_PKG_VERSION"));
    let size = record.board_size();
    let size = if size.is_square() {
        size.width().to_string()
    } else {
        format!("{}:{}", size.width(), size.height())
    };
    let rule = record.rule.map(|rule| rule.number().to_string()).or_else(|| record.rule_name.clone());
    let [black, white] = &record.names;
    let header = [
        ("SZ", size.as_str()),
        ("RU", &rule.unwrap_or_default()),
        ("PB", black),
        ("PW", white),
        ("RE", result_value(record.result, &record.result_text)),
        ("GC", &record.remark),
    ];
    out.extend(header.map(|(name, value)| property(name, Some(value).filter(|value| !value.is_empty()))));
    for (name, color) in [("AB", Color::Black), ("AW", Color::White)] {
        let stones = record.stones.iter().filter(|&&(_, owner)| owner == color);
        out += &property(name, stones.map(|&(point, _)| letters(point)));
    }
    let is_usual_start = record.stones.is_empty() && record.first == Color::Black;
    out + &property("PL", (!is_usual_start).then(|| letter(record.first)))
}

/// A node with one move.
pub(crate) fn sgf_move(color: Color, made: Move) -> String {
    [";", letter(color), "[", &made.point().map(letters).unwrap_or_default(), "]"].concat()
}

fn write_notes(out: &mut fmt::Formatter, node: RecordNode) -> fmt::Result {
    if !node.has_notes() {
        return Ok(());
    }
    let comment = match (node.time().filter(|_| node.made().is_some()), node.comment()) {
        (Some(time), comment) if comment.is_empty() => format!("{}ms", time.as_millis()),
        (Some(time), comment) => format!("{}ms\n{comment}", time.as_millis()),
        (None, comment) => comment,
    };
    node.texts(NoteKind::Property).try_for_each(|written| out.write_str(written))?;
    out.write_str(&property("C", Some(comment).filter(|comment| !comment.is_empty())))?;
    out.write_str(&property("BM", node.texts(NoteKind::Mistake).next()))?;
    out.write_str(&property("LB", node.labels().map(|(point, text)| format!("{}:{text}", letters(point)))))?;
    out.write_str(&property("MA", node.marks().map(letters)))
}

/// A property as it is written, or nothing if there are no values.
fn property(name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut out = String::new();
    for value in values {
        let escaped = value.as_ref().replace('\\', "\\\\").replace(']', "\\]");
        out.extend([if out.is_empty() { name } else { "" }, "[", &escaped, "]"]);
    }
    out
}
