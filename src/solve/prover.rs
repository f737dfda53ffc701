//! Depth-first proof-number search.
//!
//! Every attacking move must threaten something, and what it threatens is found by letting the defender pass.
//! The proof of that threat then beats most defences as it stands, and only the others are searched. The
//! network decides what is tried first, and has no say in what counts as proven.

use super::numbers::{Choice, Numbers};
use super::table::{Entry, Knowledge, Node, NodeTable};
use super::tree::Tree;
use crate::eval::{Evaluator, Model, Score};
use crate::game::{Color, Move, Point, Setup};
use crate::threats::{Position, SCATTER};

/// The slowest move that the attacker may play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// It threatens five.
    Four,
    /// It threatens to win by fours, as an open three does.
    Threat,
    /// It threatens to win by such threats.
    Quiet,
}

impl Pace {
    /// Its share of the nodes, by what the network thinks of the root. A win by quiet moves mostly takes an advantage
    /// that the network can see, so without one the threats get more.
    fn share(self, value: Score) -> u64 {
        let shares = if value.units() > Score::PER_LOGIT { [2, 3, 10] } else { [2, 7, 6] };
        shares[self as usize]
    }

    /// What is open or disproven at one pace says little about another, so each has its own keys.
    fn key(self, position: &Position) -> u64 {
        position.key() ^ (self as u64).wrapping_mul(SCATTER)
    }
}

pub enum Finding {
    Proven(Tree),
    /// None of the attacks that the prover considers wins.
    Disproven,
    /// With the numbers of the side to move.
    Open(Numbers),
}

pub struct Prover<'a> {
    pub(super) position: Position,
    pub(super) evaluator: Evaluator,
    pub(super) attacker: Color,
    /// Moves made.
    pub nodes: u64,
    table: NodeTable,
    /// Is told the nodes so far.
    should_stop: &'a dyn Fn(u64) -> bool,
    /// The count of nodes at which the present search pauses.
    pause_at: u64,
    next_poll: u64,
    is_stopped: bool,
}

impl<'a> Prover<'a> {
    const FIRST_SLICE: u64 = 100;
    const LONGEST_SLICE: u64 = 100_000;
    const NODES_PER_POLL: u64 = 256;

