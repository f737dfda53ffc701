//! A proven win, as a tree of moves.

use std::cell::Cell;
use std::sync::Arc;

use crate::game::{Move, Point};

pub type Branch = (Move, Tree);

/// Memory is counted as with 64-bit pointers, so that every build forgets at the same node.
pub const BRANCH_BYTES: usize = 32;
const _: () = assert!(size_of::<Branch>() <= BRANCH_BYTES);

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
}

/// The bytes of the trees that this thread has made, less those that it has freed.
pub fn bytes_held() -> isize {
    HELD.get()
}

/// With the counts of references, and what the allocator adds.
fn bytes_of(branches: &[Branch]) -> isize {
    if branches.is_empty() { 0 } else { ((branches.len() + 1) * BRANCH_BYTES) as isize }
}

/// How the attacker wins from one position.
///
/// At the attacker's turn there is one branch, or none if there is a five to make. At the defender's there are
/// the blocks of a four; or else a pass, which shows the threat, and the defences that upset that threat. An
/// abridged tree leaves out more.
/// Trees never change, so transpositions share them, and they outlive the table that they were found with.
#[derive(Clone, Default)]
pub struct Tree {
    branches: Arc<[Branch]>,
    /// The moves in the longest line.
    height: u16,
    has_pass: bool,
}

impl Tree {
    pub fn new(branches: impl Into<Arc<[Branch]>>) -> Tree {
        let branches = branches.into();
        let height = branches.iter().map(|(_, next)| next.height + 1).max();
        let has_pass = branches.iter().any(|(made, next)| next.has_pass || *made == Move::Pass);
        if branches.is_empty() {
            return Tree::default();
        }
        HELD.set(HELD.get().wrapping_add(bytes_of(&branches)));
        Tree { branches, height: height.unwrap_or(0), has_pass }
    }

    pub fn attacking(point: Point, next: Tree) -> Tree {
        Tree::new([(Move::Stone(point), next)])
    }

    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// The branches that are not a pass.
    pub fn stones(&self) -> impl Iterator<Item = (Point, &Tree)> {
        self.branches.iter().filter_map(|(made, next)| Some((made.point()?, next)))
    }

    pub fn after(&self, made: Move) -> Option<&Tree> {
        self.branches.iter().find(|branch| branch.0 == made).map(|branch| &branch.1)
    }

    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// From the attacker's turn, the most plies that the win takes. A line stops short of its five, and of a block
    /// that cannot prevent it.
    pub fn plies(&self) -> usize {
        self.height().next_multiple_of(2) + 1
    }

    /// From the attacker's turn, the moves against the longest defence, as far as the tree has them.
    pub fn line(&self) -> Vec<Point> {
        let steps = std::iter::successors(self.stones().next(), |(_, next)| {
            next.stones().max_by_key(|(_, next)| next.height)
        });
        steps.map(|(point, _)| point).collect()
    }

    /// Whether the defender never gets a free move.
    pub fn is_all_fours(&self) -> bool {
        !self.has_pass
    }

    /// The same for the clones of one tree, and for no other that has branches. Without any it is 0.
    pub fn identity(&self) -> usize {
        if self.branches.is_empty() { 0 } else { self.branches.as_ptr().addr() }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        if Arc::strong_count(&self.branches) == 1 {
            HELD.set(HELD.get().wrapping_sub(bytes_of(&self.branches)));
        }
    }
}
