//! The formats, and writing a record in one.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use encoding_rs::UTF_8;

use super::error::{RecordError, RecordErrorKind, Result};
use super::limits::MAX_COMMENT;
use super::notes::NoteKind;
use super::options::{WriteOptions, encoding_named};
use super::record::Record;
use super::{list, psq, renlib, sav};
use crate::game::{Color, Move, Point, Rule, Size};

/// A kind of file. All can be read, and the first five written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The Smart Game Format, which alone holds all of a [`Record`].
    Sgf,
    /// Piskvork's and Gomocup's `.psq`.
    Psq,
    /// Moves as text, such as `h8i7` or `1. h8 i7`.
    List,
    /// RenLib's `.lib`.
    RenLib,
    /// Yixin-Board's `.sav`.
    Sav,
    /// The binary `.pos` of Yixin-Board and RenLib.
    BinaryPos,
    /// Gomocup's `.rec` of 2005.
    Rec,
    /// RenjuNet's database, `.rif`.
    Rif,
    /// The games of playok.
    Playok,
    /// The records of China's computer games contest.
    Ccgc,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Format::Sgf => "SGF",
            Format::List => "a list of moves",
            Format::RenLib => "RenLib",
            Format::BinaryPos => "binary pos",
            Format::Ccgc => "CCGC",
            Format::Psq => "psq",
            Format::Sav => "sav",
            Format::Rec => "rec",
            Format::Rif => "rif",
            Format::Playok => "playok",
        })
    }
}

impl Format {
    /// The format to write a file of this name in. SGF is the default, since it loses nothing.
    pub fn of_path(path: &Path) -> Format {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("psq") => Format::Psq,
            Some("pos" | "txt") => Format::List,
            Some("lib") => Format::RenLib,
            Some("sav") => Format::Sav,
            _ => Format::Sgf,
        }
    }

    /// Whether games that are written one after the other make one file.
    pub fn holds_many(self) -> bool {
        matches!(self, Format::Sgf | Format::List)
    }
}

impl Record {
    /// The record as a file. It is refused if the format cannot hold its main line; what else the format
    /// has no place for is left out, as [`losses`](Record::losses) tells.
    ///
    /// ```
    /// use sente::{Format, Record, WriteOptions};
    ///
    /// let record = Record::read(b"(;GM[4];B[hh]C[the centre];W[ig])")?;
    /// assert_eq!(record.write(Format::List, &WriteOptions::default())?, b"h8i7\n");
    /// assert_eq!(record.losses(Format::List), ["comments"]);
    /// # Ok::<(), sente::RecordError>(())
    /// ```
    pub fn write(&self, format: Format, options: &WriteOptions) -> Result<Vec<u8>> {
        let unwritable = |cause: String| RecordError::from(RecordErrorKind::Unwritable(cause));
        let encoding = options.encoding.as_deref().map_or(Ok(UTF_8), encoding_named)?;
        if encoding.output_encoding() != encoding {
            return Err(unwritable(format!("{format} cannot be written in {}", encoding.name())));
        }
        let encode = |text: &str| match encoding.encode(text) {
            (bytes, _, false) => Ok(bytes.into_owned()),
            _ => Err(unwritable(format!("its text has letters that {} lacks", encoding.name()))),
        };
        let size = self.board_size();
        let moves = || [self.opening(), self.moves()].concat();
        let points = || {
            let points: Option<Vec<Point>> = moves().into_iter().map(Move::point).collect();
            points.ok_or_else(|| {
                unwritable(format!("in {format} black must begin and the colours take turns, without a pass"))
            })
        };
        match format {
            Format::Sgf if self.has_move_like_a_pass() => {
                Err(unwritable("a move is off the board, on the point that means a pass".to_owned()))
            }
            Format::Sgf => Ok(self.to_sgf().into_bytes()),
            Format::Psq => encode(&psq::write(self, &points()?)),
            Format::List => Ok(list::write(&moves(), options.rows, size).into_bytes()),
            Format::Sav => Ok(sav::write(&points()?, size).into_bytes()),
            Format::RenLib if size != Size::STANDARD => {
                Err(unwritable(format!("RenLib's board is 15x15, not {size}")))
            }
            Format::RenLib if self.leaves_the_board() => {
                Err(unwritable("a move is off the board".to_owned()))
            }
            Format::RenLib if self.longest_comment() > MAX_COMMENT => {
                Err(RecordError::too_large(MAX_COMMENT, "bytes in a comment"))
            }
            Format::RenLib => renlib::write(self, &self.opening(), encode),
            _ => Err(unwritable(format!("{format} is only read, not written"))),
        }
    }

