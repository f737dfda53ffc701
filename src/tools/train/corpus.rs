//! All the games of a training run, in memory.

use std::path::PathBuf;

use anyhow::Result;

use super::games::{PlayedGame, read_games};
use crate::tools::jobs::run_jobs;

const HELD_OUT_ONE_IN: u32 = 32;

#[derive(Default)]
pub struct Corpus {
    pub learned: Vec<PlayedGame>,
    /// Whole games, since positions of one game give each other away.
    pub held_out: Vec<PlayedGame>,
    /// Tells these games in this order from any others.
    pub checksum: u32,
}

impl Corpus {
    /// A damaged file fails the whole.
    pub fn read(paths: &[PathBuf], threads: usize) -> Result<Corpus> {
        let mut files = Vec::new();
        let reader = || |place: usize| (place, read_games(&paths[place]));
        run_jobs(threads.min(paths.len()), 0..paths.len(), reader, |(place, contents)| {
            files.push((place, contents?));
            Ok(true)
        })?;
        files.sort_by_key(|file| file.0);

        let (mut corpus, mut checksum) = (Corpus::default(), crc32fast::Hasher::new());
        for (_, contents) in files {
            checksum.update(&contents.checksum.to_le_bytes());
            for game in contents.games {
                if is_held_out(game.number) { &mut corpus.held_out } else { &mut corpus.learned }.push(game);
            }
        }
        Ok(Corpus { checksum: checksum.finalize(), ..corpus })
    }
}

/// It goes by the game's number alone, so a game is on the same side in every run. The step shifts, so as not to
/// keep time with the leagues or the shards.
fn is_held_out(number: u32) -> bool {
    number % HELD_OUT_ONE_IN == number / HELD_OUT_ONE_IN % HELD_OUT_ONE_IN
}
