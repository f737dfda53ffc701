//! What an SGF says about its game as a whole.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::syntax::{Property, Token};
use super::values::read_result;
use crate::game::Rule;
use crate::record::error::{RecordError, RecordErrorKind, Result};
use crate::record::options::{ReadOptions, encoding_named};
use crate::record::record::Record;
use crate::record::text::{excerpt, rule_implied_by};

/// The properties that become fields of a record or are written afresh, and last two that are only consulted.
/// `XS` is the seal of a file that Sente wrote, which holds for no other.
const NAMES: [&str; 13] = ["FF", "GM", "CA", "AP", "XS", "SZ", "RU", "PB", "PW", "RE", "GC", "GN", "KM"];

/// The encodings that the `CA`s name. They have to be found in the bytes, since in Big5 and GBK a character can
/// end in the byte of a backslash or a bracket.
pub(in crate::record) fn declared_encodings(bytes: &[u8]) -> impl Iterator<Item = &'static Encoding> {
    const LONGEST_LABEL: usize = 40;
    let is_start =
        |window: &[u8]| window[1..].eq_ignore_ascii_case(b"CA[") && !window[0].is_ascii_alphabetic();
    bytes.windows(4).enumerate().filter(move |(_, window)| is_start(window)).filter_map(|(at, _)| {
        let value = &bytes[at + 4..bytes.len().min(at + 4 + LONGEST_LABEL)];
        encoding_named(str::from_utf8(value.split(|&byte| byte == b']').next()?).ok()?).ok()
    })
}

/// The first value of each such property. Some programs put them in a later node, so the whole main line counts.
#[derive(Default)]
pub(super) struct Header<'a>([Option<(usize, Cow<'a, str>)>; NAMES.len()]);

impl<'a> Header<'a> {
    pub(super) fn consumes(property: &Property) -> bool {
        NAMES[..NAMES.len() - 2].contains(&&*property.name)
    }

    pub(super) fn scan(tokens: impl Iterator<Item = (usize, Token<'a>)>) -> Header<'a> {
        let mut header = Header::default();
        for (line, token) in tokens.take_while(|(_, token)| !matches!(token, Token::Close)) {
            if let Token::Property(property) = token
                && let Some(place) = NAMES.iter().position(|&name| name == property.name)
            {
                header.0[place].get_or_insert_with(|| (line, property.value()));
            }
        }
        header
    }

    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.entry(name).map(|(_, text)| text)
    }

    fn entry(&self, name: &str) -> Option<(usize, &str)> {
        let (line, text) = self.0[NAMES.iter().position(|&known| known == name)?].as_ref()?;
        Some((*line, text.trim())).filter(|(_, text)| !text.is_empty())
    }

    /// A record without stones or moves.
    pub(super) fn record(&self, options: &ReadOptions) -> Result<Record> {
        // 1 is Go's number and 5 is nine men's morris's, but gomoku programs write both.
        if let Some((line, _)) = self.entry("GM").filter(|(_, game)| !["1", "4", "5"].contains(game)) {
            return Err(RecordError::from(RecordErrorKind::OtherGame).on_line(line));
        }
        let size = self.entry("SZ").map(|(line, size)| {
            size.parse().map_err(|cause| RecordError::bad_value(format!("SZ: {cause}")).on_line(line))
        });
        let stated: Option<Rule> = self.text("RU").and_then(|rule| rule.parse().ok());
        // The ORC server ends a game's name with ": RIF rule".
        let in_name = || {
            let (name, last_word) = self.text("GN")?.rsplit_once(':')?.1.rsplit_once(' ')?;
            last_word.eq_ignore_ascii_case("rule").then_some(name)
        };
        let implied = || rule_implied_by(self.text("RU").or_else(in_name)?);
        let text = |name| self.text(name).unwrap_or_default().to_owned();
        Ok(Record {
            rule: stated.or(options.rule).or_else(implied),
            rule_name: self.text("RU").filter(|_| stated.is_none()).map(excerpt),
            size: size.transpose()?.or(options.size),
            names: ["PB", "PW"].map(text),
            result: self.text("RE").and_then(read_result),
            result_text: text("RE"),
            remark: text("GC"),
            ..Record::default()
        })
    }
}
