//! A set of points that needs no allocation.

use std::fmt;
use std::ops::BitOrAssign;

use super::zobrist::HASH_MULTIPLIER;
use crate::game::Point;

pub(super) const WORDS: usize = Point::INDICES / 64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PointSet {
    words: [u64; WORDS],
    /// One bit for each word that is not zero, so that a sparse set is quick to walk.
    used: u16,
}

impl PointSet {
    #[inline]
    pub(super) fn from_words(word: impl Fn(usize) -> u64) -> PointSet {
        let words: [u64; WORDS] = std::array::from_fn(word);
        PointSet { words, used: words.iter().rev().fold(0, |used, &word| used << 1 | u16::from(word != 0)) }
    }

    #[inline]
    pub(super) fn word(&self, index: usize) -> u64 {
        self.words[index]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.words[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, point: Point, member: bool) {
        let (word, bit) = (point.index() / 64, point.index() % 64);
        self.words[word] = self.words[word] & !(1 << bit) | u64::from(member) << bit;
        self.used = self.used & !(1 << word) | u16::from(self.words[word] != 0) << word;
    }

    #[inline]
    pub(super) fn toggle(&mut self, point: Point) {
        let word = point.index() / 64;
        self.words[word] ^= 1 << (point.index() % 64);
        self.used = self.used & !(1 << word) | u16::from(self.words[word] != 0) << word;
    }

    #[inline]
    pub fn insert(&mut self, point: Point) {
        self.words[point.index() / 64] |= 1 << (point.index() % 64);
        self.used |= 1 << (point.index() / 64);
    }

    #[inline]
    pub fn intersection(&self, other: &PointSet) -> PointSet {
        PointSet::from_words(|index| self.words[index] & other.words[index])
    }

    pub fn without(&self, other: &PointSet) -> PointSet {
        PointSet::from_words(|index| self.words[index] & !other.words[index])
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Point) -> bool) {
        for point in &self.clone() {
            self.set(point, keep(point));
        }
    }

    #[inline]
    pub fn first(&self) -> Option<Point> {
        self.iter().next()
    }

    /// A hash of the members, best in its high bits.
    #[inline]
    pub fn digest(&self) -> u64 {
        ones(self.used.into()).fold(0u64, |digest, word| {
            let bits = self.words[word] ^ (word as u64) << 60;
            (digest.rotate_left(29) ^ bits).wrapping_mul(HASH_MULTIPLIER)
        })
    }

    /// The members, row by row.
    #[inline]
    pub fn iter(&self) -> Members<'_> {
        Members { set: self, unvisited: self.used, base: 0, bits: 0 }
    }
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize % 64);
        bits &= bits.wrapping_sub(1);
        place
    })
}

pub struct Members<'a> {
    set: &'a PointSet,
    unvisited: u16,
    base: usize,
    bits: u64,
}

impl Iterator for Members<'_> {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        if self.bits == 0 {
            if self.unvisited == 0 {
                return None;
            }
            let word = self.unvisited.trailing_zeros() as usize;
            self.unvisited &= self.unvisited - 1;
            (self.base, self.bits) = (word * 64, self.set.words[word]);
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Point::from_index(self.base + bit))
    }
}

impl<'a> IntoIterator for &'a PointSet {
    type Item = Point;
    type IntoIter = Members<'a>;

    #[inline]
    fn into_iter(self) -> Members<'a> {
        self.iter()
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::default();
        set.extend(points);
        set
    }
}

impl BitOrAssign<&PointSet> for PointSet {
    #[inline]
    fn bitor_assign(&mut self, other: &PointSet) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
        self.used |= other.used;
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}
