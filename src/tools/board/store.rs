//! The folder in which every table and the settings are kept.
//!
//! Table `N` is its record in `N.sgf` and the rest in `N.json`. The tab that shows it holds a lock on `N.lock`,
//! so no other tab writes it, even through another server.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::settings::Settings;
use super::table::Table;
use super::table_state::TableState;
use crate::record::Record;
use crate::tools::files::{Destination, read_bytes};

pub type TableId = u32;

const VERSION: u32 = 1;
const SETTINGS: &str = "settings.json";
/// A reloaded page can be back before its old session has let go, so a lock is tried for a moment.
const LOCK_TRIES: u32 = 25;
const LOCK_PAUSE: Duration = Duration::from_millis(20);

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Recent {
    pub table: TableId,
    title: String,
    /// In seconds since 1970.
    saved_at: u64,
}

/// One tab's right to write one table.
pub struct Slot {
    pub id: TableId,
    lock: Option<File>,
    /// The state as it was last written. The record is written too if this is `None`.
    written: Option<String>,
}

impl Slot {
    pub fn new() -> Slot {
        Slot { id: fastrand::u32(100_000_000..1_000_000_000), lock: None, written: None }
    }
}

pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn new(folder: PathBuf) -> Store {
        Store { folder }
    }

    /// Settings are cheap to make again, so any that cannot be read give way to the defaults.
    pub fn settings(&self) -> Settings {
        self.read::<Settings>(SETTINGS).unwrap_or_default().within_limits()
    }

    pub fn keep_settings(&self, settings: Settings) -> Result<()> {
        self.write(SETTINGS, &versioned(settings)?)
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
    pub fn recent(&self) -> impl Iterator<Item = Recent> {
        self.tables().into_iter().filter_map(|(table, time)| {
            let title = self.read::<TableState>(&format!("{table}.json")).ok()?.title?;
            Some(Recent {
                table,
                title,
                saved_at: time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs(),
            })
        })
    }

    /// Loads a table. If another tab has it, this is a copy with a slot of its own.
    pub fn take(&self, id: TableId) -> Result<(Slot, Table)> {
        let state = format!("{id}.json");
        ensure!(self.folder.join(&state).exists(), "that game is no longer kept");
        let slot =
            self.lock(id).map_or_else(|_| Slot::new(), |lock| Slot { id, lock: Some(lock), written: None });
        let path = self.folder.join(format!("{id}.sgf"));
        let load = || self.read::<TableState>(&state)?.restore(Record::read(&read_bytes(&path)?)?);
        Ok((slot, load().with_context(|| format!("cannot go on with {}", path.display()))?))
    }

    /// Writes what has changed.
    pub fn keep(&self, slot: &mut Slot, table: &mut Table) -> Result<()> {
        if slot.lock.is_none() {
            slot.lock = Some(
                self.lock(slot.id).with_context(|| format!("cannot write in {}", self.folder.display()))?,
            );
        }
        let (written, state) = (slot.written.take(), versioned(TableState::of(table))?);
        let is_new_record = table.study.take_change() || written.is_none();
        if is_new_record {
            self.write(&format!("{}.sgf", slot.id), &table.study.record().to_sgf())?;
        }
        if is_new_record || written.as_ref() != Some(&state) {
            self.write(&format!("{}.json", slot.id), &state)?;
        }
        slot.written = Some(state);
        Ok(())
    }

    fn lock(&self, id: TableId) -> Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.folder.join(format!("{id}.lock")))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                // Where the file system has no locks, keeping the game matters more.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
        bail!("another tab has it")
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let stored: Versioned<serde_json::Value> =
            serde_json::from_slice(&read_bytes(&self.folder.join(name))?)?;
        ensure!(stored.version <= VERSION, "a later version of Sente wrote it");
        Ok(serde_json::from_value(stored.content)?)
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        Destination::replacing(&self.folder.join(name))?.write(text.as_bytes())
    }
}

fn versioned(content: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&Versioned { version: VERSION, content })?)
}
