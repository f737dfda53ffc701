//! The folder in which every table and the settings are kept.
//!
//! Table `N` is its record in `N.sgf` and the rest in `N.json`. The tab that shows it holds a lock on `N.lock`,
//! so no other tab writes it, even through another server.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};

use crate::session::{RecentGame, Settings, TableId, stored_title};
use crate::tools::files::{Destination, read_bytes};

const SETTINGS: &str = "settings.json";
/// A reloaded page can be back before its old session has let go, so a lock is tried for a moment.
const LOCK_TRIES: u32 = 25;
const LOCK_PAUSE: Duration = Duration::from_millis(20);

pub struct Store {
    pub folder: PathBuf,
}

impl Store {
    pub fn settings(&self) -> Settings {
        Settings::restore(&self.read(SETTINGS).unwrap_or_default())
    }

    pub fn keep_settings(&self, settings: Settings) -> Result<()> {
        self.write(SETTINGS, &settings.stored())
    }

    /// The tables and when each was written, the latest first.
    pub fn tables(&self) -> Vec<(TableId, SystemTime)> {
        let table = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(".json")?.parse().ok()?;
            Some((id, entry.metadata().ok()?.modified().ok()?))
        };
        let mut tables: Vec<_> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(table).collect();
        tables.sort_by_key(|&(_, time)| Reverse(time));
        tables
    }

    /// The tables that have anything on them, the latest first.
    pub fn recent(&self) -> impl Iterator<Item = RecentGame> {
        self.tables().into_iter().filter_map(|(table, time)| {
            let title = stored_title(&self.read(&format!("{table}.json")).ok()?)?;
            Some(RecentGame {
                table,
                title,
                saved_at: time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs(),
            })
        })
    }

    /// A table's lock unless another tab has it, its record and its state.
    pub fn take(&self, id: TableId) -> Result<(Option<File>, Vec<u8>, Vec<u8>)> {
        let state = format!("{id}.json");
        ensure!(self.folder.join(&state).exists(), "that game is no longer kept");
        Ok((self.lock(id).ok(), self.read(&format!("{id}.sgf"))?, self.read(&state)?))
    }

    pub fn keep(&self, id: TableId, sgf: Option<&str>, state: &str) -> Result<()> {
        if let Some(sgf) = sgf {
            self.write(&format!("{id}.sgf"), sgf)?;
        }
        self.write(&format!("{id}.json"), state)
    }

    pub fn lock(&self, id: TableId) -> Result<File> {
        let path = self.folder.join(format!("{id}.lock"));
        let open = |()| File::options().write(true).create(true).truncate(false).open(path);
        let file = fs::create_dir_all(&self.folder)
            .and_then(open)
            .with_context(|| format!("cannot write in {}", self.folder.display()))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                // Where the file system has no locks, keeping the game matters more.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
        bail!("another tab has it")
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        read_bytes(&self.folder.join(name))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        Destination::replacing(&self.folder.join(name))?.write(text.as_bytes())
    }
}
