//! Zeroed memory and prefetching, for the transposition table.

use std::alloc::{Layout, alloc_zeroed};
use std::sync::atomic::AtomicU64;

/// Zeroed memory that the system provides only as it is touched, so a large table costs nothing up front.
/// Returns `None` if the system refuses, or if the count is zero.
pub fn zeroed_words(count: usize) -> Option<Vec<AtomicU64>> {
    let layout = Layout::array::<AtomicU64>(count).ok().filter(|layout| layout.size() > 0)?;
    // SAFETY: the layout's size is not zero.
    let words = unsafe { alloc_zeroed(layout) }.cast::<AtomicU64>();
    // SAFETY: the global allocator gave the pointer for exactly `count` words, and all zeroes are a valid word.
    (!words.is_null()).then(|| unsafe { Vec::from_raw_parts(words, count, count) })
}

/// Hints that `value` is about to be read.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on the cache.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect but on the cache.
    unsafe {
        let address = std::ptr::from_ref(value);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}
