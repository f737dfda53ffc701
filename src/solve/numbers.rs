//! Proof numbers, and the table of fixed size that remembers them.

use crate::game::Point;

pub const INFINITE: f32 = f32::INFINITY;
const BUCKET: usize = 4;

/// Roughly how much work it would take to prove, and to disprove, that the attacker wins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Numbers {
    pub proof: f32,
    pub disproof: f32,
}

impl Numbers {
    pub const PROVEN: Numbers = Numbers { proof: 0.0, disproof: INFINITE };
    pub const DISPROVEN: Numbers = Numbers { proof: INFINITE, disproof: 0.0 };

    /// As the side to move sees them: the work to get its way, then the work to show that it cannot.
    pub fn for_mover(self, is_attacker: bool) -> (f32, f32) {
        if is_attacker { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    pub fn from_mover((success, failure): (f32, f32), is_attacker: bool) -> Numbers {
        let (proof, disproof) = Numbers { proof: success, disproof: failure }.for_mover(is_attacker);
        Numbers { proof, disproof }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub key: u64,
    pub numbers: Numbers,
    /// The moves made to learn this. Cheap entries are forgotten first.
    pub work: u32,
    pub best: Option<Point>,
}

pub struct NumberTable(Vec<[Entry; BUCKET]>);

impl NumberTable {
    pub fn new(bytes: usize) -> NumberTable {
        NumberTable(vec![Default::default(); (bytes / size_of::<[Entry; BUCKET]>()).max(1)])
    }

    fn place(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.0[self.place(key)].iter().find(|entry| entry.key == key).copied()
    }

    pub fn put(&mut self, entry: Entry) {
        let place = self.place(entry.key);
        if let Some(slot) = self.0[place].iter_mut().min_by_key(|old| (old.key != entry.key, old.work)) {
            *slot = entry;
        }
    }
}
