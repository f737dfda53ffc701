//! The file or pasted text that a table's game came from.

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;

use super::json::Word;
use super::table::Table;
use crate::game::{Color, Game, IllegalMove, Rows, Rule, Size};
use crate::record::{Format, ReadOptions, Record, RecordDoubt, RecordError, RecordErrorKind, RecordFile};
use crate::tools::load::Input;

/// What the user says of a file that leaves it open.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    rule: Option<Word<Rule>>,
    size: Option<Word<Size>>,
    encoding: Option<String>,
    run_together_rows: Option<Word<Rows>>,
    joins_lines: Option<Word<bool>>,
    counts_along_rows: Option<Word<bool>>,
    names_black_first: Option<Word<bool>>,
}

/// The two ways in differ in their messages: only the command line's name flags.
enum Content {
    CommandLine(Input),
    Upload(RecordFile, Rows),
}

pub struct Source {
    content: Content,
    pub name: String,
    pub games: usize,
    /// The game that is shown, from 1.
    pub game: usize,
}

impl Source {
    pub fn command_line(input: Input, game: usize) -> Source {
        Source {
            name: input.name().to_owned(),
            games: input.count(),
            game,
            content: Content::CommandLine(input),
        }
    }

    /// Text without a `name` was pasted. If it is a bare list, it is taken to be for the board of `shown`.
    pub fn upload(
        name: Option<String>,
        bytes: &[u8],
        options: Options,
        shown: &Game,
        rows: Rows,
    ) -> Result<Source> {
        let is_pasted = name.is_none();
        let mut options = ReadOptions {
            rule: options.rule.map(|rule| rule.0),
            size: options.size.map(|size| size.0),
            rows,
            run_together_rows: options
                .run_together_rows
                .map(|rows| rows.0)
                .or((!is_pasted).then_some(Rows::Top)),
            // The page sends text as UTF-8, whatever encoding a pasted SGF names.
            encoding: if is_pasted { Some("utf-8".to_owned()) } else { options.encoding },
            file_name: name.clone().unwrap_or_default(),
            joins_lines: options.joins_lines.map(|joins| joins.0),
            counts_along_rows: options.counts_along_rows.map(|counts| counts.0),
            first_named: options
                .names_black_first
                .map(|Word(yes)| if yes { Color::Black } else { Color::White }),
            ..ReadOptions::default()
        };
        let name = name.unwrap_or("the pasted text".to_owned());
        let read = |options: &ReadOptions| RecordFile::new(bytes, options).with_context(|| name.clone());
        let mut file = read(&options)?;
        if is_pasted && file.format() == Format::List {
            options.rule.get_or_insert(shown.rule());
            options.size.get_or_insert(shown.size());
            file = read(&options)?;
        }
        Ok(Source { games: file.records().count(), game: 1, content: Content::Upload(file, rows), name })
    }

    /// A table with this game of the file. One that goes on after a five or a foul is shown up to there.
    pub fn table(&self, game: usize) -> Result<Table> {
        let (record, mut notes) = match &self.content {
            Content::CommandLine(input) => {
                let record = input.records(Some(game))?.next().context("there is no such game")?.1?;
                input.require_decoded(&record)?;
                match input.check(game, record).map_err(|refusal| *refusal) {
                    Ok(loaded) => (loaded.record.clone(), loaded.notes()),
                    Err(refusal) if refusal.is_played_on => (refusal.record, vec![refusal.cause.to_string()]),
                    Err(refusal) => return Err(refusal.cause),
                }
            }
            Content::Upload(file, rows) => self.read(file, game, *rows)?,
        };
        if !record.left_out.is_empty() {
            notes.push(format!("left out, here and in what is saved: {}", record.left_out.join(", ")));
        }
        Table::of_record(record, notes)
    }

    fn read(&self, file: &RecordFile, game: usize, rows: Rows) -> Result<(Record, Vec<String>)> {
        let explain = |error: &RecordError, size| anyhow!("{}: {}", self.name, error.describe(rows, size));
        let record = game.checked_sub(1).and_then(|before| file.records().nth(before));
        let record = record.with_context(|| format!("its games are numbered 1 to {}", self.games))?;
        let record = record.map_err(|error| explain(&error, Size::LARGEST))?;
        // What is opened is also written to the store.
        if let Some(doubt) = record.garbling() {
            bail!("{}: {}", self.name, with_advice(doubt));
        }
        let mut notes: Vec<String> = record.doubts().iter().copied().map(with_advice).collect();
        match record.replay() {
            Ok(replayed) => notes.extend(record.rule_doubt(&replayed).map(with_advice)),
            Err(error) => match error.kind() {
                RecordErrorKind::Illegal(_, IllegalMove::GameOver | IllegalMove::Forbidden(_)) => {
                    notes.push(error.describe(rows, record.board_size()));
                }
                _ => return Err(explain(&error, record.board_size())),
            },
        }
        Ok((record, notes))
    }

    /// The same, and that game is then the one shown. It is so even if it cannot be read, so that the user
    /// can go on to the next.
    pub fn turn_to(&mut self, game: usize) -> Result<Table> {
        self.game = game.clamp(1, self.games.max(1));
        self.table(game)
    }
}

fn with_advice(doubt: RecordDoubt) -> String {
    match doubt {
        RecordDoubt::WinningSeat | RecordDoubt::OpenEnd => doubt.to_string(),
        RecordDoubt::Turn => format!("{doubt} (Set up can change that)"),
        _ => format!("{doubt} (Open has an option for that)"),
    }
}
