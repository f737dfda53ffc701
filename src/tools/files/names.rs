//! The names of files that are written.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::cannot_write;
use crate::record::Format;

/// The kinds of file that have no media type of their own.
const OTHER_KINDS: [&str; 15] = [
    "sgf", "psq", "pos", "lib", "sav", "rif", "rec", "db", "pgn", "net", "shard", "exe", "dll", "jsonl",
    "proof",
];

/// `game.sgf` becomes `game-2.sgf`.
pub fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// `game.sgf`, `game-2.sgf`, `game-3.sgf` and so on.
pub fn series(path: &Path) -> impl Iterator<Item = PathBuf> {
    [path.to_owned()].into_iter().chain((2..).map(|number| numbered(path, number)))
}

/// Whether both names lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Refuses a name whose ending belongs to another kind of file than the text that usually ends in `own`.
pub fn require_ending(path: &Path, own: &str) -> Result<()> {
    let ending = path.extension().map(OsStr::to_string_lossy).unwrap_or_default().to_lowercase();
    let kind =
        |ending| mime_guess::from_ext(ending).first_raw().filter(|kind| !kind.ends_with("octet-stream"));
    let is_other =
        OTHER_KINDS.contains(&&*ending) || kind(&ending).is_some_and(|other| Some(other) != kind(own));
    let is_number = ending.bytes().all(|byte| byte.is_ascii_digit());
    ensure!(
        !is_other || is_number || ending == own || ending == "txt",
        "{}: .{ending} names another kind of file; end the name in .{own}",
        cannot_write(path)
    );
    Ok(())
}

/// The format in which a game is written under this name.
pub fn record_format(path: &Path) -> Result<Format> {
    let format = Format::of_path(path);
    if format == Format::Sgf {
        require_ending(path, "sgf")
            .map_err(|error| anyhow::anyhow!("{error}, .psq, .lib, .sav, .pos or .txt"))?;
    }
    Ok(format)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_is_refused_only_if_it_names_another_kind() {
        let is_fine = |name: &str| record_format(Path::new(name)).is_ok();
        for name in
            ["a.png", "a.JPG", "a.pdf", "a.html", "a.json", "a.csv", "a.sgf.gz", "a.zip", "a.rif", "a.db"]
        {
            assert!(!is_fine(name), "{name}");
        }
        for name in
            ["a", "a.SGF", "a.psq", "a.txt", "a.v2", "round.123", "a.bak", "a.tmp", ".hidden", "/dev/stdout"]
        {
            assert!(is_fine(name), "{name}");
        }
        assert!(require_ending(Path::new("a.htm"), "html").is_ok());
        assert!(require_ending(Path::new("a.sgf"), "html").is_err());
    }
}
