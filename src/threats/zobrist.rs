//! Zobrist keys. They are computed, not drawn at random, so a search counts the same nodes everywhere.
use crate::game::{Point, Rule, Size};

/// 2^64 over the golden ratio, for Fibonacci hashing: a product with it has well mixed high bits.
pub const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) const SIDE_KEY: u64 = mix(u64::MAX);

pub(super) fn empty_key(rule: Rule, size: Size) -> u64 {
    mix(1 << 32 | (rule as u64) << 16 | (size.width() << 8 | size.height()) as u64)
}

#[inline]
pub(super) fn piece_key(point: Point, piece: usize) -> u64 {
    mix((piece * Point::INDICES + point.index()) as u64)
}

/// The SplitMix64 finaliser: distinct inputs give distinct, well scattered keys.
#[inline]
const fn mix(value: u64) -> u64 {
    let value = value.wrapping_mul(HASH_MULTIPLIER);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
