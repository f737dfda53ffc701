//! The file that self-play adds its games to, one at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::CrcReader;

use super::{first_version, take_bytes};
use crate::shard::bits::{BitReader, BitWriter};
use crate::shard::{self, PlayedGame, RankedGame, codec};
use crate::tools::files::{Log, starts_with};
use crate::tools::say::remark;

const MAGIC: &str = "sente-games ";
const MAX_HEADER_LINE: u64 = 1 << 16;

#[derive(Default)]
pub struct Contents {
    /// How the games were played.
    pub settings: String,
    pub games: Vec<PlayedGame>,
    /// The file ends inside a game, which is left out.
    pub is_cut: bool,
    /// Of the file's bytes, if [`read_games`] read it.
    pub checksum: u32,
    /// Known once the header is read.
    version: Option<u8>,
}

impl Contents {
    /// Those of the file's settings, each a name and a value, that are not among these.
    fn differences(&self, settings: &str) -> String {
        let [made, asked] = [&self.settings, settings].map(|line| line.split(' ').collect::<Vec<_>>());
        let others = made.chunks(2).filter(|&made| !asked.chunks(2).any(|asked| asked == made));
        others.map(|setting| setting.join(" ")).collect::<Vec<_>>().join(", ")
    }

    /// Takes in the header or the next game, and says whether that was there in full.
    fn read_entry(&mut self, reader: &mut dyn BufRead) -> Result<bool> {
        if reader.fill_buf()?.is_empty() {
            return Ok(false);
        }
        let game = match self.version {
            None => return self.read_header(reader).map(|()| true),
            Some(1) => first_version::decode(reader),
            Some(_) => unframe(reader),
        };
        let game = game.with_context(|| format!("game {} is damaged", self.games.len() + 1))?;
        self.is_cut = game.is_none();
        self.games.extend(game);
        Ok(!self.is_cut)
    }

    fn read_header(&mut self, reader: &mut dyn BufRead) -> Result<()> {
        let mut line = || -> Result<String> {
            let mut bytes = Vec::new();
            (&mut *reader).take(MAX_HEADER_LINE).read_until(b'\n', &mut bytes)?;
            Ok(String::from_utf8_lossy(&bytes).into())
        };
        let first = line()?;
        ensure!(!first.starts_with(shard::MAGIC), "it is a shard, which is never added to");
        ensure!(
            !(first.contains(MAGIC) && (first.starts_with('\u{feff}') || first.ends_with("\r\n"))),
            "it was saved or copied as text, which damages its games; copy it again as a binary file"
        );
        self.version = match first.strip_prefix(MAGIC).context("not a file of self-play games")? {
            "1\n" => Some(1),
            "2\n" => Some(2),
            _ => bail!("its format is neither version 1 nor version 2, which this Sente reads"),
        };
        self.settings = line()?.strip_suffix('\n').context("its header is cut short")?.into();
        Ok(())
    }
}

/// A game after its length, that length's complement and its checksum. The complement tells a damaged length
/// from a file that was cut.
fn frame(game: &PlayedGame) -> Vec<u8> {
    let mut bits = BitWriter::default();
    codec::encode(game, 0, &mut bits);
    let body = bits.into_bytes();
    let lengths = [body.len() as u16, !(body.len() as u16)].map(u16::to_le_bytes);
    [lengths.as_flattened(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

fn unframe(reader: &mut dyn BufRead) -> Result<Option<PlayedGame>> {
    let Some(header) = take_bytes(reader, 8)? else { return Ok(None) };
    let [length, complement] = [0, 2].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
    ensure!(length == !complement, "its length is wrong");
    let Some(body) = take_bytes(reader, length.into())? else { return Ok(None) };
    ensure!(header[4..] == crc32fast::hash(&body).to_le_bytes(), "its checksum is wrong");
    RankedGame::read(&mut BitReader::new(&body), 0)?.decode().map(Some)
}

/// The games of a shard, or the finished ones of a file that self-play may still be writing.
pub fn read_games(path: &Path) -> Result<Contents> {
    let read = || -> Result<Contents> {
        let mut file = CrcReader::new(File::open(path)?);
        let contents = parse(BufReader::new(&mut file))?;
        Ok(Contents { checksum: file.crc().sum(), ..contents })
    };
    let contents = read().with_context(|| format!("cannot read {}", path.display()))?;
    if contents.is_cut {
        remark!("warning: {} ends inside a game, which is left out", path.display());
    }
    Ok(contents)
}

/// There is no limit on the size, since self-play has none. Any other file is refused by its first line.
pub(super) fn parse(mut reader: impl BufRead) -> Result<Contents> {
    let mut contents = Contents::default();
    if reader.fill_buf()?.starts_with(shard::MAGIC.as_bytes()) {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        (contents.settings, contents.games) = shard::read(&bytes)?;
    } else {
        while contents.read_entry(&mut reader)? {}
        ensure!(contents.version.is_some(), "it is empty");
    }
    Ok(contents)
}

pub fn holds_games(path: &Path) -> bool {
    [MAGIC, shard::MAGIC].into_iter().any(|mark| starts_with(path, mark))
}

/// A file that games are being added to.
pub struct GameFile(Log);

impl GameFile {
    /// Creates the file, or reopens one that was made with the same `settings`. Also returns its games.
    pub fn open(path: &Path, settings: &str) -> Result<(GameFile, Vec<PlayedGame>)> {
        let mut contents = Contents::default();
        let mut log = Log::open(path, "games", |reader| {
            let is_whole = contents.read_entry(reader)?;
            ensure!(
                contents.version != Some(1),
                "it has format version 1, which is read but not added to; name a new file, and train on both"
            );
            ensure!(
                contents.settings == settings || !is_whole,
                "it was made with other settings: {:?}; keep it, and play into a new file or folder",
                contents.differences(settings)
            );
            Ok(is_whole)
        })?;
        if contents.version.is_none() {
            log.append(format!("{MAGIC}2\n{settings}\n").as_bytes())?;
        }
        Ok((GameFile(log), contents.games))
    }

    pub fn append(&mut self, game: &PlayedGame) -> Result<()> {
        self.0.append(&frame(game))
    }
}
