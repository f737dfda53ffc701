//! A file that only grows, an entry at a time, so that long work can be killed and resumed.
//!
//! The owner of the format supplies `read_entry`, which takes one entry off a reader and says whether it was
//! whole. It answers `false` when the input ends first, and an error for a file that is not of its format.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{cannot_write, require_ending};

/// Held by one process at a time.
pub struct Log {
    path: PathBuf,
    file: File,
}

impl Log {
    /// Creates the log, or reads it and drops a last entry that was cut short. A pipe or device is only
    /// written to. `ending` is the usual one of such a file.
    pub fn open(
        path: &Path,
        ending: &str,
        mut read_entry: impl FnMut(&mut dyn BufRead) -> Result<bool>,
    ) -> Result<Log> {
        if !path.exists() {
            require_ending(path, ending)?;
        }
        let is_stream = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
        let file = OpenOptions::new().read(!is_stream).write(true).create(true).truncate(false).open(path);
        let mut file = file.with_context(|| cannot_write(path))?;
        let mut resume = || {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => bail!("another run is writing it"),
                locked => locked?,
            }
            let (mut reader, mut whole) = (BufReader::new(&file), 0);
            while read_entry(&mut reader)? {
                whole = reader.stream_position()?;
            }
            file.set_len(whole)?;
            file.seek(SeekFrom::Start(whole))?;
            Ok(())
        };
        if !is_stream {
            resume().with_context(|| format!("cannot use {}", path.display()))?;
        }
        Ok(Log { path: path.to_owned(), file })
    }

    /// Reads the whole entries of a log that another process may still be writing.
    pub fn read(path: &Path, mut read_entry: impl FnMut(&mut dyn BufRead) -> Result<bool>) -> Result<()> {
        let mut read = || -> Result<()> {
            let mut reader = BufReader::new(File::open(path)?);
            while read_entry(&mut reader)? {}
            Ok(())
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn append(&mut self, entry: &[u8]) -> Result<()> {
        self.file.write_all(entry).with_context(|| cannot_write(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Entries of three bytes, which must not be `bad`.
    fn triple(reader: &mut dyn BufRead) -> Result<bool> {
        let mut entry = [0; 3];
        let is_whole = reader.read_exact(&mut entry).is_ok();
        anyhow::ensure!(&entry != b"bad", "damaged");
        Ok(is_whole)
    }

    #[test]
    fn a_log_cut_anywhere_resumes_after_its_last_whole_entry() {
        let folder = tempfile::tempdir().unwrap();
        for kept in 0..=6 {
            let path = folder.path().join(kept.to_string());
            fs::write(&path, &"onetwo"[..kept]).unwrap();
            let mut log = Log::open(&path, "log", triple).unwrap();
            assert_eq!(fs::read(&path).unwrap().len(), kept / 3 * 3);
            log.append(b"six").unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), format!("{}six", &"onetwo"[..kept / 3 * 3]));
        }
    }

    #[test]
    fn a_log_in_use_or_damaged_is_named_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = |path: &Path| format!("{:#}", Log::open(path, "log", triple).err().unwrap());
        let (held, damaged) = (folder.path().join("held"), folder.path().join("damaged"));
        let _log = Log::open(&held, "log", triple).unwrap();
        assert!(refusal(&held).ends_with("held: another run is writing it"));
        fs::write(&damaged, "onebadtw").unwrap();
        assert!(refusal(&damaged).ends_with("damaged: damaged"));
        assert_eq!(fs::read(&damaged).unwrap(), b"onebadtw");
    }
}
