//! Whether a claim holds: at each of the defender's turns, every legal move must lose.
//!
//! A move that has no branch must lose to the threat, which is the branch of the pass, replayed with that stone on the
//! board. So one tree is checked in many positions, in some of which its branches have become moot.

// Only `sente verify` divides a claim among threads.
#![cfg_attr(not(feature = "tools"), allow(dead_code))]

use std::collections::HashMap;

use super::Claim;
use super::chain::{Chain, MOST_FOURS};
use super::error::{Failure, ProofFlaw};
use super::grid::Grid;
use super::zone::Zone;
use crate::game::{Color, Mirrors, Move, Point, Setup};
use crate::prover::Tree;

type Soundness = Result<(), Failure>;

/// A judge forgets what it has checked when it knows of this many positions, which take about 40 MB.
const MOST_KNOWN: usize = 200_000;
/// A claim is divided into parts below this many of the defender's free turns.
const UNDIVIDED_TURNS: usize = 2;

/// A turn of the defender's, which can be checked apart from the rest.
pub struct Part {
    moves: Vec<Move>,
    defences: Tree,
}

pub struct Judge {
    grid: Grid,
    attacker: Color,
    is_abridged: bool,
    /// Who makes the first of the `moves`.
    first: Color,
    /// Since the proof began.
    moves: Vec<Move>,
    /// Of the threat that is being checked.
    zone: Zone,
    /// The defences that are beaten, by their identity and their exact position. An identity is an address, which the
    /// tree that is kept here stops from being used again.
    known: HashMap<(usize, Vec<u16>), Tree>,
    /// While a claim is divided: the parts, and the free turns in the present line.
    division: Option<(Vec<Part>, usize)>,
    /// Off in the slow twin, which tries every move.
    pub(in crate::solve) uses_zones: bool,
}

impl Judge {
    pub fn new(claim: &Claim) -> Judge {
        Judge {
            grid: Grid::new(&claim.game.setup()),
            attacker: claim.attacker,
            is_abridged: claim.is_abridged,
            first: claim.game.turn(),
            moves: Vec::new(),
            zone: Zone::WHOLE,
            known: HashMap::new(),
            division: None,
            uses_zones: true,
        }
    }

    /// Checks a tree for the present position, whoever is to move.
    pub fn check(&mut self, tree: &Tree) -> Soundness {
        if self.turn() == self.attacker { self.attack(tree) } else { self.defend(tree) }
    }

    /// Checks the first moves, and returns the rest. The tree holds if all those parts do.
    pub fn divide(&mut self, tree: &Tree) -> Result<Vec<Part>, Failure> {
        self.division = Some((Vec::new(), 0));
        let verdict = self.check(tree);
        let (parts, _) = self.division.take().unwrap_or_default();
        self.known.clear();
        verdict.map(|()| parts)
    }

    pub fn check_part(&mut self, part: &Part) -> Soundness {
        part.moves.iter().for_each(|&made| self.make(made));
        let verdict = self.defend(&part.defences);
        part.moves.iter().for_each(|_| self.unmake());
        verdict
    }

    fn attack(&mut self, tree: &Tree) -> Soundness {
        if self.quick_win(MOST_FOURS).is_some() {
            return Ok(());
        }
        let (point, defences) = tree.stones().next().ok_or_else(|| self.fail(ProofFlaw::NoSingleAttack))?;
        if !self.is_legal(point) {
            return Err(self.fail(ProofFlaw::Illegal(point)));
        }
        self.zone.note(&self.grid, self.attacker);
        self.make(point.into());
        self.zone.note_attack(&self.grid, point, self.attacker);
        let verdict = self.defend(defences);
        self.unmake();
        verdict
    }

    fn defend(&mut self, defences: &Tree) -> Soundness {
        if self.faces_four() {
            return self.answer_all(defences);
        }
        self.zone = Zone::WHOLE;
        let key = (defences.identity(), self.position());
        match &mut self.division {
            _ if self.known.contains_key(&key) => return Ok(()),
            Some((parts, UNDIVIDED_TURNS)) => {
                parts.push(Part { moves: self.moves.clone(), defences: defences.clone() });
                return Ok(());
            }
            Some((_, turns)) => *turns += 1,
            None => {}
        }
        self.answer_all(defences)?;
        if let Some((_, turns)) = &mut self.division {
            *turns -= 1;
        }
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert(key, defences.clone());
        Ok(())
    }

    fn answer_all(&mut self, defences: &Tree) -> Soundness {
        self.replies(defences)?.into_iter().try_for_each(|reply| self.answer(defences, reply.into()))
    }

