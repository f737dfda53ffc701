//! A shard: finished games sealed under one checksum, to be kept for ever.

use anyhow::{Context, Result, ensure};

use super::bits::{BitReader, BitWriter};
use super::codec::{self, RankedGame};
use super::played::PlayedGame;

pub const MAGIC: &str = "SENTESHD";
const VERSION: u32 = 1;

/// The games go in the order of their numbers, so a shard does not depend on the threads that played it.
/// `origin` says how they were played.
pub fn write(origin: &str, games: &[PlayedGame]) -> Vec<u8> {
    let mut games: Vec<&PlayedGame> = games.iter().collect();
    games.sort_by_key(|game| game.number);
    let (mut bits, mut previous) = (BitWriter::default(), 0);
    for game in &games {
        codec::encode(game, std::mem::replace(&mut previous, game.number), &mut bits);
    }
    let count = (games.len() as u32).to_le_bytes();
    let body = [&count, origin.as_bytes(), b"\n", &bits.into_bytes()].concat();
    let header = [VERSION, body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
    [MAGIC.as_bytes(), header.as_flattened(), &body].concat()
}

/// The origin and the games: all of them, or an error.
pub fn read(bytes: &[u8]) -> Result<(String, Vec<PlayedGame>)> {
    let (origin, games) = open(bytes, |_| true)?;
    Ok((origin, games.collect::<Result<_>>()?))
}

/// Checks the whole shard, and then decodes the wanted games one at a time. Nothing after an error is of any use.
pub fn open(
    bytes: &[u8],
    is_wanted: impl Fn(&RankedGame) -> bool,
) -> Result<(String, impl Iterator<Item = Result<PlayedGame>>)> {
    let mut rest = bytes.strip_prefix(MAGIC.as_bytes()).context("not a shard")?;
    let version = take_word(&mut rest)?;
    ensure!(
        version == VERSION,
        "the shard has format version {version}, and this Sente reads version {VERSION}"
    );
    let (length, checksum) = (take_word(&mut rest)? as usize, take_word(&mut rest)?);
    ensure!(
        rest.len() >= length,
        "the shard is cut short: {} of its {length} bytes of games are there",
        rest.len()
    );
    ensure!(rest.len() == length, "the shard is damaged: it is longer than its header says");
    ensure!(crc32fast::hash(rest) == checksum, "the shard is damaged: its checksum is wrong");

    let count = take_word(&mut rest)?;
    let end =
        rest.iter().position(|&byte| byte == b'\n').context("the shard is damaged: it has no origin")?;
    let (mut bits, mut previous) = (BitReader::new(&rest[end + 1..]), 0);
    let mut next = move || {
        let game = RankedGame::read(&mut bits, previous)?;
        previous = game.number;
        is_wanted(&game).then(|| game.decode()).transpose()
    };
    let games = (1..=count)
        .filter_map(move |place| next().with_context(|| format!("game {place} is damaged")).transpose());
    Ok((String::from_utf8_lossy(&rest[..end]).into(), games))
}

fn take_word(bytes: &mut &[u8]) -> Result<u32> {
    let (word, rest) = bytes.split_first_chunk().context("the shard is cut short")?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*word))
}
