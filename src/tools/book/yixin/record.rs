//! A record's value: a label, a score, a depth with its bound, and text.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use crate::game::{Mirrors, Point, Setup, Symmetry};
use crate::tools::book::Opinion;
use crate::tools::book::notes::Notes;

/// Before the text.
pub const HEAD_BYTES: usize = 5;
const NO_LABEL: u8 = Opinion::NO_LABEL;
const LABELS_START: &str = "@BTXT@";
const LABELS_END: char = '\u{8}';
/// Stands for a mark, since a label without text does not count.
const MARK: &str = "*";

/// How a file's text is to be read.
#[derive(Clone, Copy)]
pub struct Charset {
    pub declares_utf8: bool,
    pub given: Option<&'static Encoding>,
}

impl Charset {
    /// Rapfi, outside Windows, declares an old file to be UTF-8 without converting it. Such a file has both kinds of text.
    fn decode(self, bytes: &[u8]) -> Result<String> {
        let is_utf8 = self.declares_utf8 && str::from_utf8(bytes).is_ok();
        let encoding = self.given.filter(|_| !is_utf8).unwrap_or(UTF_8);
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes).with_context(|| {
            format!("its text is not {}; `sente book add --encoding` takes its code page, such as gbk or cp1251", encoding.name())
        })?;
        Ok(text.replace('\0', ""))
    }
}

/// Parts that are missing count as 0.
pub fn read(value: &[u8], setup: &Setup, charset: Charset, source: &str) -> Result<Notes> {
    let number =
        |at: usize| value.get(at..at + 2).map_or(0, |bytes| i16::from_le_bytes([bytes[0], bytes[1]]));
    let (label, score, depth_and_bound) = (value.first().copied().unwrap_or(0), number(1), number(3));
    let text = charset.decode(value.get(HEAD_BYTES..).unwrap_or_default())?;
    let (labels, comment) = match text.strip_prefix(LABELS_START) {
        Some(rest) => rest.split_once(LABELS_END).unwrap_or((rest, "")),
        None => ("", text.as_str()),
    };
    let labels: BTreeMap<Point, String> =
        labels.split('\n').filter_map(|entry| read_label(entry, setup)).collect();
    let comment = comment.replace(LABELS_END, "\n");
    let has_opinion = (label, score, depth_and_bound) != (NO_LABEL, 0, 0);
    let (depth, bound) = (depth_and_bound >> 2, (depth_and_bound & 3) as u8);
    let opinion = has_opinion.then(|| Opinion { label, score, depth, bound, source: source.to_owned() });
    Ok(Notes { opinion, comment, labels })
}

fn read_label(entry: &str, setup: &Setup) -> Option<(Point, String)> {
    let mut characters = entry.chars();
    let mut coordinate = || Some(characters.next()?.to_digit(36)? as usize);
    let point = setup.size().point_at(coordinate()?, coordinate()?)?;
    Some((point, characters.as_str().to_owned())).filter(|(_, text)| !text.is_empty())
}

/// `to_key` leads from `setup` to the image that is stored.
pub fn write(notes: &Notes, setup: &Setup, to_key: Symmetry, encoding: &'static Encoding) -> Result<Vec<u8>> {
    let text = text(notes, setup, to_key);
    let (bytes, _, is_garbled) = encoding.encode(&text);
    ensure!(!is_garbled, "its text cannot be written in {}", encoding.name());
    ensure!(HEAD_BYTES + bytes.len() <= u16::MAX.into(), "its text is over the 64 KiB that a .db can hold");
    let (label, score, depth, bound) = notes
        .opinion
        .as_ref()
        .map_or((NO_LABEL, 0, 0, 0), |said| (said.label, said.score, said.depth, said.bound));
    let label = if label == 0 && !text.is_empty() { NO_LABEL } else { label };
    if label == 0 {
        return Ok(Vec::new());
    }
    Ok([&[label][..], &score.to_le_bytes(), &(depth << 2 | i16::from(bound)).to_le_bytes(), &bytes].concat())
}

fn text(notes: &Notes, setup: &Setup, to_key: Symmetry) -> String {
    let comment = notes.comment.replace(LABELS_END, "\n").replace('\0', "");
    if notes.labels.is_empty() && !comment.starts_with(LABELS_START) {
        return comment;
    }
    // Of points that are one move, the format labels the first in reading order.
    let mirrors = Mirrors::of(setup);
    let stored = |point| {
        mirrors
            .images(point)
            .into_iter()
            .map(|image| to_key.apply(image))
            .fold(to_key.apply(point), Point::min)
    };
    let labels: BTreeMap<Point, &String> =
        notes.labels.iter().map(|(&point, text)| (stored(point), text)).collect();
    let digit =
        |number: usize| char::from_digit(number as u32, 36).expect("a side is under 36").to_ascii_uppercase();
    let entries = labels.iter().map(|(point, text)| {
        let text = text.replace(|c: char| c.is_ascii_whitespace() || c.is_control(), "");
        format!("{}{}{}", digit(point.x()), digit(point.y()), if text.is_empty() { MARK } else { &text })
    });
    let labels = format!("{LABELS_START}{}", entries.collect::<Vec<_>>().join("\n"));
    if comment.is_empty() { labels } else { format!("{labels}{LABELS_END}{comment}") }
}
