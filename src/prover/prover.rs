//! Depth-first proof-number search (df-pn).
//!
//! Every attacking move must threaten something, and what it threatens is found by letting the defender pass.
//! The proof of that threat then beats most defences as it stands, and only the others are searched. The
//! network decides what is tried first, and has no say in what counts as proven.

use super::node_table::{Knowledge, NodeEntry, NodeTable, OpenNode};
use super::proof_numbers::{Choice, ProofNumbers};
use super::tree::Tree;
use crate::eval::{Evaluator, Score};
use crate::game::{Color, Move, Point};
use crate::threats::{HASH_MULTIPLIER, Position};

/// The kind of win that is looked for, which decides the slowest move that the attacker may play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackKind {
    /// Victory by consecutive fours: every move threatens five.
    Vcf,
    /// Victory by consecutive threats: every move threatens at least a VCF, as an open three does.
    Vct,
    /// Every move threatens at least a VCT.
    Quiet,
}

impl AttackKind {
    /// Its share of the nodes, given the root's evaluation. A win by quiet moves mostly takes an advantage that the
    /// network can see, so without one VCT gets more.
    fn share(self, eval: Score) -> u64 {
        match (self, eval.units() > Score::PER_LOGIT) {
            (AttackKind::Vcf, _) => 2,
            (AttackKind::Vct, true) => 3,
            (AttackKind::Vct, false) => 7,
            (AttackKind::Quiet, true) => 10,
            (AttackKind::Quiet, false) => 6,
        }
    }
}

pub enum Status {
    Proven(Tree),
    /// None of the attacks that the prover considers wins.
    Disproven,
    /// With the numbers of the side to move.
    Open(ProofNumbers),
}

pub struct Prover<'a> {
    pub(super) position: &'a mut Position,
    pub(super) evaluator: &'a mut Evaluator,
    pub(super) attacker: Color,
    /// Moves made.
    pub nodes: u64,
    /// After so many nodes it gives up if the attacker has no VCT and stands clearly worse.
    pub patience: u64,
    /// Whether it looks for wins that take a quiet move.
    pub tries_quiet: bool,
    table: &'a mut NodeTable,
    /// Is told the nodes so far.
    should_stop: &'a mut dyn FnMut(u64) -> bool,
    /// The count of nodes at which the present search pauses.
    pause_at: u64,
    /// The count at which the present replay is given up.
    pub(super) replay_until: u64,
    next_poll: u64,
    pub is_stopped: bool,
}

impl<'a> Prover<'a> {
    const FIRST_SLICE: u64 = 100;
    const LONGEST_SLICE: u64 = 100_000;
    /// In nodes, and in steps of foul tests, of which one node can take thousands.
    const EFFORT_PER_POLL: u64 = 256;

