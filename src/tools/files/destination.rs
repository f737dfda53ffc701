//! Where a command's output goes. It is claimed before the work and written after it.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

use super::{MAX_BYTES, cannot_write};

/// How a command knows its own earlier output, which it replaces unasked.
#[derive(Clone, Copy)]
pub enum Kind {
    /// It cannot be told from the user's own work, as a game record cannot.
    Unmarked,
    StartsWith(&'static str),
    Contains(&'static str),
}

impl Kind {
    pub fn is_in(self, path: &Path) -> bool {
        let start = |length: u64| {
            let mut bytes = Vec::new();
            File::open(path).and_then(|file| file.take(length).read_to_end(&mut bytes)).map(|_| bytes)
        };
        match self {
            Kind::Unmarked => false,
            Kind::StartsWith(mark) => start(mark.len() as u64).is_ok_and(|bytes| bytes == mark.as_bytes()),
            Kind::Contains(mark) => {
                start(MAX_BYTES).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(mark))
            }
        }
    }
}

pub struct Destination {
    /// As the user named it.
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    /// A regular file, present or to come, at the end of any symbolic links.
    File(PathBuf),
    /// A pipe, a device, or the file that this process already prints to.
    Stream(File),
}

impl Destination {
    /// Checks that the path can be written, changing nothing there. If that would destroy a file of
    /// another kind it asks `consent`, and a refusal gives `None`.
    pub fn claim(
        path: &Path,
        kind: Kind,
        consent: impl FnOnce(&Path) -> bool,
    ) -> Result<Option<Destination>> {
        let destination = Destination::replacing(path)?;
        let is_spare = destination.is_stream()
            || !fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0)
            || kind.is_in(path);
        Ok((is_spare || consent(path)).then_some(destination))
    }

    /// [`Destination::claim`] for a path that is known to be ours, so that nobody need be asked.
    pub fn replacing(path: &Path) -> Result<Destination> {
        let sink = Sink::open(path).with_context(|| cannot_write(path))?;
        Ok(Destination { path: path.to_owned(), sink })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a second write would follow the first instead of replacing it.
    pub fn is_stream(&self) -> bool {
        matches!(self.sink, Sink::Stream(_))
    }

    /// A file is replaced in one step and keeps its permissions, so a failure leaves the old one whole.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|output| Ok(output.write_all(bytes)?))
    }

    /// [`Destination::write`] for what is too large to hold in memory.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let fill = |file: &File| -> Result<()> {
            let mut output = BufWriter::new(file);
            fill(&mut output)?;
            Ok(output.flush()?)
        };
        let write = || match &self.sink {
            Sink::Stream(stream) => fill(stream),
            Sink::File(target) => {
                let file = AtomicWriteFile::open(target)?;
                fill(file.as_file())?;
                Ok(file.commit()?)
            }
        };
        write().with_context(|| cannot_write(&self.path))
    }
}

impl Sink {
    fn open(path: &Path) -> Result<Sink> {
        ensure!(!path.as_os_str().is_empty(), "a file with no name");
        ensure!(!path.is_dir() && !path.to_string_lossy().ends_with(is_separator), "it names a folder");
        if let Some(stream) = fs::metadata(path).ok().and_then(|metadata| own_stream(&metadata)) {
            return Ok(Sink::Stream(stream));
        }
        // Renaming over a file needs no permission to write it, so that is tested here.
        match OpenOptions::new().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Sink::Stream(file)),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
        let target = follow_links(path)?;
        AtomicWriteFile::open(&target)?.discard()?;
        Ok(Sink::File(target))
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that is yet to be made. Opening the path has
/// already shown that the links do not loop.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    while path.is_symlink() {
        path = path.with_file_name(path.read_link()?);
    }
    Ok(path)
}

/// Standard output or error, if it is this file: `/dev/stdout` leads to a regular file under `>> log`.
#[cfg(unix)]
fn own_stream(wanted: &Metadata) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let streams = [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    streams.into_iter().flatten().map(File::from).find(|stream| {
        stream.metadata().is_ok_and(|found| (found.dev(), found.ino()) == (wanted.dev(), wanted.ino()))
    })
}

#[cfg(not(unix))]
fn own_stream(_: &Metadata) -> Option<File> {
    None
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;

    #[test]
    fn only_a_file_of_another_kind_needs_consent() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let is_spare = |kind| Destination::claim(&path, kind, |_| false).unwrap().is_some();
        assert!(is_spare(Kind::Unmarked));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "claiming leaves nothing behind");
        fs::write(&path, "").unwrap();
        assert!(is_spare(Kind::Unmarked));
        fs::write(&path, b"one \xff two").unwrap();
        assert!(is_spare(Kind::StartsWith("one")) && is_spare(Kind::Contains("two")));
        assert!(!is_spare(Kind::StartsWith("two")) && !is_spare(Kind::Contains("six")));
        assert!(!is_spare(Kind::Unmarked));
        assert!(Destination::claim(&path, Kind::Unmarked, |_| true).unwrap().is_some());
    }

    #[test]
    fn links_and_permissions_outlast_the_write() {
        let folder = tempfile::tempdir().unwrap();
        let [outer, inner, file] = ["outer", "inner", "file"].map(|name| folder.path().join(name));
        symlink("inner", &outer).unwrap();
        symlink(&file, &inner).unwrap();
        Destination::replacing(&outer).unwrap().write(b"first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        Destination::replacing(&outer).unwrap().write(b"second").unwrap();
        assert!(outer.is_symlink() && inner.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"second");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_pipe_is_written_into_and_stays_a_pipe() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        nix::unistd::mkfifo(&pipe, nix::sys::stat::Mode::S_IRWXU).unwrap();
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| fs::read(&pipe).unwrap());
            Destination::claim(&pipe, Kind::Contains("x"), |_| false).unwrap().unwrap().write(b"hi").unwrap();
            assert_eq!(reader.join().unwrap(), b"hi");
        });
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    }

    #[test]
    fn an_unwritable_path_is_named_when_it_is_claimed() {
        let folder = tempfile::tempdir().unwrap();
        symlink("loop", folder.path().join("loop")).unwrap();
        fs::write(folder.path().join("file"), "").unwrap();
        for name in [".", "new/", "missing/file", "file/file", "loop"] {
            let path = folder.path().join(name);
            assert_eq!(Destination::replacing(&path).err().unwrap().to_string(), cannot_write(&path));
        }
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        let written = Destination::replacing(&path).unwrap().write_with(|output| {
            output.write_all(&[0; 100_000])?;
            anyhow::bail!("no more")
        });
        assert_eq!(written.unwrap_err().to_string(), cannot_write(&path));
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
}
