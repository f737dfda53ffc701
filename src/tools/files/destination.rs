//! Where a command's output goes. It is claimed before the work and written after it.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

use super::seal::{Origin, checksum};
use super::{cannot_write, series};
use crate::tools::say::remark;

pub struct Destination {
    /// As the user named it.
    path: PathBuf,
    sink: Sink,
    /// What is written is sealed with it.
    origin: Option<Origin>,
    /// What may be replaced, if not everything.
    expected: Option<Occupant>,
}

/// What stands at a path.
#[derive(Clone, Copy, PartialEq)]
enum Occupant {
    Nothing,
    Checksum(u32),
}

impl Occupant {
    fn of(path: &Path) -> Occupant {
        File::open(path).and_then(|file| checksum(0, &file)).map_or(Occupant::Nothing, Occupant::Checksum)
    }
}

enum Sink {
    /// A regular file, present or to come, at the end of any symbolic links.
    File(PathBuf),
    /// A pipe, a device, or the file that this process already prints to.
    Stream(File),
}

impl Destination {
    /// For a name that the user gave. Checks that it can be written, changing nothing there. Anything but the
    /// unedited output of the same `origin` needs `consent`, and a refusal gives `None`.
    pub fn claim(
        path: &Path,
        origin: Option<Origin>,
        consent: impl FnOnce(&Path) -> bool,
    ) -> Result<Option<Destination>> {
        let destination = Destination::guarded(path, origin)?;
        let is_spare = destination.is_stream()
            || !fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0)
            || origin.is_some_and(|origin| origin.has_sealed(path));
        Ok((is_spare || consent(path)).then_some(destination))
    }

    /// For names that Sente chose: the first that is unused, or holds the unedited output of the same `origin`.
    pub fn first_free(
        mut names: impl Iterator<Item = PathBuf>,
        origin: Option<Origin>,
    ) -> Result<Destination> {
        let is_free = |path: &PathBuf| {
            path.symlink_metadata().is_err() || origin.is_some_and(|origin| origin.has_sealed(path))
        };
        Destination::guarded(&names.find(is_free).context("no name is free")?, origin)
    }

    /// For a path that is known to be ours, whatever it holds.
    pub fn replacing(path: &Path) -> Result<Destination> {
        let sink = Sink::open(path).with_context(|| cannot_write(path))?;
        Ok(Destination { path: path.to_owned(), sink, origin: None, expected: None })
    }

    /// May replace what the file holds now, and nothing that somebody else puts there later.
    pub fn guarded(path: &Path, origin: Option<Origin>) -> Result<Destination> {
        let destination = Destination::replacing(path)?;
        let expected = (!destination.is_stream()).then(|| Occupant::of(path));
        Ok(Destination { origin, expected, ..destination })
    }

    /// Whether nobody else has written the file since it was claimed.
    pub fn is_untouched(&self) -> bool {
        self.expected.is_none_or(|expected| [expected, Occupant::Nothing].contains(&Occupant::of(&self.path)))
    }

    /// After a write, where it went.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a second write would follow the first instead of replacing it.
    pub fn is_stream(&self) -> bool {
        matches!(self.sink, Sink::Stream(_))
    }

    /// A file is replaced in one step and keeps its permissions, so a failure leaves the old one whole. One that
    /// somebody else has written meanwhile is kept, and the output moves on to a free name.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_with(|output| Ok(output.write_all(bytes)?))
    }

    /// [`Destination::write`] for what is too large to hold in memory.
    pub fn write_with(&mut self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        while !self.hold() {
            let free = Destination::first_free(series(&self.path).skip(1), self.origin)?;
            remark!(
                "note: {} has changed meanwhile, so this goes to {}",
                self.path.display(),
                free.path.display()
            );
            *self = free;
        }
        let fill = |file: &File| -> Result<()> {
            let mut output = BufWriter::new(file);
            fill(&mut output)?;
            Ok(output.flush()?)
        };
        let target = match &self.sink {
            Sink::Stream(stream) => return fill(stream).with_context(|| cannot_write(&self.path)),
            Sink::File(target) => target,
        };
        let write = || -> Result<()> {
            let file = AtomicWriteFile::options().read(true).open(target)?;
            fill(file.as_file())?;
            if let Some(origin) = self.origin {
                origin.seal(file.as_file(), target)?;
            }
            Ok(file.commit()?)
        };
        let written = write();
        if written.is_ok() {
            self.expected = self.expected.map(|_| Occupant::of(target));
        } else if self.expected == Some(Occupant::Nothing) {
            let _ = fs::remove_file(target);
        }
        written.with_context(|| cannot_write(&self.path))
    }

    /// Whether the file may still be written. A new one is created at once, to keep its name from other processes.
    fn hold(&self) -> bool {
        match (&self.sink, self.expected) {
            (Sink::File(target), Some(Occupant::Nothing)) => {
                !File::create_new(target).is_err_and(|error| error.kind() == ErrorKind::AlreadyExists)
            }
            _ => self.is_untouched(),
        }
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
            // A device that takes nothing refuses even an empty write.
            Ok(mut file) if !file.metadata()?.is_file() => {
                return Ok(file.write(&[]).map(|_| Sink::Stream(file))?);
            }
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
    use crate::tools::files::BLANK_SEAL;

    #[test]
    fn only_unedited_output_of_the_same_origin_is_replaced_unasked() {
        let [own, other] = ["a", "b"].map(|input| Some(Origin::new("test").and(input)));
        let with_room = format!("text {BLANK_SEAL} {}", "and more ".repeat(2000));
        for (content, files) in [(with_room.as_str(), 1), ("no room for a seal", 2)] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("file");
            let claim = |origin| Destination::claim(&path, origin, |_| false).unwrap();
            let mut destination = claim(own).unwrap();
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "claiming leaves nothing behind");
            destination.write(content.as_bytes()).unwrap();
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files);
            assert_eq!([own, other, None].map(|origin| claim(origin).is_some()), [true, false, false]);
            let free = |origin| Destination::first_free(series(&path), origin).unwrap().path;
            assert_eq!([own, other].map(free), [path.clone(), folder.path().join("file-2")]);

            let sealed = fs::read(&path).unwrap();
            for place in [0, sealed.len() - 1] {
                let mut edited = sealed.clone();
                edited[place] ^= 1;
                fs::write(&path, edited).unwrap();
                assert!(claim(own).is_none());
            }
        }
    }

    #[test]
    fn a_seal_beside_a_file_does_not_grow_and_is_not_needed() {
        let (folder, origin) = (tempfile::tempdir().unwrap(), Some(Origin::new("test")));
        let [path, seal] = ["file", ".file.seal"].map(|name| folder.path().join(name));
        let mut destination = Destination::guarded(&path, origin).unwrap();
        (0..5).for_each(|epoch| destination.write(&[epoch]).unwrap());
        assert_eq!(fs::read_to_string(&seal).unwrap().lines().count(), 2);
        fs::remove_file(&seal).unwrap();
        fs::create_dir(&seal).unwrap();
        destination.write(b"last").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"last");
        assert!(Destination::claim(&path, origin, |_| false).unwrap().is_none());
    }

    #[test]
    fn a_file_that_is_written_during_the_work_is_kept() {
        for was_there in [false, true] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("file.sgf");
            if was_there {
                fs::write(&path, "old").unwrap();
            }
            let mut destination = Destination::claim(&path, None, |_| true).unwrap().unwrap();
            fs::write(&path, "theirs").unwrap();
            destination.write(b"first").unwrap();
            destination.write(b"ours").unwrap();
            assert_eq!(destination.path(), folder.path().join("file-2.sgf"));
            assert_eq!(
                [&path, destination.path()].map(|path| fs::read_to_string(path).unwrap()),
                ["theirs", "ours"]
            );
        }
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
            Destination::claim(&pipe, None, |_| false).unwrap().unwrap().write(b"hi").unwrap();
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
