//! What the prover remembers of each position, within a limit on memory.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::proof_numbers::Edge;
use super::tree::{BRANCH_BYTES, Branch, Tree, bytes_held};
use crate::eval::ScoredMove;

/// A position whose result is still open, with all that is needed to go on with it.
pub struct OpenNode {
    pub edges: Vec<Edge>,
    /// The defender's moves that are proven to lose. The pass among them holds the threat.
    pub beaten: Vec<Branch>,
    /// The points of the threat's zone that are yet to be looked at, best last. `None` until it is surveyed.
    pub waiting: Option<Vec<ScoredMove>>,
}

impl OpenNode {
    pub fn new(edges: Vec<Edge>) -> OpenNode {
        OpenNode { edges, beaten: Vec::new(), waiting: None }
    }
}

pub enum Knowledge {
    Open(OpenNode),
    Proven(Tree),
    Disproven,
}

pub struct NodeEntry {
    pub knowledge: Knowledge,
    /// The moves made to learn this. Cheap entries are forgotten first.
    pub work: u64,
}

/// With 64-bit pointers, like [`BRANCH_BYTES`].
const SLOT_BYTES: usize = 88;
const _: () = assert!(size_of::<(u64, NodeEntry)>() <= SLOT_BYTES);

impl NodeEntry {
    /// Without its trees, which entries share. The map doubles as it grows, so a slot counts three times.
    fn bytes(&self) -> usize {
        let slot = 3 * SLOT_BYTES;
        let Knowledge::Open(node) = &self.knowledge else { return slot };
        slot + node.edges.capacity() * size_of::<Edge>()
            + node.beaten.capacity() * BRANCH_BYTES
            + node.waiting.as_ref().map_or(0, Vec::capacity) * size_of::<ScoredMove>()
    }
}

pub struct NodeTable {
    entries: HashMap<u64, NodeEntry, BuildHasherDefault<KeyAsHash>>,
    bytes: usize,
    limit: usize,
    /// What the thread's trees took before it.
    other_trees: isize,
    /// The proofs on the line that is being searched have left it no room.
    pub is_full: bool,
}

impl NodeTable {
    pub fn new(limit: usize) -> NodeTable {
        NodeTable { entries: HashMap::default(), bytes: 0, limit, other_trees: bytes_held(), is_full: false }
    }

    pub fn get(&self, key: u64) -> Option<&Knowledge> {
        self.entries.get(&key).map(|entry| &entry.knowledge)
    }

    /// A node is taken out while it is worked on, so the line being searched is never forgotten.
    pub fn take(&mut self, key: u64) -> Option<NodeEntry> {
        self.entries.remove(&key).inspect(|entry| self.bytes -= entry.bytes())
    }

    pub fn put(&mut self, key: u64, entry: NodeEntry) {
        if self.total() + entry.bytes() > self.limit {
            self.forget_half();
        }
        self.bytes += entry.bytes();
        self.entries.insert(key, entry);
    }

    fn forget_half(&mut self) {
        let mut least_work = 4;
        while self.total() > self.limit / 2 && !self.entries.is_empty() {
            self.entries.retain(|_, entry| entry.work >= least_work);
            self.bytes = self.entries.values().map(NodeEntry::bytes).sum();
            least_work *= 4;
        }
        self.is_full |= self.total() > self.limit / 4 * 3;
    }

    fn total(&self) -> usize {
        self.bytes + bytes_held().wrapping_sub(self.other_trees).max(0) as usize
    }
}

/// A position's key is well scattered already.
#[derive(Default)]
struct KeyAsHash(u64);

impl Hasher for KeyAsHash {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