    /// Either side may be the attacker. It takes up whatever work earlier provers have left in the table.
    pub fn new(
        position: &'a mut Position,
        evaluator: &'a mut Evaluator,
        table: &'a mut NodeTable,
        attacker: Color,
        should_stop: &'a mut dyn FnMut(u64) -> bool,
    ) -> Prover<'a> {
        Prover {
            evaluator,
            position,
            attacker,
            nodes: 0,
            patience: u64::MAX,
            tries_quiet: true,
            table,
            should_stop,
            pause_at: 0,
            replay_until: 0,
            next_poll: 0,
            is_stopped: false,
        }
    }

    /// Searches for each kind of attack in turn, in ever longer slices. The slowest finds the most, but a composed puzzle
    /// can hide a VCT where the network expects nothing. Returns the proof, or else the kinds left open.
    /// With a `first` move, no other is tried, and the proof is of the position after it.
    pub fn prove(&mut self, first: Option<Point>) -> Result<Tree, Vec<AttackKind>> {
        let mut open = vec![AttackKind::Vcf, AttackKind::Vct];
        open.extend(self.tries_quiet.then_some(AttackKind::Quiet));
        let (mut slice, value) = (Prover::FIRST_SLICE, self.evaluator.value(self.position));
        let value = if self.position.turn() == self.attacker { value } else { -value };
        let is_behind = value.units() < -Score::PER_LOGIT;
        while !open.is_empty() && !self.is_stopped {
            if is_behind && open == [AttackKind::Quiet] && self.nodes >= self.patience {
                break;
            }
            for kind in open.clone() {
                self.pause_at = self.nodes + slice * kind.share(value);
                let status = match first {
                    Some(point) => self.follow(point.into(), kind, ProofNumbers::UNLIMITED),
                    None => self.visit(kind, ProofNumbers::UNLIMITED),
                };
                match status {
                    Status::Proven(tree) => return Ok(tree),
                    Status::Disproven => open.retain(|&other| other != kind),
                    Status::Open(_) => {}
                }
            }
            slice = (slice + slice / 4).min(Prover::LONGEST_SLICE);
        }
        Err(open)
    }

    /// Works on the current position until it is settled, or one of its numbers reaches its limit.
    fn visit(&mut self, kind: AttackKind, limits: ProofNumbers) -> Status {
        let (key, start) = (self.key(kind), self.nodes);
        let NodeEntry { mut knowledge, work } = self.table.take(key).unwrap_or_else(|| {
            let knowledge = self.known_proof().map_or_else(|| self.expand(kind), Knowledge::Proven);
            NodeEntry { knowledge, work: 0 }
        });
        let status = match &mut knowledge {
            Knowledge::Open(node) => self.work_through(node, kind, limits),
            Knowledge::Proven(tree) => Status::Proven(tree.clone()),
            Knowledge::Disproven => Status::Disproven,
        };
        match &status {
            Status::Proven(tree) => knowledge = Knowledge::Proven(tree.clone()),
            Status::Disproven => knowledge = Knowledge::Disproven,
            Status::Open(_) => {}
        }
        self.table.put(key, NodeEntry { knowledge, work: work + self.nodes - start });
        status
    }

    /// What is open or disproven for one attacker and kind says little about another, so each has its own keys.
    fn key(&self, kind: AttackKind) -> u64 {
        self.position.key() ^ (2 * kind as u64 + self.attacker.index() as u64).wrapping_mul(HASH_MULTIPLIER)
    }

    /// A proof of this position by any kind of attack. A search for a threat cannot find a quiet proof here: it follows
    /// a pass, so its positions have another balance of stones.
    pub(super) fn known_proof(&self) -> Option<Tree> {
        [AttackKind::Vct, AttackKind::Quiet].into_iter().find_map(|kind| {
            match self.table.get(self.key(kind))? {
                Knowledge::Proven(tree) => Some(tree.clone()),
                _ => None,
            }
        })
    }

    pub(super) fn remember_proof(&mut self, tree: &Tree, work: u64) {
        let key = self.key(AttackKind::Vct);
        self.table.take(key);
        self.table.put(key, NodeEntry { knowledge: Knowledge::Proven(tree.clone()), work });
    }

    fn work_through(&mut self, node: &mut OpenNode, kind: AttackKind, limits: ProofNumbers) -> Status {
        let is_attacker = self.position.turn() == self.attacker;
        loop {
            if node.edges.is_empty() {
                if is_attacker {
                    return Status::Disproven;
                }
                self.admit_defences(node);
                if node.edges.is_empty() {
                    return Status::Proven(Tree::new(std::mem::take(&mut node.beaten)));
                }
            }
            let choice = Choice::among(&node.edges);
            if !choice.is_within(limits) || self.must_stop() || self.nodes >= self.pause_at {
                return Status::Open(choice.numbers);
            }
            let edge = &node.edges[choice.place];
            let (made, limits) = (edge.made, choice.limits(edge, limits));
            let simulation = self.simulate_siblings(node, choice.place);
            match simulation.map_or_else(|| self.follow(made, kind, limits), Status::Proven) {
                Status::Open(numbers) => node.edges[choice.place].numbers = numbers.for_opponent(),
                Status::Proven(tree) if is_attacker => return Status::Proven(Tree::new([(made, tree)])),
                Status::Disproven if !is_attacker => return Status::Disproven,
                Status::Proven(tree) => {
                    node.edges.remove(choice.place);
                    node.beaten.push((made, tree));
                }
                Status::Disproven => drop(node.edges.remove(choice.place)),
            }
        }
    }

    fn follow(&mut self, made: Move, kind: AttackKind, limits: ProofNumbers) -> Status {
        let kind = if made == Move::Pass { AttackKind::Vct } else { kind };
        self.after(made, |prover| prover.visit(kind, limits.for_opponent()))
    }

    pub(super) fn after<T>(&mut self, made: impl Into<Move>, look: impl FnOnce(&mut Self) -> T) -> T {
        self.nodes += 1;
        match made.into() {
            Move::Stone(point) => self.position.play(point),
            Move::Pass => self.position.pass(),
        }
        let seen = look(self);
        self.position.undo();
        seen
    }

    pub(super) fn must_stop(&mut self) -> bool {
        let effort = self.nodes + self.position.foul_tests.steps;
        if effort >= self.next_poll {
            self.next_poll = effort + Prover::EFFORT_PER_POLL;
            self.is_stopped |= self.table.is_full || (self.should_stop)(self.nodes);
        }
        self.is_stopped
    }
}
