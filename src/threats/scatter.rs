//! The multiplier of the hashes.

/// 2^64 over the golden ratio. A product with it has well mixed high bits, even for neighbouring numbers.
pub const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
