//! Kawano's simulation: proving a position by the proof of a similar one, which takes neither the network nor any search.
//!
//! Most of a proof repeats itself. Two defences often lose to the same attack, and a four that the defender
//! throws in seldom changes anything, yet doubles the tree. What is proven on the way stays in the table, so
//! where a simulation fails the search has only the difference left to find.

use super::node_table::OpenNode;
use super::proof_numbers::Edge;
use super::prover::Prover;
use super::tree::{Branch, Tree};
use super::zone::zone;
use crate::game::{Move, Point};
use crate::threats::{Force, Urgency};

/// How many of the latest siblings are tried.
const MODELS: usize = 2;

impl Prover<'_> {
    /// Tries the proofs of a node's beaten defences on the open one at `place`, each of them once.
    pub(super) fn simulate_siblings(&mut self, node: &mut OpenNode, place: usize) -> Option<Tree> {
        let defence = node.edges[place].made.point()?;
        // Against a defence that is known to upset it, a threat of fours is no model.
        let is_model = |(made, tree): &&Branch| *made != Move::Pass || !tree.is_all_fours();
        let seen = std::mem::replace(&mut node.edges[place].simulated, node.beaten.len() as u16);
        let mut models = node.beaten[seen.into()..].iter().filter(is_model).peekable();
        models.peek()?;
        if self.position.makes(Force::Four, defence) {
            let is_four =
                |edge: &Edge| edge.made.point().is_some_and(|point| self.position.makes(Force::Four, point));
            let is_ready = node.edges.iter().all(is_four);
            return is_ready.then(|| self.simulate_after_four(defence, &Tree::new(&node.beaten[..])))?;
        }
        let (threats, siblings): (Vec<_>, Vec<_>) = models.partition(|branch| branch.0 == Move::Pass);
        let mut models = threats.into_iter().chain(siblings.into_iter().rev().take(MODELS));
        models.find_map(|(_, model)| self.after(defence, |prover| prover.simulate_attack(model)))
    }

    fn simulate_attack(&mut self, model: &Tree) -> Option<Tree> {
        if let Urgency::Win { .. } = self.position.urgency() {
            return self.vcf();
        }
        if let Some(tree) = self.known_proof() {
            return Some(tree);
        }
        let attack = model.stones().next().filter(|&(point, _)| self.can_play(point));
        let tree = attack.and_then(|(point, next)| {
            let next = self.after(point, |prover| prover.simulate_defences(next))?;
            Some(Tree::attacking(point, next))
        });
        tree.or_else(|| self.vcf())
    }

    fn simulate_defences(&mut self, model: &Tree) -> Option<Tree> {
        match self.position.urgency() {
            Urgency::Win { .. } => None,
            _ if self.is_too_deep() || self.must_stop() => None,
            Urgency::FacingFour => {
                let blocks = self.position.blocks();
                let branches: Option<Vec<_>> =
                    blocks.iter().map(|block| self.simulate_branch(block, model)).collect();
                branches.map(Tree::new)
            }
            Urgency::Free => self.known_proof().or_else(|| {
                let start = self.nodes;
                let tree = self.simulate_threat(model)?;
                self.remember_proof(&tree, self.nodes - start);
                Some(tree)
            }),
        }
    }

    fn simulate_threat(&mut self, model: &Tree) -> Option<Tree> {
        self.position.pass();
        let threat = self.vcf();
        let zone = threat.as_ref().map(|threat| zone(self.position, threat, &mut self.nodes));
        self.position.undo();
        let (threat, zone) = threat.zip(zone)?;
        let fours = self.position.points_making(Force::Four, self.position.turn());
        let others = zone.without(fours);
        let mut branches = Vec::new();
        for defence in others.iter().chain(&zone.without(&others)) {
            if !self.is_futile(defence, &threat) {
                branches.push(self.simulate_branch(defence, model)?);
            }
        }
        branches.push((Move::Pass, threat));
        Some(Tree::new(branches))
    }

    fn simulate_branch(&mut self, defence: Point, model: &Tree) -> Option<Branch> {
        let tree = match model.after(Move::Stone(defence)) {
            Some(next) => self.after(defence, |prover| prover.simulate_attack(next)),
            None if self.position.makes(Force::Four, defence) => self.simulate_after_four(defence, model),
            None => self.after(defence, |prover| prover.simulate_attack(&Tree::default())),
        };
        Some((Move::Stone(defence), tree?))
    }

    /// The attacker blocks the four, and the defender faces the same threat again.
    fn simulate_after_four(&mut self, four: Point, model: &Tree) -> Option<Tree> {
        self.after(four, |prover| {
            let block = prover.position.blocks().first()?;
            prover.simulate_attack(&Tree::attacking(block, model.clone()))
        })
    }
}
