//! Files and folders that only their owner can read. On Windows they take the rights of the folder above.

use std::fs::{DirBuilder, File};
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// With any that are missing above it. One that exists is left as it is.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path)
}

#[cfg_attr(not(unix), expect(unused_variables))]
pub fn close_folder(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o700))?;
    Ok(())
}

/// Replaces a file in one step, so a failure leaves the old one whole.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    atomic_write_file::unix::OpenOptionsExt::preserve_mode(options.mode(0o600), false);
    let mut file = options.open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// An error if the file exists.
pub fn create_empty(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    options.write(true).create_new(true).open(path).map(drop)
}

pub fn open_lock(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    options.write(true).create(true).truncate(false).open(path)
}

/// The text of a file, unless others can read or write it too.
pub fn read(path: &Path) -> Option<String> {
    let file = File::open(path).ok()?;
    #[cfg(unix)]
    if file.metadata().ok()?.permissions().mode() & 0o077 != 0 {
        return None;
    }
    io::read_to_string(file).ok()
}
