//! How a command knows that a file is its own output from the same input, and has not been edited since.
//!
//! The seal is a checksum of the origin and the content together. It replaces a [`BLANK_SEAL`] near the start of the
//! file. Weights have no room for one, so theirs is in a hidden file beside them.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crc32fast::Hasher;

pub const BLANK_SEAL: &str = "sente-seal-00000000";
const LABEL: &str = "sente-seal-";
/// How far into a file the seal is looked for.
const HEAD_BYTES: u64 = 1000;

/// The place and the text of a seal that is inside a file.
type Inside = (usize, Vec<u8>);

/// A checksum of a command and of all that decides what it writes.
#[derive(Clone, Copy)]
pub struct Origin(u32);

impl Origin {
    pub fn new(command: &str) -> Origin {
        Origin(0).and(command)
    }

    pub fn and(self, input: impl AsRef<[u8]>) -> Origin {
        let mut hasher = Hasher::new_with_initial(self.0);
        hasher.update(input.as_ref());
        hasher.update(b"\n");
        Origin(hasher.finalize())
    }

    pub(super) fn has_sealed(self, path: &Path) -> bool {
        let check = || {
            let (seal, inside) = self.seal_of(&File::open(path)?)?;
            io::Result::Ok(match inside {
                Some((_, found)) => found == seal.as_bytes(),
                None => fs::read_to_string(beside(&path.canonicalize()?))?.contains(&seal),
            })
        };
        path.is_file() && check().unwrap_or(false)
    }

    /// Seals a finished file that is about to become `target`.
    pub(super) fn seal(self, mut file: &File, target: &Path) -> io::Result<()> {
        match self.seal_of(file)? {
            (seal, Some((place, _))) => {
                file.seek(SeekFrom::Start(place as u64))?;
                file.write_all(seal.as_bytes())
            }
            (seal, None) => {
                // The seal before it stays, in case the file never takes its place. Without either the user is
                // merely asked, so a failure here must not cost the file.
                let seals = fs::read_to_string(beside(target)).unwrap_or_default();
                let kept = seals.lines().last().into_iter().chain([seal.as_str()]);
                let _ = fs::write(beside(target), kept.collect::<Vec<_>>().join("\n"));
                Ok(())
            }
        }
    }

    /// The seal that the file should have, and any that it has inside.
    fn seal_of(self, mut file: &File) -> io::Result<(String, Option<Inside>)> {
        let mut head = Vec::new();
        file.rewind()?;
        file.take(HEAD_BYTES).read_to_end(&mut head)?;
        let place = head.windows(BLANK_SEAL.len()).position(|text| text.starts_with(LABEL.as_bytes()));
        let inside = place.map(|place| (place, head.drain(place..place + BLANK_SEAL.len()).collect()));
        Ok((format!("{LABEL}{:08x}", checksum(self.and(head).0, file)?), inside))
    }
}

/// Makes room for a seal in the root of SGF that Sente wrote.
pub fn sealable_sgf(sgf: &str) -> String {
    sgf.replacen("GM[4]", &format!("GM[4]XS[{BLANK_SEAL}]"), 1)
}

/// Of the rest of the file.
pub fn checksum(initial: u32, file: impl Read) -> io::Result<u32> {
    let (mut hasher, mut reader) = (Hasher::new_with_initial(initial), BufReader::new(file));
    while let bytes @ [_, ..] = reader.fill_buf()? {
        let length = bytes.len();
        hasher.update(bytes);
        reader.consume(length);
    }
    Ok(hasher.finalize())
}

fn beside(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.seal", path.file_name().unwrap_or_default().display()))
}