    /// What a file in this format would lack of the file that the record was read from, in words.
    pub fn losses(&self, format: Format) -> Vec<String> {
        let (is_sgf, is_list, is_psq) =
            (format == Format::Sgf, format == Format::List, format == Format::Psq);
        let holds_study = is_sgf || format == Format::RenLib;
        let rule_name =
            self.rule_name.as_ref().filter(|name| self.rule.is_some_and(|rule| name.parse() != Ok(rule)));
        let implied_rule = (format == Format::RenLib).then_some(Rule::Renju);
        let header = [
            (!is_sgf && self.rule.is_some() && self.rule != implied_rule, "the rule"),
            (!is_sgf && self.prescribed_moves > 0, "which moves were prescribed"),
            (!is_sgf && self.opening.is_some(), "the opening rule"),
            (!is_sgf && self.draw_limit.is_some(), "the limit on moves"),
            (is_sgf && rule_name.is_some(), "the file's own name for the rule"),
            (is_list && self.size.is_some(), "the board size"),
            (!is_sgf && !is_psq && self.names.iter().any(|name| !name.is_empty()), "the players' names"),
            (!is_sgf && self.result.is_some(), "the stated result"),
            (!is_sgf && !self.stones.is_empty(), "the set-up (its stones become moves)"),
            (!holds_study && !self.remark.is_empty(), "comments"),
            (!holds_study && self.has_variations(), "variations"),
        ];
        let header = header.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what));
        let mut lost: BTreeSet<String> =
            header.chain(self.left_out.iter().copied()).map(String::from).collect();
        for (kind, text) in self.notes.all().filter(|_| !is_sgf) {
            let what = match kind {
                NoteKind::Comment if !holds_study => "comments".into(),
                NoteKind::Label(_) if !holds_study => "labels".into(),
                NoteKind::Mark(_) if !holds_study => "marks".into(),
                NoteKind::Time if !is_psq => "move times".into(),
                NoteKind::End if holds_study => "where the game ended".into(),
                NoteKind::Played => "which line was played".into(),
                NoteKind::Mistake => "which moves are mistakes".into(),
                NoteKind::Property if lost.len() < MAX_LOSSES => {
                    format!("the SGF property {}", text.split('[').next().unwrap_or(text))
                }
                NoteKind::Property => "more SGF properties".into(),
                _ => continue,
            };
            lost.insert(what);
        }
        lost.into_iter().collect()
    }

    /// Moves from the empty board that lead to the set-up, with passes where one side has too few stones.
    fn opening(&self) -> Vec<Move> {
        let mut stones =
            Color::BOTH.map(|color| self.stones.iter().filter(move |&&(_, owner)| owner == color));
        let (mut moves, mut laid) = (Vec::new(), 0);
        while laid < self.stones.len() || moves.len() % 2 != self.first.index() {
            let stone = stones[moves.len() % 2].next();
            laid += usize::from(stone.is_some());
            moves.push(stone.map_or(Move::Pass, |&(point, _)| point.into()));
        }
        moves
    }

    fn longest_comment(&self) -> usize {
        let lengths = self.nodes().map(|node| node.texts(NoteKind::Comment).map(|text| text.len() + 1).sum());
        lengths.fold(self.remark.len(), usize::max)
    }

    /// SGF's `tt` is a pass on a board that has no such point.
    fn has_move_like_a_pass(&self) -> bool {
        let tt = Point::new(19, 19);
        !self.board_size().contains(tt) && self.nodes().any(|node| node.made() == Some(tt.into()))
    }

    fn leaves_the_board(&self) -> bool {
        let played = self.nodes().filter_map(|node| node.made()?.point());
        !played
            .chain(self.stones.iter().map(|&(point, _)| point))
            .all(|point| self.board_size().contains(point))
    }
}

/// No more are listed by name.
const MAX_LOSSES: usize = 30;
