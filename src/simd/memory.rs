use std::sync::atomic::AtomicU64;

/// Zeroed memory that the system provides only as it is touched, so a large table costs nothing up front.
pub fn zeroed_words(count: usize) -> Box<[AtomicU64]> {
    // SAFETY: an AtomicU64 is represented as a u64, for which all zeroes are a valid value.
    unsafe { Box::new_zeroed_slice(count).assume_init() }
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
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
