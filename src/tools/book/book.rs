//! The file. Every change is one transaction that reaches the disk before it returns, so a kill at any moment leaves
//! the book whole, and other processes see all of a change or none.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

use super::key::Key;
use crate::game::{Rule, Size};

/// `Snte`, in the header's field for the application.
const APPLICATION_ID: i64 = 0x536e_7465;
const VERSION: i64 = 1;
const FOREIGN: &str = "it is not a Sente book";
/// How long to wait while another process writes. Its longest transactions take some seconds.
const PATIENCE: Duration = Duration::from_secs(120);
const CACHE_KIB: i64 = 96 * 1024;

pub struct Book {
    connection: Connection,
    path: PathBuf,
}

impl Book {
    /// Opens a book, or makes one if the file is missing or empty.
    pub fn open(path: &Path) -> Result<Book> {
        let book = Book::connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
        if book.reading(is_blank)? {
            // Another process may have been quicker.
            book.writing(|db| if is_blank(db)? { create(db) } else { Ok(()) })?;
        }
        Ok(book)
    }

    /// Opens a book that exists, to be read only.
    pub fn read(path: &Path) -> Result<Book> {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        let mut book = Book::connect(path, OpenFlags::empty())?;
        if book.reading(is_blank)? {
            book.connection = Connection::open_in_memory()?;
            book.writing(create)?;
        }
        book.connection.pragma_update(None, "query_only", true)?;
        Ok(book)
    }

    /// Even a reader may have to write: to roll back what a killed writer left half done. The journal is SQLite's
    /// usual one, since a write-ahead log would keep finished work outside the file, and fails on network drives.
    fn connect(path: &Path, flags: OpenFlags) -> Result<Book> {
        let connect = || {
            ensure!(path.is_file() || !path.exists(), "it is not a file");
            // Made absolute, a name such as `:memory:` or `file:x` means nothing special to SQLite.
            let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
            // A book has no write-ahead log. Another program's must not be folded into its file as that is refused.
            let mut log = path.as_os_str().to_owned();
            log.push("-wal");
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, Path::new(&log).exists())?;
            connection.busy_timeout(PATIENCE)?;
            connection.pragma_update(None, "trusted_schema", false)?;
            connection.pragma_update(None, "cache_size", -CACHE_KIB)?;
            connection.set_prepared_statement_cache_capacity(32);
            Ok(connection)
        };
        let connection = connect().map_err(|cause| explain(cause, "open", path))?;
        Ok(Book { connection, path: path.to_owned() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How long to wait for another process's change before giving an error.
    pub fn set_patience(&self, patience: Duration) -> Result<()> {
        Ok(self.connection.busy_timeout(patience)?)
    }

    /// Reads every page, so that long work is not written into a damaged file.
    pub fn require_whole(&self) -> Result<()> {
        self.reading(|db| {
            let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            ensure!(verdict == "ok", "it is damaged: {}", verdict.lines().last().unwrap_or_default());
            Ok(())
        })
    }

    /// The rules and sizes of which the book holds anything.
    pub fn leagues(&self) -> Result<Vec<(Rule, Size)>> {
        const LEAGUES: &str = "SELECT unhex(hex(substr(position, 1, 3)) || '00')
            FROM (SELECT position FROM analyses UNION ALL SELECT position FROM notes UNION ALL SELECT line FROM games)
            GROUP BY substr(position, 1, 3)";
        self.reading(|db| {
            let league = |key: rusqlite::Result<Key>| key?.setup().map(|empty| (empty.rule(), empty.size()));
            db.prepare(LEAGUES)?.query_map([], |row| row.get(0))?.map(league).collect()
        })
    }

    pub(super) fn reading<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work).map_err(|cause| explain(cause, "read", &self.path))
    }

    pub(super) fn writing<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let done = self.transact(TransactionBehavior::Immediate, work);
        done.map_err(|cause| explain(cause, "write", &self.path))
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        let transaction = Transaction::new_unchecked(&self.connection, behavior)?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }
}

/// Whether the file has yet to be made a book. One that is something else is an error.
fn is_blank(db: &Connection) -> Result<bool> {
    let number = |pragma| db.pragma_query_value(None, pragma, |row| row.get::<_, i64>(0));
    let (application, version) = (number("application_id")?, number("user_version")?);
    // SQLite takes a file of one byte for an empty one.
    let length = || db.path().and_then(|path| std::fs::metadata(path).ok()).map_or(0, |file| file.len());
    if application == 0 && length() == 0 {
        return Ok(true);
    }
    ensure!(application == APPLICATION_ID, FOREIGN);
    ensure!(
        version == VERSION,
        "it is a book of version {version}, and this Sente knows only version {VERSION}"
    );
    Ok(false)
}

fn create(db: &Connection) -> Result<()> {
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", VERSION)?;
    Ok(db.execute_batch(include_str!("schema.sql"))?)
}

/// Names the file, and puts SQLite's codes into words. An error that already names a book is left as it is.
fn explain(cause: Error, verb: &str, path: &Path) -> Error {
    use rusqlite::Error::{
        FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, SqliteFailure,
    };
    if cause.is::<BookError>() {
        return cause;
    }
    let words = match cause.downcast_ref::<rusqlite::Error>() {
        Some(error @ SqliteFailure(failure, _)) => match failure.code {
            ErrorCode::NotADatabase
                if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("db")) =>
            {
                format!("{FOREIGN}; `sente book add` takes Yixin's database into one")
            }
            ErrorCode::NotADatabase => FOREIGN.to_owned(),
            ErrorCode::DatabaseCorrupt => "it is damaged".to_owned(),
            ErrorCode::DatabaseBusy => "another program is keeping it locked".to_owned(),
            ErrorCode::CannotOpen => "it or its folder is missing, or closed to this user".to_owned(),
            ErrorCode::ReadOnly => "it or its folder is read-only".to_owned(),
            ErrorCode::DiskFull => "the disk is full".to_owned(),
            _ => error.to_string(),
        },
        Some(
            error @ (FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..)),
        ) => {
            format!("it is damaged: {error}")
        }
        _ => format!("{cause:#}"),
    };
    anyhow!(BookError(format!("cannot {verb} the book {}: {words}", path.display())))
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BookError(String);