    /// The side to move is the attacker.
    pub fn new(setup: &Setup, table_bytes: usize, should_stop: &'a dyn Fn(u64) -> bool) -> Prover<'a> {
        let position = Position::new(setup);
        Prover {
            evaluator: Evaluator::new(&Model::shipped(), &position),
            position,
            attacker: setup.turn,
            nodes: 0,
            table: NodeTable::new(table_bytes),
            should_stop,
            pause_at: 0,
            next_poll: 0,
            is_stopped: false,
        }
    }

    /// Searches at each pace in turn, for ever longer. The slowest finds the most, but a composed puzzle can hide
    /// a run of threats where the network expects nothing. Returns the proof, or else the paces left open.
    /// With a `first` move, no other is tried, and the proof is of the position after it.
    pub fn prove(&mut self, first: Option<Point>) -> Result<Tree, Vec<Pace>> {
        let mut open = vec![Pace::Four, Pace::Threat, Pace::Quiet];
        let (mut slice, value) = (Prover::FIRST_SLICE, self.evaluator.value(&self.position));
        while !open.is_empty() && !self.is_stopped {
            for pace in open.clone() {
                self.pause_at = self.nodes + slice * pace.share(value);
                let finding = match first {
                    Some(point) => self.follow(point.into(), pace, Numbers::UNLIMITED),
                    None => self.visit(pace, Numbers::UNLIMITED),
                };
                match finding {
                    Finding::Proven(tree) => return Ok(tree),
                    Finding::Disproven => open.retain(|&other| other != pace),
                    Finding::Open(_) => {}
                }
            }
            slice = (slice + slice / 4).min(Prover::LONGEST_SLICE);
        }
        Err(open)
    }

    /// Works on the current position until it is settled, or one of its numbers reaches its limit.
    fn visit(&mut self, pace: Pace, limits: Numbers) -> Finding {
        let (key, start) = (pace.key(&self.position), self.nodes);
        let entry = self.table.take(key);
        let earlier_work = entry.as_ref().map_or(0, |entry| entry.work);
        let mut knowledge = match entry {
            Some(entry) => entry.knowledge,
            None => self.known_proof().map_or_else(|| self.expand(pace), Knowledge::Proven),
        };
        let finding = match &mut knowledge {
            Knowledge::Open(node) => self.work_through(node, pace, limits),
            Knowledge::Proven(tree) => Finding::Proven(tree.clone()),
            Knowledge::Disproven => Finding::Disproven,
        };
        match &finding {
            Finding::Proven(tree) => knowledge = Knowledge::Proven(tree.clone()),
            Finding::Disproven => knowledge = Knowledge::Disproven,
            Finding::Open(_) => {}
        }
        self.table.put(key, Entry { knowledge, work: earlier_work + self.nodes - start });
        finding
    }

    /// After a pass the attacker has a stone more than without, so a threat cannot borrow a proof that is too slow.
    pub(super) fn known_proof(&self) -> Option<Tree> {
        [Pace::Threat, Pace::Quiet].into_iter().find_map(|pace| {
            match self.table.get(pace.key(&self.position))? {
                Knowledge::Proven(tree) => Some(tree.clone()),
                _ => None,
            }
        })
    }

    pub(super) fn remember_proof(&mut self, tree: &Tree, work: u64) {
        let key = Pace::Threat.key(&self.position);
        self.table.take(key);
        self.table.put(key, Entry { knowledge: Knowledge::Proven(tree.clone()), work });
    }

    fn work_through(&mut self, node: &mut Node, pace: Pace, limits: Numbers) -> Finding {
        let is_attacker = self.position.turn() == self.attacker;
        loop {
            if node.edges.is_empty() {
                if is_attacker {
                    return Finding::Disproven;
                }
                self.admit_defences(node);
                if node.edges.is_empty() {
                    return Finding::Proven(Tree::new(std::mem::take(&mut node.beaten)));
                }
            }
            let choice = Choice::among(&node.edges);
            if !choice.is_within(limits) || self.must_pause() {
                return Finding::Open(choice.numbers);
            }
            let edge = &node.edges[choice.place];
            let (made, limits) = (edge.made, choice.limits(edge, limits));
            let imitation = self.imitate_siblings(node, choice.place);
            match imitation.map_or_else(|| self.follow(made, pace, limits), Finding::Proven) {
                Finding::Open(numbers) => node.edges[choice.place].numbers = numbers.for_opponent(),
                Finding::Proven(tree) if is_attacker => return Finding::Proven(Tree::new([(made, tree)])),
                Finding::Disproven if !is_attacker => return Finding::Disproven,
                Finding::Proven(tree) => {
                    node.edges.remove(choice.place);
                    node.beaten.push((made, tree));
                }
                Finding::Disproven => drop(node.edges.remove(choice.place)),
            }
        }
    }

    fn follow(&mut self, made: Move, pace: Pace, limits: Numbers) -> Finding {
        self.nodes += 1;
        match made {
            Move::Stone(point) => self.position.play(point),
            Move::Pass => self.position.pass(),
        }
        let finding = self.visit(if made == Move::Pass { Pace::Threat } else { pace }, limits.for_opponent());
        self.position.undo();
        finding
    }

    fn must_pause(&mut self) -> bool {
        self.must_stop() || self.nodes >= self.pause_at
    }

    pub(super) fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.next_poll = self.nodes + Prover::NODES_PER_POLL;
            self.is_stopped |= (self.should_stop)(self.nodes);
        }
        self.is_stopped
    }
}
