//! Saving the game being played, without losing any other.

use std::collections::HashSet;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::may_replace;
use crate::record::{Format, Record};
use crate::tools::files::write_atomically;

#[derive(Default)]
pub struct Saver {
    /// The record that the game was loaded from, whose names, times and comments are kept.
    loaded: Record,
    /// Files that hold this game and nothing else, and so may be replaced unasked.
    own_files: HashSet<PathBuf>,
    kept_in: Option<PathBuf>,
}

impl Saver {
    /// `file` is where the record came from, if it holds nothing more than the record does.
    pub fn continuing(loaded: Record, file: Option<&Path>) -> Saver {
        Saver {
            loaded,
            own_files: file.and_then(|file| file.canonicalize().ok()).into_iter().collect(),
            kept_in: None,
        }
    }

    /// Returns what to tell the player.
    pub fn save(&mut self, path: &Path, record: Record) -> Result<String> {
        if !self.claim(path)? {
            return Ok("Not saved.".to_owned());
        }
        let (format, record) = (Format::of_path(path), self.merged(record));
        write_atomically(path, format.write(&record).as_bytes())?;
        self.own_files.extend(path.canonicalize());
        let losses = format.losses(&record);
        let note = if losses.is_empty() {
            String::new()
        } else {
            format!(" It cannot hold: {}.", losses.join(", "))
        };
        Ok(format!("Saved {}.{note}", path.display()))
    }

    /// Whether the game may be saved there, asking if that would replace another file.
    fn claim(&mut self, path: &Path) -> Result<bool> {
        ensure!(!path.as_os_str().is_empty(), "name a file, as in `save game.sgf`");
        let another = path.canonicalize().ok().filter(|path| !self.own_files.contains(path));
        let is_allowed = another.is_none() || may_replace(path);
        self.own_files.extend(another.filter(|_| is_allowed));
        Ok(is_allowed)
    }

    /// Settles now, while there is no game to lose, where [`Saver::keep`] is to write.
    pub fn keep_in(&mut self, path: &Path, record: Record) -> Result<()> {
        ensure!(self.claim(path)?, "name another file to save the game in");
        if !path.exists() {
            self.save(path, record)?;
        }
        self.kept_in = Some(path.to_owned());
        Ok(())
    }

    /// Saves without a question: where it did before, or else under the first free name in the current folder.
    pub fn keep(&mut self, record: Record) -> Result<String> {
        if let Some(Ok(message)) = self.kept_in.clone().map(|path| self.save(&path, record.clone())) {
            return Ok(message);
        }
        let mut names = (1u32..).map(|number| PathBuf::from(format!("sente-game-{number}.sgf")));
        let create = |path: PathBuf| match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => None,
            created => {
                Some(created.with_context(|| format!("cannot write {}", path.display())).map(|_| path))
            }
        };
        let path = names.find_map(create).context("no file name is free")??;
        self.own_files.extend(path.canonicalize());
        self.kept_in = Some(path.clone());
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
