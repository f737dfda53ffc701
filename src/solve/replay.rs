//! Whether a threat still wins, move for move, after a defence. If so the defence needs no proof of its own.

use super::tree::Tree;
use super::zone::zone;
use crate::game::{Move, Point};
use crate::threats::{Force, Position};

/// A replay that takes more moves than this is given up, and the defence is searched like any other.
const MAX_NODES: u64 = 20_000;

/// Whether the defender, who is to move, loses to `threat` in spite of a stone on this empty point.
pub fn is_futile(position: &mut Position, defence: Point, threat: &Tree, nodes: &mut u64) -> bool {
    if threat.after(Move::Stone(defence)).is_some() {
        return !position.is_legal(defence);
    }
    let mut replay = Replay { position, nodes: 0 };
    let is_futile = replay.beats(defence, threat);
    *nodes += replay.nodes;
    is_futile
}

struct Replay<'a> {
    position: &'a mut Position,
    nodes: u64,
}

impl Replay<'_> {
    /// A defence that cannot be played is beaten too.
    fn beats(&mut self, defence: Point, tree: &Tree) -> bool {
        !self.can_play(defence) || self.after(defence, |replay| replay.attack(tree))
    }

    fn attack(&mut self, tree: &Tree) -> bool {
        self.position.can_make(Force::Five, self.position.turn())
            || tree.stones().next().is_some_and(|(point, next)| {
                self.nodes < MAX_NODES
                    && self.can_play(point)
                    && (self.is_unstoppable(point) || self.after(point, |replay| replay.defend(next)))
            })
    }

    fn defend(&mut self, tree: &Tree) -> bool {
        let defender = self.position.turn();
        if self.position.can_make(Force::Five, defender) {
            return false;
        }
        if self.position.can_make(Force::Five, !defender) {
            let is_beaten = |replay: &mut Self, block| {
                tree.after(Move::Stone(block)).is_some_and(|next| replay.beats(block, next))
            };
            return self.position.blocks().iter().all(|block| is_beaten(self, block));
        }
        let Some(threat) = tree.after(Move::Pass) else { return false };
        self.position.pass();
        let zone = self.attack(threat).then(|| zone(self.position, threat, &mut self.nodes));
        self.position.undo();
        // A new defence is the usual cause of failure, so those come first.
        zone.is_some_and(|zone| {
            let mut unlisted = zone.iter().filter(|&point| tree.after(Move::Stone(point)).is_none());
            unlisted.all(|point| self.beats(point, threat))
        }) && tree.stones().all(|(point, next)| self.beats(point, next))
    }

    fn is_unstoppable(&self, four: Point) -> bool {
        self.position.makes(Force::WinningFour, four)
            && !self.position.can_make(Force::Five, !self.position.turn())
    }

    fn can_play(&mut self, point: Point) -> bool {
        self.position.is_empty(point) && self.position.is_legal(point)
    }

    fn after(&mut self, point: Point, holds: impl FnOnce(&mut Self) -> bool) -> bool {
        self.nodes += 1;
        self.position.play(point);
        let holds = holds(self);
        self.position.undo();
        holds
    }
}
