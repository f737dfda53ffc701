//! Whether a threat still wins, move for move, after a defence. If so the defence needs no proof of its own.

use super::prover::Prover;
use super::tree::Tree;
use super::zone::zone;
use crate::game::{Move, Point};
use crate::threats::Force;

/// A replay that takes more moves than this is given up, and the defence is searched like any other.
const MAX_NODES: u64 = 20_000;

impl Prover<'_> {
    /// Whether the defender, who is to move, loses to `threat` in spite of a stone on this empty point.
    pub(super) fn is_futile(&mut self, defence: Point, threat: &Tree) -> bool {
        if threat.after(Move::Stone(defence)).is_some() {
            return !self.position.is_legal(defence);
        }
        self.replay_until = self.nodes + MAX_NODES;
        self.beats(defence, threat)
    }

    /// A defence that cannot be played is beaten too.
    fn beats(&mut self, defence: Point, tree: &Tree) -> bool {
        !self.can_play(defence) || self.after(defence, |prover| prover.replay_attack(tree))
    }

    fn replay_attack(&mut self, tree: &Tree) -> bool {
        self.position.can_make(Force::Five, self.position.turn())
            || tree.stones().next().is_some_and(|(point, next)| {
                self.nodes < self.replay_until
                    && !self.must_stop()
                    && self.can_play(point)
                    && (self.is_unstoppable(point)
                        || self.after(point, |prover| prover.replay_defences(next)))
            })
    }

    fn replay_defences(&mut self, tree: &Tree) -> bool {
        let defender = self.position.turn();
        if self.position.can_make(Force::Five, defender) {
            return false;
        }
        if self.position.can_make(Force::Five, !defender) {
            let blocks = self.position.blocks();
            let is_beaten =
                |block| tree.after(Move::Stone(block)).is_some_and(|next| self.beats(block, next));
            return blocks.iter().all(is_beaten);
        }
        let Some(threat) = tree.after(Move::Pass) else { return false };
        self.position.pass();
        let zone = self.replay_attack(threat).then(|| zone(self.position, threat, &mut self.nodes));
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

    pub(super) fn can_play(&mut self, point: Point) -> bool {
        self.position.is_empty(point) && self.position.is_legal(point)
    }
}
