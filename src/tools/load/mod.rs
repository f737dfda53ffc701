//! From the argument that names a game to its [`Document`].

mod flag_adviser;

use std::fs::File;
use std::io::stdin;
use std::path::{Path, is_separator};

use anyhow::{Context, Result, anyhow, ensure};

use crate::record::{MAX_MEGABYTES, RecordErrorKind};
use crate::study::{Document, Given};
use crate::tools::files::{SQLITE_MARK, read_file, read_stream};
use flag_adviser::FlagAdviser;

/// What messages call a game that has no file.
const PASTED: &str = "the position";

/// `source` is `-` for standard input, or a file, or else the game itself. Without any, the board is empty but for the
/// stones that are given.
pub fn open(source: Option<&Path>, mut given: Given) -> Result<Document> {
    let Some(source) = source.filter(|source| !source.as_os_str().is_empty()) else {
        return Document::new(PASTED, None, given, &FlagAdviser);
    };
    if source == Path::new("-") {
        return Document::new("standard input", Some(read_standard_input()?), given, &FlagAdviser);
    }
    let (text, cannot_read) = (source.to_string_lossy(), format!("cannot read {}", source.display()));
    let missing = match File::open(source) {
        Ok(file) => {
            given.options.file_name = text.to_string();
            let bytes = read_file(file, MAX_MEGABYTES).context(cannot_read)?;
            ensure!(
                !bytes.starts_with(SQLITE_MARK.as_bytes()),
                "{text} is a book or another database, and no record; `sente book` takes the book first, and merges others"
            );
            return Ok(Document::new(&text, Some(bytes), given, &FlagAdviser)?.at(source));
        }
        Err(cause) if source.exists() => return Err(cause).context(cannot_read),
        Err(cause) => anyhow!(cause).context(cannot_read),
    };
    // Arguments in Unicode are so whatever encoding a pasted SGF names.
    given.options.encoding = source.to_str().map(|_| "utf-8".to_owned()).or(given.options.encoding);
    // Only in a file are moves that run together taken for a manager's.
    given.options.run_together_rows = None;
    let pasted =
        Document::new(PASTED, Some(source.as_os_str().as_encoded_bytes().to_vec()), given, &FlagAdviser)?;
    Err(match pasted.fault() {
        None => return Ok(pasted),
        Some(_) if looks_like_path(&text) => missing,
        Some(fault) if matches!(fault.kind(), RecordErrorKind::NoGame) => {
            anyhow!("{text:?} is neither a file nor a list of moves")
        }
        Some(fault) => anyhow!("{PASTED} is neither a file nor a list of moves: {fault}"),
    })
}

pub fn read_standard_input() -> Result<Vec<u8>> {
    read_stream(stdin(), 0, MAX_MEGABYTES).context("cannot read standard input")
}

/// One word with a folder or an ending, as `games/7` and `game.sgf` have and `1.h8` has not.
fn looks_like_path(text: &str) -> bool {
    let has_ending = text
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ending.len() > 1 && ending.bytes().all(|byte| byte.is_ascii_alphabetic()));
    !text.starts_with('(') && (has_ending || text.contains(is_separator) && !text.contains(' '))
}
