//! The folder in which every workbook and the settings are kept.
//!
//! Each part of workbook `N` is a file, such as `N.sgf` and `N.json`. The tab that shows it holds a lock on `N.lock`,
//! so no other tab writes it, even through another server.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};

use super::private;
use crate::session::{HEAD, Parts, RecentGame, Settings, SettingsChange, TableId, recent_games};
use crate::tools::say::remark;

const LOCK: &str = "lock";
const BOOK: &str = "sente.book";
const SETTINGS: &str = "settings.json";
/// A reloaded page can be back before its old session has let go, so a lock is tried for a moment.
const LOCK_TRIES: u32 = 25;
const LOCK_PAUSE: Duration = Duration::from_millis(20);

pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// In the folder that the user named, or else in the usual one, which is closed to others if it was not.
    pub fn new(named: Option<PathBuf>) -> Result<Store> {
        let usual = std::env::home_dir().map(|home| home.join(".sente").join("board"));
        let folder = named.or(usual.clone()).context("there is no home folder; give --store")?;
        if Some(&folder) == usual.as_ref()
            && folder.is_dir()
            && let Err(cause) = private::close_folder(&folder)
        {
            remark!("note: cannot close {} to other users: {cause}", folder.display());
        }
        Ok(Store { folder })
    }

    /// Where the book is unless the user names another.
    pub fn usual_book(&self) -> PathBuf {
        self.path(BOOK)
    }

    pub fn settings(&self) -> Settings {
        Settings::restore(&self.read(SETTINGS).unwrap_or_default())
    }

    pub fn keep_settings(&self, change: SettingsChange) -> Result<()> {
        self.write(SETTINGS, &change.applied_to(self.settings()).stored())
    }

    /// The workbooks and when each was written, the latest first.
    pub fn tables(&self) -> Vec<(TableId, SystemTime)> {
        let heads = self.files().filter(|(_, part)| part == HEAD);
        let timed =
            |(id, _)| Some((id, fs::metadata(self.path(&file_name(id, HEAD))).ok()?.modified().ok()?));
        let mut tables: Vec<_> = heads.filter_map(timed).collect();
        tables.sort_by_key(|&(_, time)| Reverse(time));
        tables
    }

    pub fn recent(&self, except: TableId) -> Vec<RecentGame> {
        recent_games(self.tables().into_iter().filter(|&(id, _)| id != except).filter_map(|(id, time)| {
            let seconds = time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs();
            Some((id, seconds, self.read(&file_name(id, HEAD)).ok()?))
        }))
    }

    pub fn parts(&self, id: TableId) -> Result<Parts> {
        let names = self.files().filter(|(owner, part)| *owner == id && part != LOCK);
        let parts = names.map(|(_, part)| self.read(&file_name(id, &part)).map(|text| (part, text)));
        let parts = parts.collect::<Result<Parts>>()?;
        ensure!(parts.contains_key(HEAD), "that game is no longer kept");
        Ok(parts)
    }

    pub fn keep(&self, id: TableId, parts: &[(String, String)]) -> Result<()> {
        parts.iter().try_for_each(|(part, text)| self.write(&file_name(id, part), text))
    }

    /// There is none if another tab has it.
    pub fn lock(&self, id: TableId) -> Result<Option<File>> {
        let open = |()| private::open_lock(&self.path(&file_name(id, LOCK)));
        let file = self.create_folder().and_then(open).with_context(|| self.cannot_write())?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                // Where the file system has no locks, keeping the game matters more.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Some(file)),
            }
        }
        Ok(None)
    }

    pub(super) fn create_folder(&self) -> io::Result<()> {
        private::create_folder(&self.folder)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// A folder that has gone is made again, but the write still fails, so that the session sends all its parts anew.
    pub(super) fn write(&self, name: &str, text: &str) -> Result<()> {
        let written = private::write(&self.path(name), text).inspect_err(|_| _ = self.create_folder());
        written.with_context(|| self.cannot_write())
    }

    /// With no limit on the size, since all that was kept must open again.
    fn read(&self, name: &str) -> Result<String> {
        let path = self.path(name);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    /// The workbook and the part that each file holds.
    fn files(&self) -> impl Iterator<Item = (TableId, String)> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(|entry| {
            let name = entry.file_name();
            let (id, part) = name.to_str()?.split_once('.')?;
            Some((id.parse().ok()?, part.to_owned()))
        })
    }

    fn cannot_write(&self) -> String {
        format!("cannot write in {}", self.folder.display())
    }
}

fn file_name(id: TableId, part: &str) -> String {
    format!("{id}.{part}")
}
