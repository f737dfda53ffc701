//! The table's memory: how much to take, what to do if it is refused, and how to give it back off the clock.

use std::thread::{self, JoinHandle};

use crate::search::{Limits, TranspositionTable};

const MIB: usize = 1 << 20;
/// What the process needs besides the table: its code, the tables of the rules, queued input and stacks.
const RESERVED_BYTES: usize = 48 * MIB;
const MAX_TABLE_BYTES: usize = if usize::BITS > 32 { 4096 } else { 1024 } * MIB;
const MIN_TABLE_BYTES: usize = MIB / 4;
const BYTES_PER_THREAD: usize = 2 * MIB;
const BYTES_PER_NODE: u64 = 24;
/// A node limit from here up is a manager's way of saying that there is none.
const COUNTLESS_NODES: u64 = 100_000_000;
/// A search to less than this depth is taken to need [`SHALLOW_SEARCH_NODES`].
const DEEP: u32 = 20;
const SHALLOW_SEARCH_NODES: u64 = 500_000;
/// What must still be free after a large allocation. A small one that fails ends the process.
const HEADROOM_BYTES: usize = 8 * MIB;
/// The address space that a thread may need. Beside its stack, glibc maps 128 MiB to give it a heap, and while it
/// tries that, the smallest allocation on another thread can fail.
const THREAD_SPACE_BYTES: usize =
    HEADROOM_BYTES + if cfg!(all(target_os = "linux", target_env = "gnu")) { 128 * MIB } else { 0 };
/// About what the system takes back in a millisecond.
const PIECE_BYTES: usize = 4 * MIB;

pub struct TableMemory {
    /// The limit on the whole process.
    pub limit: usize,
    /// A size for the table that the user has named. Without one it follows the limits of the searches.
    pub table_bytes: Option<usize>,
    pub table: TranspositionTable,
    /// The size that the table was meant to have. The system may have granted less.
    meant_bytes: usize,
}

impl TableMemory {
    pub fn new(limit: usize) -> TableMemory {
        TableMemory { limit, table_bytes: None, table: TranspositionTable::smallest(), meant_bytes: 0 }
    }

    /// Threads may take half of what there is to share.
    pub fn affordable_threads(&self) -> usize {
        self.limit.saturating_sub(RESERVED_BYTES) / (2 * BYTES_PER_THREAD)
    }

    pub fn clear(&mut self) {
        self.replace(TranspositionTable::smallest(), 0);
    }

    /// A table larger than the search can fill only costs page faults and cache misses, so it grows with the
    /// limits. Growing forgets, so it takes big steps.
    pub fn fit(&mut self, limits: &Limits, stones: usize, threads: usize) {
        let most = self
            .limit
            .saturating_sub(RESERVED_BYTES + threads * BYTES_PER_THREAD)
            .clamp(MIB, MAX_TABLE_BYTES);
        let wanted = self.table_bytes.unwrap_or_else(|| useful_bytes(limits, stones, threads)).min(most);
        let fits = match self.table_bytes {
            Some(_) => self.meant_bytes == wanted,
            None => (wanted / 2..=most).contains(&self.meant_bytes),
        };
        if !fits {
            self.replace(allocate(wanted), wanted);
        }
    }

    /// Freeing a large table takes longer than a fast game's whole turn, so another thread does it.
    fn replace(&mut self, table: TranspositionTable, meant_bytes: usize) -> Option<JoinHandle<()>> {
        self.meant_bytes = meant_bytes;
        let old = std::mem::replace(&mut self.table, table);
        if old.bytes() <= PIECE_BYTES || room_for_threads(1) == 0 {
            return None;
        }
        // If no thread can be started, the table is dropped here after all.
        thread::Builder::new().spawn(move || old.release(PIECE_BYTES)).ok()
    }
}

fn useful_bytes(limits: &Limits, stones: usize, threads: usize) -> usize {
    let nodes = match (limits.nodes, limits.depth, limits.time_manager(stones)) {
        // The clock must have no say in a search that is meant to be repeatable.
        (Some(nodes), ..) if nodes < COUNTLESS_NODES => nodes,
        (None, Some(depth), _) if depth < DEEP => SHALLOW_SEARCH_NODES,
        // A thread searches about a node in a microsecond.
        (.., Some(time)) => (time.usual().as_micros() as u64).saturating_mul(threads as u64),
        _ => u64::MAX,
    };
    usize::try_from(nodes.saturating_mul(BYTES_PER_NODE)).unwrap_or(usize::MAX).max(MIN_TABLE_BYTES)
}

/// Halves the size until the system grants it with room to spare.
fn allocate(bytes: usize) -> TranspositionTable {
    let mut sizes =
        std::iter::successors(Some(bytes), |&bytes| (bytes > MIN_TABLE_BYTES).then_some(bytes / 2));
    sizes
        .find_map(|bytes| {
            TranspositionTable::new(bytes)
                .filter(|_| bytes <= MIN_TABLE_BYTES || reserve(HEADROOM_BYTES).is_some())
        })
        .unwrap_or_else(TranspositionTable::smallest)
}

/// How many of the `wanted` threads can be started without running the process out of address space.
pub fn room_for_threads(wanted: usize) -> usize {
    let held: Vec<_> = (0..wanted).map_while(|_| reserve(THREAD_SPACE_BYTES)).collect();
    held.len()
}

/// Address space to hold while a thread runs that got no heap of its own. For every allocation of such a thread, glibc
/// briefly maps 64 MiB if it can, and meanwhile another thread's allocation may fail. This leaves too little for it to try.
pub fn ballast() -> Vec<Vec<u8>> {
    let is_needed = || room_for_threads(1) == 0 && reserve(62 * MIB).is_some();
    std::iter::from_fn(|| is_needed().then(|| reserve(PIECE_BYTES))?).collect()
}

/// Memory that is never touched, if the system grants it.
fn reserve(bytes: usize) -> Option<Vec<u8>> {
    let mut probe = Vec::new();
    probe.try_reserve_exact(bytes).ok()?;
    Some(std::hint::black_box(probe))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_size_is_always_followed() {
        let mut memory = TableMemory::new(usize::MAX);
        for bytes in [MIB, 2 * MIB, 3 * MIB, 64 * MIB, 32 * MIB, 1024] {
            memory.table_bytes = Some(bytes);
            memory.fit(&Limits::new(), 0, 1);
            assert_eq!(memory.table.bytes(), bytes);
        }
    }

    #[test]
    fn only_a_large_table_is_freed_on_another_thread() {
        let mut memory = TableMemory::new(usize::MAX);
        assert!(memory.replace(allocate(64 * MIB), 64 * MIB).is_none());
        memory.replace(allocate(MIB), MIB).expect("a thread takes the old table").join().unwrap();
    }

    #[test]
    fn a_size_that_no_system_grants_gives_a_smaller_table() {
        assert!((MIN_TABLE_BYTES..usize::MAX / 2).contains(&allocate(usize::MAX / 2).bytes()));
    }
}
