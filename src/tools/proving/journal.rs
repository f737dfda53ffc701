//! The outcomes of a long proof's jobs, on disk: a folder beside the proof, with a log for each shard.
//!
//! A log is a series of entries, each after its length, that length's complement and its CRC-32. The first names the
//! format's version and the claim. A last entry that is not whole is dropped, and its job is done again.

use std::fs;
use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::plan::{Outcome, Plan};
use crate::game::{Color, Game, Move, Point, Size};
use crate::solve::{Claim, pack};
use crate::tools::files::{Log, cannot_write};
use crate::tools::jobs::JobShare;

const VERSION: &[u8] = b"sente-proof-log 1\n";
const ENDING: &str = "log";
const DAMAGED: &str = "it is damaged; delete it, and its jobs will be done again";

pub struct Journal {
    log: Log,
}

impl Journal {
    /// The same for `NAME.proof` and `NAME.sgf`.
    pub fn folder_for(proof: &Path) -> PathBuf {
        proof.with_extension("proof-log")
    }

    /// Refuses a folder that holds the work on another proof.
    pub fn require_own(folder: &Path, game: &Game, attacker: Color) -> Result<()> {
        let head = head_of(&Claim::bare(game, attacker));
        let read_head = |input: &mut dyn BufRead| {
            next_entry(input)?.map_or(Ok(()), |entry| require_head(&entry, &head)).map(|()| false)
        };
        logs(folder)?.iter().try_for_each(|path| Log::read(path, read_head))
    }

    /// Opens this shard's log, and tells the plan all that any shard has logged.
    pub(super) fn open(folder: &Path, root: &Claim, shard: JobShare, plan: &mut Plan) -> Result<Journal> {
        fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        let (head, own) = (head_of(root), folder.join(shard.file_tag()).with_extension(ENDING));
        for path in logs(folder)?.into_iter().filter(|path| *path != own) {
            Log::read(&path, reader(&head, root.game.size(), plan))?;
        }
        let mut journal = Journal { log: Log::open(&own, ENDING, reader(&head, root.game.size(), plan))? };
        if fs::metadata(&own)?.len() == 0 {
            journal.append(&head)?;
        }
        Ok(journal)
    }

    pub(super) fn record(&mut self, moves: &[Move], outcome: &Outcome) -> Result<()> {
        let pair =
            |point: Option<Point>| point.map_or([u8::MAX; 2], |point| [point.x() as u8, point.y() as u8]);
        let mut entry = (moves.len() as u16).to_le_bytes().to_vec();
        entry.extend(moves.iter().flat_map(|made| pair(made.point())));
        match outcome {
            Outcome::Won(proof) => entry.extend(b"W".iter().chain(proof)),
            Outcome::Hopeless { nodes } => entry.extend(b"H".iter().chain(&nodes.to_le_bytes())),
            Outcome::Split { attack, replies } => {
                entry.push(b'S');
                entry.extend([*attack].into_iter().chain(replies.iter().copied().map(Some)).flat_map(pair));
            }
        }
        self.append(&entry)
    }

    fn append(&mut self, entry: &[u8]) -> Result<()> {
        let length = entry.len() as u32;
        let frame = [length, !length, crc32fast::hash(entry)].map(u32::to_le_bytes);
        self.log.append(&[frame.as_flattened(), entry].concat())
    }

    /// For when the proof has been saved. A log that a shard is still writing stays, as does any other file.
    pub fn remove(folder: &Path) -> Result<()> {
        let is_idle = |path: &&PathBuf| fs::File::open(path).is_ok_and(|file| file.try_lock().is_ok());
        logs(folder)?.iter().filter(is_idle).try_for_each(fs::remove_file)?;
        fs::remove_dir(folder).ok();
        Ok(())
    }
}

/// The files that are named as a shard's log is.
fn logs(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| {
        let share = path.file_stem().unwrap_or_default().to_string_lossy().replace("-of-", "/");
        path.extension().is_some_and(|ending| ending == ENDING) && share.parse::<JobShare>().is_ok()
    });
    paths.sort();
    Ok(paths)
}

fn head_of(root: &Claim) -> Vec<u8> {
    [VERSION, &pack(root)].concat()
}

fn require_head(entry: &[u8], head: &[u8]) -> Result<()> {
    ensure!(entry.starts_with(VERSION), "it is no log of a proof, or is from a later Sente");
    ensure!(
        entry == head,
        "it is the log of another position, or of the other side's win; check --for, or name another proof"
    );
    Ok(())
}

fn reader(head: &[u8], size: Size, plan: &mut Plan) -> impl FnMut(&mut dyn BufRead) -> Result<bool> {
    let mut is_first = true;
    move |input| {
        let Some(entry) = next_entry(input)? else { return Ok(false) };
        if std::mem::take(&mut is_first) {
            require_head(&entry, head)?;
        } else {
            let (moves, outcome) = decode(&entry, size).context(DAMAGED)?;
            plan.record(moves, outcome);
        }
        Ok(true)
    }
}

/// `None` at the end, which a kill may have cut short and a power cut may have filled with zeros.
fn next_entry(input: &mut dyn BufRead) -> Result<Option<Vec<u8>>> {
    let (mut frame, mut entry) = ([[0; 4]; 3], Vec::new());
    if input.read_exact(frame.as_flattened_mut()).is_err() {
        return Ok(None);
    }
    let [length, complement, sum] = frame.map(u32::from_le_bytes);
    if length == !complement {
        input.take(length.into()).read_to_end(&mut entry)?;
        if entry.len() == length as usize && crc32fast::hash(&entry) == sum {
            return Ok(Some(entry));
        }
    }
    ensure!(input.bytes().all(|byte| matches!(byte, Ok(0))), DAMAGED);
    Ok(None)
}

fn decode(entry: &[u8], size: Size) -> Option<(Vec<Move>, Outcome)> {
    let points = |bytes: &[u8]| -> Vec<Option<Point>> {
        bytes.as_chunks().0.iter().map(|&[x, y]| size.point_at(x.into(), y.into())).collect()
    };
    let (count, rest) = entry.split_first_chunk()?;
    let (moves, rest) = rest.split_at_checked(2 * usize::from(u16::from_le_bytes(*count)))?;
    let outcome = match rest.split_first()? {
        (b'W', proof) => Outcome::Won(proof.to_vec()),
        (b'H', nodes) => Outcome::Hopeless { nodes: u64::from_le_bytes(nodes.try_into().ok()?) },
        (b'S', rest) => {
            let points = points(rest);
            Outcome::Split {
                attack: *points.first()?,
                replies: points[1..].iter().copied().collect::<Option<_>>()?,
            }
        }
        _ => return None,
    };
    Some((points(moves).into_iter().map(|point| point.map_or(Move::Pass, Move::Stone)).collect(), outcome))
}
