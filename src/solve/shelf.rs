//! Hash consing: attacks that are alike, move for move, become one, whatever positions they were found in.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

use crate::game::Point;
use crate::prover::{Branch, Tree};

/// An attack whose branches are on the shelf already, so that their identities stand for them.
struct Shallow(Tree);

impl Shallow {
    fn outline(&self) -> impl Iterator<Item = (Option<Point>, usize)> {
        self.0.stones().flat_map(|(point, defences)| {
            let branches = defences.branches().iter().map(|(reply, next)| (reply.point(), next.identity()));
            [(Some(point), 0)].into_iter().chain(branches)
        })
    }
}

impl PartialEq for Shallow {
    fn eq(&self, other: &Shallow) -> bool {
        self.outline().eq(other.outline())
    }
}

impl Eq for Shallow {}

impl Hash for Shallow {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.outline().for_each(|part| part.hash(state));
    }
}

#[derive(Default)]
pub struct Shelf(HashSet<Shallow>);

impl Shelf {
    /// The one attack with these branches, which must be from this shelf. The pass comes first, and then the stones
    /// row by row.
    pub fn attack(&mut self, point: Point, mut branches: Vec<Branch>) -> Tree {
        branches.sort_by_key(|(reply, _)| reply.point());
        let attack = Shallow(Tree::attacking(point, Tree::new(branches)));
        self.0.get(&attack).map(|known| known.0.clone()).unwrap_or_else(|| {
            self.0.insert(Shallow(attack.0.clone()));
            attack.0
        })
    }

    pub fn has(&self, attack: &Tree) -> bool {
        self.0.get(&Shallow(attack.clone())).is_some_and(|known| known.0.identity() == attack.identity())
    }

    /// This shelf's form of any attack, with every point put through `map`.
    pub fn copy(&mut self, attack: &Tree, map: impl Fn(Point) -> Point + Copy) -> Tree {
        self.copy_once(attack, map, &mut HashMap::new())
    }

    fn copy_once(
        &mut self,
        attack: &Tree,
        map: impl Fn(Point) -> Point + Copy,
        copies: &mut HashMap<usize, Tree>,
    ) -> Tree {
        let Some((point, defences)) = attack.stones().next() else { return Tree::default() };
        if let Some(copy) = copies.get(&attack.identity()) {
            return copy.clone();
        }
        let branch = |(reply, next): &Branch| {
            (reply.point().map_or(*reply, |point| map(point).into()), self.copy_once(next, map, copies))
        };
        let branches = defences.branches().iter().map(branch).collect();
        let copy = self.attack(map(point), branches);
        copies.insert(attack.identity(), copy.clone());
        copy
    }
}
