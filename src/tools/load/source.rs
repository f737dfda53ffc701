//! The bytes behind the argument that names a game.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, is_separator};

use anyhow::{Context, Result, anyhow, ensure};

use crate::record::{MAX_BYTES, MAX_MEGABYTES};

pub enum Source {
    StandardInput(Vec<u8>),
    File(Vec<u8>),
    /// No file has this name, so it may be the game itself. If it is not, and looks like a path, the
    /// error is what to say.
    Pasted(Option<anyhow::Error>),
}

impl Source {
    pub fn read(argument: &Path) -> Result<Source> {
        if argument == Path::new("-") {
            return read_limited(io::stdin())
                .map(Source::StandardInput)
                .context("cannot read standard input");
        }
        let cannot_read = format!("cannot read {}", argument.display());
        match File::open(argument) {
            Ok(file) => read_file(file).map(Source::File).context(cannot_read),
            Err(cause) if argument.exists() => Err(cause).context(cannot_read),
            Err(cause) => {
                let is_path = looks_like_path(&argument.to_string_lossy());
                Ok(Source::Pasted(is_path.then(|| anyhow!(cause).context(cannot_read))))
            }
        }
    }
}

/// One word with a folder or an ending, as `games/7` and `game.sgf` have and `1.h8` has not.
fn looks_like_path(text: &str) -> bool {
    let has_ending = text
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ending.len() > 1 && ending.bytes().all(|byte| byte.is_ascii_alphabetic()));
    !text.starts_with('(') && (has_ending || text.contains(is_separator) && !text.contains(' '))
}

fn read_file(file: File) -> Result<Vec<u8>> {
    require_within_limit(file.metadata()?.len())?;
    read_limited(file)
}

fn read_limited(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    require_within_limit(source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

fn require_within_limit(length: u64) -> Result<()> {
    ensure!(length <= MAX_BYTES as u64, "it is over the limit of {MAX_MEGABYTES} MB");
    Ok(())
}
