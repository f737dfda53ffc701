//! From a file or a pasted text to a table.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::link::{Linked, fragment_of, read_link};
use super::table::Table;
use crate::game::{Color, Game, Rows, Rule, Size};
use crate::record::{Format, ReadOptions, Record, RecordDoubt, RecordFile};
use crate::study::{Adviser, Document, Given};

/// What messages call one.
const LINK: &str = "the link";

/// What the user says of a file that leaves it open.
#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct OpenOptions {
    rule: Option<Rule>,
    size: Option<Size>,
    pub(super) encoding: Option<String>,
    run_together_rows: Option<Rows>,
    joins_lines: Option<bool>,
    counts_along_rows: Option<bool>,
    first_named: Option<Color>,
}

/// Text without a `name` was pasted. If it is a bare list, it is taken to be for the board of `shown`.
pub fn uploaded(
    name: Option<String>,
    bytes: Vec<u8>,
    options: OpenOptions,
    shown: &Game,
    rows: Rows,
) -> Result<Document> {
    let mut options = ReadOptions {
        rule: options.rule,
        size: options.size,
        rows,
        encoding: options.encoding,
        run_together_rows: options.run_together_rows,
        joins_lines: options.joins_lines,
        counts_along_rows: options.counts_along_rows,
        first_named: options.first_named,
        ..ReadOptions::default()
    };
    if let Some(name) = &name {
        options.file_name.clone_from(name);
        options.run_together_rows.get_or_insert(Rows::Top);
    } else {
        // The page sends text as UTF-8, whatever encoding a pasted SGF names.
        options.encoding = Some("utf-8".to_owned());
        if let Some(fragment) = fragment_of(&bytes) {
            return linked(read_link(fragment).context(LINK)?, options, shown);
        }
        if RecordFile::new(&bytes[..], &options).is_ok_and(|file| file.format() == Format::List) {
            options.rule.get_or_insert(shown.rule());
            options.size.get_or_insert(shown.size());
        }
    }
    document(name.as_deref().unwrap_or("the pasted text"), bytes, options)
}

/// Moves without a rule or a size, as in gomocalc's links, are taken to be for the board of `shown`.
fn linked(link: Linked, given: ReadOptions, shown: &Game) -> Result<Document> {
    let mut options = ReadOptions { rows: Rows::Bottom, encoding: given.encoding, ..ReadOptions::default() };
    let bytes = match link {
        Linked::Sgf(sgf) => Some(sgf),
        Linked::Moves { moves, rule, size } => {
            options.rule = rule.or(given.rule).or(Some(shown.rule()));
            options.size = size.or(given.size).or(Some(shown.size()));
            (!moves.is_empty()).then(|| moves.into())
        }
    };
    Document::new(LINK, bytes, Given { options, ..Given::default() }, &PageAdviser)
}

pub fn document(name: &str, bytes: Vec<u8>, options: ReadOptions) -> Result<Document> {
    Document::new(name, Some(bytes), Given { options, ..Given::default() }, &PageAdviser)
}

/// A table with one game of a document, which messages call by `number`. A game that goes on after a five or a foul is
/// shown up to there.
pub fn table_of(document: &Document, game: usize, number: usize) -> Result<Table> {
    if document.count() == 0 {
        document.require_whole()?;
    }
    let record = document.records(Some(game))?.next().context("there is no such game")?.1?;
    // What is opened is also written to the store.
    document.require_decoded(&record)?;
    let (record, mut notes) = match document.check(number, record) {
        Ok(loaded) => (loaded.record, loaded.notes),
        Err(refusal) if refusal.is_played_on => (refusal.record, vec![refusal.cause.to_string()]),
        Err(refusal) => return Err(refusal.cause),
    };
    notes.extend(left_out(&record).into_iter().chain(damage(document)));
    Table::of_record(record, notes)
}

pub fn left_out(record: &Record) -> Option<String> {
    let parts = &record.left_out;
    (!parts.is_empty()).then(|| format!("left out, here and in what is saved: {}", parts.join(", ")))
}

pub fn damage(document: &Document) -> Option<String> {
    document.require_whole().err().map(|damage| format!("the rest cannot be read: {damage}"))
}

struct PageAdviser;

impl Adviser for PageAdviser {
    fn on_doubt(&self, doubt: RecordDoubt) -> String {
        match doubt {
            RecordDoubt::WinningSeat | RecordDoubt::OpenEnd => doubt.to_string(),
            RecordDoubt::Turn => format!("{doubt} (Set up can change that)"),
            _ => format!("{doubt} (Open has an option for that)"),
        }
    }
}
