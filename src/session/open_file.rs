//! The file or pasted text that a table's game came from.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::table::Table;
use crate::game::{Color, Game, Rows, Rule, Size};
use crate::record::{Format, ReadOptions, RecordDoubt, RecordFile};
use crate::study::{Adviser, Document, Given};

/// What the user says of a file that leaves it open.
#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct OpenOptions {
    rule: Option<Rule>,
    size: Option<Size>,
    encoding: Option<String>,
    run_together_rows: Option<Rows>,
    joins_lines: Option<bool>,
    counts_along_rows: Option<bool>,
    first_named: Option<Color>,
}

pub struct OpenFile {
    pub(super) document: Document,
    /// The game that is shown, from 1.
    pub(super) game: usize,
}

/// A file, with a table for one of its games.
pub struct Opened {
    pub(super) file: OpenFile,
    pub(super) table: Table,
}

impl Opened {
    pub fn new(document: Document, game: usize) -> Result<Opened> {
        let mut file = OpenFile { document, game };
        Ok(Opened { table: file.turn_to(game)?, file })
    }

    /// Text without a `name` was pasted. If it is a bare list, it is taken to be for the board of `shown`.
    pub(super) fn upload(
        name: Option<String>,
        bytes: Vec<u8>,
        options: OpenOptions,
        shown: &Game,
        rows: Rows,
    ) -> Result<Opened> {
        let OpenOptions {
            rule,
            size,
            encoding,
            run_together_rows,
            joins_lines,
            counts_along_rows,
            first_named,
        } = options;
        let mut options = ReadOptions {
            rule,
            size,
            rows,
            encoding,
            run_together_rows,
            joins_lines,
            counts_along_rows,
            first_named,
            ..ReadOptions::default()
        };
        if let Some(name) = &name {
            options.file_name.clone_from(name);
            options.run_together_rows.get_or_insert(Rows::Top);
        } else {
            // The page sends text as UTF-8, whatever encoding a pasted SGF names.
            options.encoding = Some("utf-8".to_owned());
            if RecordFile::new(&bytes[..], &options).is_ok_and(|file| file.format() == Format::List) {
                options.rule.get_or_insert(shown.rule());
                options.size.get_or_insert(shown.size());
            }
        }
        let (name, given) =
            (name.as_deref().unwrap_or("the pasted text"), Given { options, ..Given::default() });
        Opened::new(Document::new(name, Some(bytes), given, &PageAdviser)?, 1)
    }
}

impl OpenFile {
    /// A table with this game. One that goes on after a five or a foul is shown up to there. The file turns to the game
    /// even if it cannot be read, so that the user can go on to the next.
    pub(super) fn turn_to(&mut self, game: usize) -> Result<Table> {
        let document = &self.document;
        self.game = game.clamp(1, document.count().max(1));
        if document.count() == 0 {
            document.require_whole()?;
        }
        let record = document.records(Some(game))?.next().context("there is no such game")?.1?;
        // What is opened is also written to the store.
        document.require_decoded(&record)?;
        let (record, mut notes) = match document.check(game, record) {
            Ok(loaded) => (loaded.record, loaded.notes),
            Err(refusal) if refusal.is_played_on => (refusal.record, vec![refusal.cause.to_string()]),
            Err(refusal) => return Err(refusal.cause),
        };
        if !record.left_out.is_empty() {
            notes.push(format!("left out, here and in what is saved: {}", record.left_out.join(", ")));
        }
        notes.extend(
            document.require_whole().err().map(|damage| format!("the rest cannot be read: {damage}")),
        );
        Table::of_record(record, notes)
    }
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