    /// The defender's legal stones that need an answer: the blocks of a four, or else those that are listed or might
    /// upset the threat, which is checked on the way.
    pub fn replies(&mut self, defences: &Tree) -> Result<Vec<Point>, Failure> {
        if let Some(five) = self.grid.five(!self.attacker) {
            return Err(self.fail(ProofFlaw::DefenderWins(five)));
        }
        let mut replies = match self.grid.blocks(self.attacker) {
            Some(blocks) => blocks.collect(),
            None => {
                self.zone = if self.uses_zones { Zone::NOTHING } else { Zone::WHOLE };
                let verdict = self.answer(defences, Move::Pass);
                let zone = std::mem::replace(&mut self.zone, Zone::WHOLE);
                verdict?;
                zone.with(defences.stones().map(|(point, _)| point), &self.grid)
            }
        };
        let (count, mirrored) = (replies.len(), self.mirrored(defences));
        replies.retain(|&reply| self.is_legal(reply));
        if replies.len() < count {
            self.zone = Zone::WHOLE;
        }
        replies.retain(|reply| !mirrored.contains(reply));
        Ok(replies)
    }

    /// At the defender's first turn, the points that have no branch, but a mirror image that has.
    pub fn mirrored(&self, defences: &Tree) -> Vec<Point> {
        if !self.is_abridged || self.moves.len() > 1 {
            return Vec::new();
        }
        let mirrors = Mirrors::of(&self.setup());
        let images = defences.stones().flat_map(|(point, _)| mirrors.images(point));
        images.filter(|&image| defences.after(image.into()).is_none()).collect()
    }

    /// Whether the attacker still wins after this reply.
    pub fn answer(&mut self, defences: &Tree, reply: Move) -> Soundness {
        self.make(reply);
        let next = self.next_attack(defences, reply);
        let verdict = self.attack(&next);
        self.unmake();
        match defences.after(reply) {
            Some(_) => verdict,
            None => verdict.map_err(|_| self.fail(ProofFlaw::Unrefuted(reply))),
        }
    }

    /// What the attacker follows once `reply` has been made: its branch, or else the threat. If that would not stop a
    /// four, an abridged proof blocks it, and the defender faces the same tree again.
    pub fn next_attack(&mut self, defences: &Tree, reply: Move) -> Tree {
        let next = defences.after(reply).or(defences.after(Move::Pass)).cloned().unwrap_or_default();
        let Some(five) = self.grid.five(!self.attacker).filter(|_| self.is_abridged) else { return next };
        let mut blocks = self.grid.blocks(!self.attacker).into_iter().flatten();
        let is_stopped = blocks.any(|block| next.after(block.into()).is_some());
        if is_stopped { next } else { Tree::attacking(five, defences.clone()) }
    }

    /// The attacker's five, or in an abridged proof the start of a chain of fours. It comes before the tree's move.
    pub fn quick_win(&mut self, most_fours: u32) -> Option<Point> {
        let fours_left = if self.is_abridged { most_fours } else { 0 };
        Chain { grid: &mut self.grid, attacker: self.attacker, zone: &mut self.zone, fours_left }.find(None)
    }

    /// Whether the side to move has a five to make.
    pub fn has_five(&self) -> bool {
        self.grid.five(self.turn()).is_some()
    }

    /// Whether the other side has a five to make.
    pub fn faces_four(&self) -> bool {
        self.grid.five(!self.turn()).is_some()
    }

    pub fn is_legal(&self, point: Point) -> bool {
        self.grid.is_legal(point, self.turn())
    }

    pub fn turn(&self) -> Color {
        if self.moves.len().is_multiple_of(2) { self.first } else { !self.first }
    }

    pub fn setup(&self) -> Setup {
        self.grid.setup(self.turn())
    }

    /// The stones since the proof began, each with its side, whatever their order.
    pub fn position(&self) -> Vec<u16> {
        stones_of(&self.moves)
    }

    /// A stone's point must be empty.
    pub fn make(&mut self, made: Move) {
        if let Move::Stone(point) = made {
            self.grid.put(point, self.turn());
        }
        self.moves.push(made);
    }

    pub fn unmake(&mut self) {
        if let Some(Move::Stone(point)) = self.moves.pop() {
            self.grid.lift(point, self.turn());
        }
    }

    fn fail(&self, flaw: ProofFlaw) -> Failure {
        Failure { moves: self.moves.clone(), flaw }
    }
}

/// The same for two lines just if they leave the same stones.
pub fn stones_of(moves: &[Move]) -> Vec<u16> {
    let number = |(turn, made): (usize, &Move)| Some((2 * made.point()?.index() + turn % 2) as u16);
    let mut stones: Vec<u16> = moves.iter().enumerate().filter_map(number).collect();
    stones.sort_unstable();
    stones
}
