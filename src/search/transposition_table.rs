//! The transposition table, shared between threads without locks.
//!
//! An entry is two words: its data, and the key XORed with the data. The whole key is checked, and a pair
//! torn by two writers matches no position, so the table cannot lend one position another's proof.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::depth::Depth;
use super::params::{PLIES_PER_AGE, REPLACEMENT_SHORTFALL};
use super::sharpness::Sharpness;
use crate::eval::Score;
use crate::game::Point;
use crate::simd;

/// Four entries, which fill one cache line.
const BUCKET_WORDS: usize = 8;
const BUCKET_BYTES: usize = BUCKET_WORDS * size_of::<u64>();
const AGES: u64 = 16;
/// A depth is rounded up to a multiple of this many hundredths of a ply.
const DEPTH_STEP: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// No move was searched, so there is no score.
    None = 0,
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    /// Whether the true score is at least the one found.
    pub fn is_lower(self) -> bool {
        matches!(self, Bound::Lower | Bound::Exact)
    }

    pub fn is_upper(self) -> bool {
        matches!(self, Bound::Upper | Bound::Exact)
    }

    /// Whether a `score` with this bound is known to be nearer the truth than `eval`.
    pub fn overrules(self, score: Score, eval: Score) -> bool {
        if score > eval { self.is_lower() } else { self.is_upper() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    pub best: Option<Point>,
    /// A proven result counts its plies from this position, not from the root.
    pub score: Score,
    /// The static evaluation before any correction.
    pub eval: Score,
    pub sharpness: Sharpness,
    pub depth: Depth,
    pub bound: Bound,
}

impl TableEntry {
    /// A position that has an evaluation and no VCF.
    pub fn unsearched(eval: Score, sharpness: Sharpness) -> TableEntry {
        TableEntry { best: None, score: eval, eval, sharpness, depth: Depth::ZERO, bound: Bound::None }
    }

    /// From the lowest bit: score 16, eval 13, move 10, depth 11, bound 2, sharpness 8, age 4.
    fn pack(self, age: u64) -> u64 {
        let depth = (self.depth.0.max(0) as u64).div_ceil(DEPTH_STEP).min(0x7ff);
        u64::from(self.score.to_bits())
            | u64::from(self.eval.to_bits() & 0x1fff) << 16
            | (self.best.map_or(0, Point::index) as u64) << 29
            | depth << 39
            | (self.bound as u64) << 50
            | u64::from(self.sharpness.to_bits()) << 52
            | age << 60
    }

    #[inline]
    fn unpack(data: u64) -> TableEntry {
        let index = (data >> 29) as usize % Point::INDICES;
        TableEntry {
            best: (index != 0).then(|| Point::from_index(index)),
            score: Score::from_bits(data as u16),
            eval: Score::from_bits(((data >> 13) as i16 >> 3) as u16),
            sharpness: Sharpness::from_bits((data >> 52) as u8),
            depth: Depth(((data >> 39 & 0x7ff) * DEPTH_STEP) as i32),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 50) as usize % 4],
        }
    }
}

pub struct TranspositionTable {
    words: Vec<AtomicU64>,
    /// The first word that starts a cache line.
    first: usize,
    buckets: usize,
    age: u64,
}

impl TranspositionTable {
    /// Returns `None` if the system refuses that much memory.
    pub fn new(bytes: usize) -> Option<TranspositionTable> {
        let buckets = (bytes / BUCKET_BYTES).max(1);
        // One more bucket's worth of words is spent on starting at a cache line.
        let words = simd::zeroed_words((buckets + 1) * BUCKET_WORDS)?;
        let first = words.as_ptr().addr().wrapping_neg() % BUCKET_BYTES / size_of::<u64>();
        Some(TranspositionTable { words, first, buckets, age: 0 })
    }

    pub fn smallest() -> TranspositionTable {
        TranspositionTable::new(0).expect("there is memory for one bucket")
    }

    /// Frees the memory a piece at a time. While the system frees one large block, no other thread can allocate.
    pub fn release(self, piece_bytes: usize) {
        let (mut words, piece) = (self.words, piece_bytes / size_of::<u64>());
        while words.len() > piece {
            words.truncate(words.len() - piece);
            words.shrink_to_fit();
        }
    }

    pub fn bytes(&self) -> usize {
        self.buckets * BUCKET_BYTES
    }

    /// Marks what is stored as old, and so first in line to be replaced.
    pub fn next_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let bucket = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        self.words[self.first + bucket * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        simd::prefetch(&self.bucket(key)[0]);
    }

    #[inline]
    pub(super) fn probe(&self, key: u64) -> Option<TableEntry> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key).then(|| TableEntry::unpack(data))
        })
    }

    #[inline]
    pub(super) fn store(&self, key: u64, mut entry: TableEntry) {
        let bucket = self.bucket(key);
        let (mut victim, mut least_worth) = (0, i32::MAX);
        for (slot, [check, data]) in bucket.iter().enumerate() {
            let data = data.load(Relaxed);
            let (old, staleness) =
                (TableEntry::unpack(data), (self.age.wrapping_sub(data >> 60) % AGES) as i32);
            if check.load(Relaxed) ^ data == key {
                let is_worse = entry.depth + REPLACEMENT_SHORTFALL < old.depth && entry.bound != Bound::Exact;
                if is_worse && staleness == 0 && entry.score.plies().is_none() {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = slot;
                break;
            }
            let worth =
                if data == 0 { i32::MIN } else { (old.depth - Depth::plies(PLIES_PER_AGE * staleness)).0 };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data = entry.pack(self.age);
        bucket[victim][0].store(key ^ data, Relaxed);
        bucket[victim][1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(plies: i32) -> TableEntry {
        let (best, score, eval) = (Some(Point::new(25, 25)), Score::loss_in(9), Score::estimate(-3000));
        let sharpness = Sharpness::default();
        TableEntry { best, score, eval, sharpness, depth: Depth::plies(plies), bound: Bound::Lower }
    }

    #[test]
    fn an_entry_comes_back_whole_with_its_depth_rounded_up() {
        let mut rng = fastrand::Rng::with_seed(34);
        for _ in 0..2000 {
            let stored = TableEntry {
                best: rng.bool().then(|| Point::new(rng.usize(..26), rng.usize(..26))),
                score: [Score::win_in(rng.usize(..250)), Score::loss_in(rng.usize(..250))][rng.usize(..2)],
                eval: Score::estimate(rng.i32(-4000..4000)),
                sharpness: Sharpness::from_bits(rng.u8(..)),
                depth: Depth(rng.i32(0..16_000)),
                bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][rng.usize(..4)],
            };
            let read = TableEntry::unpack(stored.pack(rng.u64(..AGES)));
            assert!((0..DEPTH_STEP as i32).contains(&(read.depth - stored.depth).0));
            assert_eq!(TableEntry { depth: stored.depth, ..read }, stored);
        }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::smallest();
        for (key, plies) in [(1, 98), (2, 4), (3, 6), (4, 8), (5, 2)] {
            table.store(key, entry(plies));
        }
        assert_eq!([1, 2, 5].map(|key| table.probe(key)), [Some(entry(98)), None, Some(entry(2))]);
    }
}
