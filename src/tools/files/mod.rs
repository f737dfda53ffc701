//! Users' files. Whatever a command writes goes through a [`Destination`], or a [`Log`] if it grows bit by bit.

mod destination;
mod log;
mod names;
mod seal;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use self::log::Log;
pub use destination::Destination;
pub use names::{is_same_file, numbered, record_format, require_ending, series};
pub use seal::{BLANK_SEAL, Origin, checksum, sealable_sgf};

/// How a book begins, whatever its name.
pub const SQLITE_MARK: &str = "SQLite format 3";
/// Of a file that is no record.
const MAX_MEGABYTES: usize = 64;

/// The whole of a file, unless it is over the size limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || read_file(File::open(path)?, MAX_MEGABYTES);
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_file(file: File, megabytes: usize) -> Result<Vec<u8>> {
    read_stream(&file, file.metadata()?.len(), megabytes)
}

/// A pipe or a device states a length of 0, so the reading is limited too.
pub fn read_stream(source: impl Read, stated: u64, megabytes: usize) -> Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), megabytes as u64 * 1_000_000);
    let fits = stated <= limit && source.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
    ensure!(fits, "it is over the limit of {megabytes} MB");
    Ok(bytes)
}

/// UTF-8, or UTF-16 with a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path)?).0.into_owned())
}

/// Whether it is a file that begins so.
pub fn starts_with(path: &Path, mark: &str) -> bool {
    let mut start = vec![0; mark.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == mark.as_bytes()
}

/// For the many small files of a folder that is ours, where waiting for the disk on each would take longer
/// than making them. A kill can leave such a file cut short, so something else must vouch for it.
pub fn write_in_place(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).with_context(|| cannot_write(path))
}

/// Waits until no other process holds the lock file, and holds it until the result is dropped.
pub fn lock(path: &Path) -> Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path);
    file.and_then(|file| file.lock().map(|()| file)).with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
