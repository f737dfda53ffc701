//! Saving the game being played, without losing any other.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::confirm;
use crate::files::write_atomically;
use crate::record::{Format, Record};

#[derive(Default)]
pub struct Saver {
    /// The record that the game was loaded from, whose names, times and comments are kept.
    loaded: Record,
    /// Files that hold this game and nothing else, and so may be replaced unasked.
    own_files: Vec<PathBuf>,
}

impl Saver {
    /// `file` is where the record came from, if it holds nothing more than the record does.
    pub fn continuing(loaded: Record, file: Option<&Path>) -> Saver {
        Saver { loaded, own_files: file.and_then(|file| file.canonicalize().ok()).into_iter().collect() }
    }

    /// Returns what to tell the player.
    pub fn save(&mut self, path: &Path, record: Record) -> Result<String> {
        ensure!(!path.as_os_str().is_empty(), "name a file, as in `save game.sgf`");
        let is_another = path.canonicalize().is_ok_and(|path| !self.own_files.contains(&path));
        if is_another && !confirm(&format!("{} exists. Replace it?", path.display())) {
            return Ok("Not saved.".to_owned());
        }
        let (format, record) = (Format::of_path(path), self.merged(record));
        write_atomically(path, format.write(&record).as_bytes())?;
        self.own_files.extend(path.canonicalize());
        let losses = format.losses(&record);
        Ok(format!(
            "Saved {}.{}",
            path.display(),
            if losses.is_empty() {
                String::new()
            } else {
                format!(" It cannot hold: {}.", losses.join(", "))
            }
        ))
    }

    /// Saves under the first free name in the current folder.
    pub fn save_anew(&mut self, record: Record) -> Result<String> {
        let mut names = (1u32..).map(|number| PathBuf::from(format!("sente-game-{number}.sgf")));
        let claim = |path: PathBuf| match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => None,
            claimed => {
                Some(claimed.with_context(|| format!("cannot write {}", path.display())).map(|_| path))
            }
        };
        let path = names.find_map(claim).context("no file name is free")??;
        self.own_files.extend(path.canonicalize());
        self.save(&path, record)
    }

    fn merged(&self, mut record: Record) -> Record {
        let unchanged =
            record.moves.iter_mut().zip(&self.loaded.moves).take_while(|(now, then)| now.point == then.point);
        unchanged.for_each(|(now, then)| now.clone_from(then));
        let named = record.names.iter_mut().zip(&self.loaded.names).filter(|(_, then)| !then.is_empty());
        named.for_each(|(now, then)| now.clone_from(then));
        record.remark = [self.loaded.remark.as_str(), &record.remark].join("\n").trim().to_owned();
        record
    }
}
