//! From a file to the games in it.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::record::{Assumed, Record, Replayed, parse_records};
use crate::tools::files::read_text;

/// A game of a file, checked against the rules.
pub struct Loaded {
    pub record: Record,
    pub replayed: Replayed,
    /// Its place in the file, from 1.
    pub number: usize,
    pub games_in_file: usize,
}

/// Reads and checks the games of a file: all of them, or the one with this number.
pub fn read_records(path: &Path, assumed: Assumed, only: Option<usize>) -> Result<Vec<Loaded>> {
    let text = read_text(path)?;
    let read = || {
        let records = parse_records(&text, assumed)?;
        let count = records.len();
        ensure!(
            only.is_none_or(|number| (1..=count).contains(&number)),
            "its games are numbered 1 to {count}"
        );
        let wanted = (1..).zip(records).filter(|(number, _)| only.is_none_or(|only| only == *number));
        let check = |(number, record): (usize, Record)| {
            let replayed = record.replay().with_context(|| format!("game {number}"))?;
            Ok(Loaded { record, replayed, number, games_in_file: count })
        };
        wanted.map(check).collect::<Result<_>>()
    };
    read().with_context(|| path.display().to_string())
}
