//! What can be wrong with a record, or in doubt, and where.

use std::fmt;

use crate::game::{IllegalMove, Move, Outcome, Rows, Rule, Size};

/// A record that cannot be read, played through or written.
///
/// ```
/// use sente::{Record, RecordErrorKind};
///
/// let error = Record::read(b"(;GM[4]\n;B[hh];W[h").unwrap_err();
/// assert!(matches!(error.kind(), RecordErrorKind::CutShort(_)));
/// assert_eq!((error.place().game, error.place().line), (Some(1), Some(2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.describe(Rows::Top, Size::LARGEST))]
pub struct RecordError(Box<(RecordPlace, RecordErrorKind)>);

/// As much as is known of where a fault lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordPlace {
    /// The game of the file, from 1.
    pub game: Option<usize>,
    /// The line of a text file, from 1.
    pub line: Option<usize>,
    /// The offset in a binary file, from 0.
    pub byte: Option<usize>,
    /// The move, from 1.
    pub move_number: Option<usize>,
}

/// The cause of a [`RecordError`]. The texts that it carries are for people, and may be reworded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordErrorKind {
    /// The file is empty, or in no format that is known.
    #[error("it holds no game in a format that Sente reads")]
    NoGame,
    /// The file ends before the thing named.
    #[error("the file ends before {0}")]
    CutShort(&'static str),
    /// The file breaks its format, so that nothing after this place can be read.
    #[error("{0}")]
    Malformed(String),
    /// One game has a value that makes no sense. The games after it can still be read.
    #[error("{0}")]
    BadValue(String),
    /// A limit is passed.
    #[error("it is over the limit of {limit} {of}")]
    #[non_exhaustive]
    TooLarge {
        /// The most that is allowed.
        limit: usize,
        /// What is counted.
        of: &'static str,
    },
    /// No text encoding has this name.
    #[error(
        "no text encoding is called {0:?}; the names are those of the web, such as gbk and big5, or code pages, such as cp1251"
    )]
    UnknownEncoding(String),
    /// The file names this rule, which is not known.
    #[error("its rule {0:?} is unknown")]
    UnknownRule(String),
    /// The SGF is of a game such as chess.
    #[error("it is not a game of gomoku or renju, which is GM[4]")]
    OtherGame,
    /// The SGF has the marks of a game of Go. Supplying a rule has it read all the same.
    #[error("it is a game of Go, not of gomoku or renju")]
    Go,
    /// A move or a set-up stone breaks the rules.
    #[error("{1}")]
    Illegal(Move, IllegalMove),
    /// The format that was asked for has no way to say this.
    #[error("{0}")]
    Unwritable(String),
}

pub(super) type Result<T, E = RecordError> = std::result::Result<T, E>;

impl From<RecordErrorKind> for RecordError {
    fn from(kind: RecordErrorKind) -> RecordError {
        RecordError(Box::new((RecordPlace::default(), kind)))
    }
}

impl RecordError {
    /// What is wrong.
    pub fn kind(&self) -> &RecordErrorKind {
        &self.0.1
    }

    /// Where it is wrong.
    pub fn place(&self) -> RecordPlace {
        self.0.0
    }

    pub(super) fn malformed(cause: impl fmt::Display) -> RecordError {
        RecordErrorKind::Malformed(cause.to_string()).into()
    }

    pub(super) fn bad_value(cause: impl fmt::Display) -> RecordError {
        RecordErrorKind::BadValue(cause.to_string()).into()
    }

    pub(super) fn cut_short(missing: &'static str) -> RecordError {
        RecordErrorKind::CutShort(missing).into()
    }

    pub(super) fn too_large(limit: usize, of: &'static str) -> RecordError {
        RecordErrorKind::TooLarge { limit, of }.into()
    }

    pub(crate) fn in_game(mut self, number: usize) -> RecordError {
        self.0.0.game.get_or_insert(number);
        self
    }

    pub(super) fn on_line(mut self, line: usize) -> RecordError {
        self.0.0.line.get_or_insert(line);
        self
    }

    pub(super) fn at_byte(mut self, offset: usize) -> RecordError {
        self.0.0.byte.get_or_insert(offset);
        self
    }

    pub(super) fn at_move(mut self, number: usize) -> RecordError {
        self.0.0.move_number.get_or_insert(number);
        self
    }

    /// Whether the rest of the file is lost with it.
    pub(crate) fn is_fatal(&self) -> bool {
        use RecordErrorKind::{CutShort, Malformed, NoGame, TooLarge};
        matches!(self.kind(), NoGame | CutShort(_) | Malformed(_) | TooLarge { .. })
    }

    /// The message, with points named as the reader is used to.
    pub(crate) fn describe(&self, rows: Rows, size: Size) -> String {
        let RecordPlace { game, line, byte, move_number } = self.place();
        let number = |word, number: Option<usize>| number.map(|number| format!("{word} {number}"));
        let mut made = number("move", move_number);
        if let RecordErrorKind::Illegal(what, _) = self.kind() {
            let name = what.name(rows, size);
            made = Some(made.map_or(format!("set-up stone {name}"), |made| format!("{made} ({name})")));
        }
        let spot: Vec<String> =
            [number("line", line), number("byte", byte), made].into_iter().flatten().collect();
        let parts = [number("game", game).unwrap_or_default(), spot.join(", "), self.kind().to_string()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
    }
}

/// Something that a file leaves open, and how it was read for want of an option that settles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum RecordDoubt {
    /// The text does not seem to be in this encoding, which it was read in.
    #[error("its text was read as {0}, which it does not seem to be")]
    Encoding(&'static str),
    /// No rule is stated, and under this one the game would have this other outcome. It comes from
    /// [`Record::doubt_about_rule`](super::record::Record::doubt_about_rule).
    #[error(
        "it states no rule and was read as freestyle, but in {0} the result is: {result}",
        result = .1.map_or("unfinished".to_owned(), |outcome| outcome.to_string())
    )]
    Rule(Rule, Option<Outcome>),
    /// The set-up stones do not tell whose move it is. Black was given it.
    #[error("it does not say whose move it is, so it is black's")]
    Turn,
    /// The file says which seat won, but not the seat's colour. The result was left open.
    #[error("it says which seat won, but not that seat's colour")]
    WinningSeat,
    /// The file does not say which player had black. The first was given it.
    #[error("it does not say who had black, so the first player named has")]
    Players,
    /// Programs disagree on whether the file's numbers run along rows or columns.
    #[error("it was read as Yixin-Board's, and RenLib's are transposed")]
    Transposed,
    /// Lines of moves were read as one game, though each could be a game.
    #[error("its lines were read as one game, but each could be a game")]
    JoinedLines,
    /// Lines of moves were read as a game each, though they could be one.
    #[error("each line was read as a game, but they could be one game")]
    SeparateLines,
    /// The SGF could be a game of Go.
    #[error("it is marked GM[1] and has a board of Go's size, so it may be Go")]
    Go,
    /// The RenLib file ends before its tree does, as a saved branch does, and a file that was cut short.
    #[error("it announces more moves than it holds, as a saved branch does")]
    OpenEnd,
    /// A game is one line of spaced moves with a pass. Sente once wrote such games so, and its rows were read as
    /// [those of moves that run together](super::options::ReadOptions::run_together_rows).
    #[error("it is a line with a pass as Sente once wrote them, so its rows count as a manager's do")]
    SpacedPass,
}
