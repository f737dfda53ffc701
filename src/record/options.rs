//! What a caller can tell the readers and writers.

use encoding_rs::Encoding;

use super::error::{RecordErrorKind, Result};
use crate::game::{Color, Rows, Rule, Size};

/// Supplies what a file leaves open. What a file states outright, such as SGF's `RU` and `SZ`, stands.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rule. It also outranks one that is only implied, as by the name of a league.
    pub rule: Option<Rule>,
    /// The board.
    pub size: Option<Size>,
    /// How a typed list counts rows. Every other format has its own convention.
    pub rows: Rows,
    /// How it counts them instead where a game's moves run together, as in `h8i7f10`, which is how managers write.
    pub run_together_rows: Option<Rows>,
    /// The text's encoding, such as `gbk`, `big5` or `windows-1251`. It outranks the one that the file names.
    pub encoding: Option<String>,
    /// The file's name. Gomocup's archives keep the winner's colour there, and its ending tells formats
    /// apart that look alike.
    pub file_name: String,
    /// Whether the lines of a typed list are one game, or a game each.
    pub joins_lines: Option<bool>,
    /// Whether a binary `.pos` counts along the rows, as RenLib does, or down the columns, as Yixin-Board does.
    pub counts_along_rows: Option<bool>,
    /// Who makes the first move of a list that does not say.
    pub first: Option<Color>,
    /// The colour of the player whom a `.rec` names first.
    pub first_named: Option<Color>,
}

impl ReadOptions {
    /// The file's name without its folder, in lower case, as the stem and the ending.
    pub(super) fn name_parts(&self) -> (String, String) {
        let name = self.file_name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        (stem.to_owned(), ending.to_owned())
    }
}

/// For the formats that leave these to the writer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// How a list counts rows.
    pub rows: Rows,
    /// The encoding of the text in a psq or a RenLib file, in place of UTF-8. Their programs use the
    /// code page of the Windows that they run on.
    pub encoding: Option<String>,
}

/// By the web's name for it, or by the number of a Windows code page, as in `cp936`.
pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding> {
    let code_page = || {
        let (maker, number) = label.trim().split_at(label.trim().find(|c: char| c.is_ascii_digit())?);
        let maker = maker.trim_end_matches(['-', '_', ' ']).to_ascii_lowercase();
        let is_known = ["", "cp", "ms", "win", "windows"].contains(&maker.as_str());
        codepage::to_encoding_no_replacement(number.parse().ok().filter(|_| is_known)?)
    };
    Encoding::for_label_no_replacement(label.as_bytes())
        .or_else(code_page)
        .ok_or_else(|| RecordErrorKind::UnknownEncoding(label.to_owned()).into())
}
