//! The top of a long proof: what its jobs have come to, which job is next, and the proof that they make together.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt;

use anyhow::{Result, bail};

use super::job::Job;
use crate::game::{Mirrors, Move, Point};
use crate::prover::{Branch, Tree};
use crate::solve::{Claim, Shelf, packed};
use crate::tools::jobs::JobShare;

/// A position is given up when so many of its attacks have failed.
const MOST_ATTACKS: usize = 3;
/// So many of the likeliest replies are too strong for the pass to be their model, and need not wait for it.
const STRONG_REPLIES: usize = 4;
/// With fewer stones than this the attacker's next move threatens too little for the prover.
const LEAST_STONES_TRIED: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// With its packed proof.
    Won(Vec<u8>),
    /// A pass and each of the replies is a job. There is no attack if the proof begins at the defender's turn.
    Split { attack: Option<Point>, replies: Vec<Point> },
    /// With so many nodes for the prover.
    Hopeless { nodes: u64 },
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Outcome::Won(proof) => write!(out, "won in {} bytes", proof.len()),
            Outcome::Split { attack: Some(attack), .. } => write!(out, "split after {attack}"),
            Outcome::Split { attack: None, .. } => write!(out, "split"),
            Outcome::Hopeless { .. } => write!(out, "hopeless"),
        }
    }
}

/// A split has the greatest of its replies' states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Won,
    /// What is left belongs to other shards.
    Waiting,
    Open,
    Hopeless,
}

pub struct Plan {
    /// Its tree is empty.
    root: Claim,
    /// Of the attacker, at the root.
    stones: usize,
    /// What the prover gets for a job of this run.
    nodes: u64,
    /// By the moves from the root. A position has several if its first attacks have failed.
    outcomes: HashMap<Vec<Move>, Vec<Outcome>>,
}

/// One pass over the plan, depth first, with the strongest replies first so that a bad attack is soon given up.
pub struct Survey<'a> {
    plan: &'a Plan,
    shard: JobShare,
    taken: &'a HashSet<Vec<Move>>,
    moves: Vec<Move>,
    /// The places in `moves` of the replies that have a model.
    weak: Vec<usize>,
    /// The first job that is ready and not taken.
    pub next: Option<Job>,
    pub won: u64,
    /// Of this shard's jobs, with a guess at those that are sure to come.
    pub left: u64,
}

impl Plan {
    pub fn new(root: Claim, nodes: u64) -> Plan {
        let stones = root.game.setup().stones().filter(|&(_, color)| color == root.attacker).count();
        Plan { root, stones, nodes, outcomes: HashMap::new() }
    }

    /// Shards repeat some jobs, whose outcomes count once. What was given up with fewer nodes gets another try.
    pub fn record(&mut self, moves: Vec<Move>, outcome: Outcome) {
        let outcomes = self.outcomes.entry(moves).or_default();
        match outcome {
            Outcome::Won(_) => *outcomes = vec![outcome],
            Outcome::Hopeless { nodes } if nodes < self.nodes => {}
            _ if outcomes.contains(&outcome) => {}
            _ => outcomes.push(outcome),
        }
    }

    pub fn survey<'a>(&'a self, shard: JobShare, taken: &'a HashSet<Vec<Move>>) -> (State, Survey<'a>) {
        let mut survey = Survey {
            plan: self,
            shard,
            taken,
            moves: Vec::new(),
            weak: Vec::new(),
            next: None,
            won: 0,
            left: 0,
        };
        (survey.position(true, None), survey)
    }

    /// The whole proof. The state must be won.
    pub fn assemble(&self) -> Result<Claim> {
        Ok(Claim { tree: self.tree(&[], &mut Shelf::default())?, ..self.root.clone() })
    }

    fn tree(&self, moves: &[Move], shelf: &mut Shelf) -> Result<Tree> {
        for outcome in self.outcomes_of(moves) {
            match outcome {
                Outcome::Won(bytes) => return Ok(shelf.copy(&packed::read(bytes)?.tree, |point| point)),
                Outcome::Split { attack, replies } => {
                    let line: Vec<Move> = moves.iter().copied().chain(attack.map(Move::Stone)).collect();
                    let Ok(branches) = self.branches(&line, replies, shelf) else { continue };
                    return Ok(match attack {
                        Some(attack) => shelf.attack(*attack, branches),
                        None => Tree::new(branches),
                    });
                }
                Outcome::Hopeless { .. } => {}
            }
        }
        bail!("the log of the proof is damaged; delete it and begin again")
    }

    fn branches(&self, line: &[Move], replies: &[Point], shelf: &mut Shelf) -> Result<Vec<Branch>> {
        let mut branch = |reply: Move| Ok((reply, self.tree(&[line, &[reply]].concat(), shelf)?));
        let mut branches = replies.iter().map(|&reply| branch(reply.into())).collect::<Result<Vec<_>>>()?;
        let (pass, threat) = branch(Move::Pass)?;
        // A reply that the threat beats needs no branch, unless it stands for its mirror images too.
        let mut game = self.root.game.clone();
        line.iter().try_for_each(|&made| game.make(made))?;
        if line.len() > 1 || !Mirrors::of(&game.setup()).is_symmetric() {
            branches.retain(|(_, next)| ![0, threat.identity()].contains(&next.identity()));
        }
        branches.extend((threat.height() > 0).then_some((pass, threat)));
        Ok(branches)
    }

    fn outcomes_of(&self, moves: &[Move]) -> &[Outcome] {
        self.outcomes.get(moves).map_or(&[], Vec::as_slice)
    }
}

impl Survey<'_> {
    /// `is_ready` is false while the position's model is unproven. `is_ours` says whether it belongs to this shard, and is
    /// `None` near the root, where every shard does the same jobs.
    fn position(&mut self, is_ready: bool, is_ours: Option<bool>) -> State {
        let mut failed = Vec::new();
        for outcome in self.plan.outcomes_of(&self.moves) {
            match outcome {
                Outcome::Won(_) => {
                    self.won += 1;
                    return State::Won;
                }
                Outcome::Hopeless { .. } => return State::Hopeless,
                Outcome::Split { attack, replies } => {
                    let before = (self.next.is_some(), self.won, self.left);
                    self.moves.extend(attack.map(Move::Stone));
                    let state = self.split(replies, is_ours);
                    self.moves.truncate(self.moves.len() - usize::from(attack.is_some()));
                    let (State::Hopeless, Some(attack)) = (state, attack) else { return state };
                    (self.next, self.won, self.left) =
                        (self.next.take().filter(|_| before.0), before.1, before.2);
                    failed.push(*attack);
                }
            }
        }
        if failed.len() >= MOST_ATTACKS {
            return State::Hopeless;
        }
        if is_ours == Some(false) {
            return State::Waiting;
        }
        self.left += if self.is_tried() { 1 } else { self.plan.root.game.size().area() as u64 };
        if is_ready && self.next.is_none() && !self.taken.contains(&self.moves) {
            let is_tried = self.is_tried() && failed.is_empty();
            let (model, hint) = (self.model().filter(|_| is_tried), self.hint());
            self.next = Some(Job { moves: self.moves.clone(), is_tried, model, hint, failed });
        }
        State::Open
    }

    fn split(&mut self, replies: &[Point], is_ours: Option<bool>) -> State {
        self.moves.push(Move::Pass);
        let threat = self.position(true, is_ours);
        self.moves.pop();
        let mut state = threat;
        for (rank, &reply) in replies.iter().enumerate() {
            let (is_weak, count) = (rank >= STRONG_REPLIES, self.weak.len());
            self.weak.extend(is_weak.then_some(self.moves.len()));
            self.moves.push(reply.into());
            // By its point, so that a job and its model fall to the same shard.
            let owner = self
                .is_tried()
                .then(|| self.shard.contains(crc32fast::hash(&[reply.x() as u8, reply.y() as u8]).into()));
            state = state.max(self.position(!is_weak || threat != State::Open, is_ours.or(owner)));
            self.moves.pop();
            self.weak.truncate(count);
        }
        state
    }

    /// The caller has tried the root itself.
    fn is_tried(&self) -> bool {
        !self.moves.is_empty() && self.plan.stones + self.moves.len() / 2 >= LEAST_STONES_TRIED
    }

    /// The outcomes of the same line with a pass for one of its weak replies, the remotest first.
    fn outcomes_with_a_pass(&self) -> impl Iterator<Item = &Outcome> {
        let start = self.plan.root.game.setup();
        let stones: Vec<Point> = start
            .stones()
            .map(|(point, _)| point)
            .chain(self.moves.iter().filter_map(|made| made.point()))
            .collect();
        let remoteness = |reply: Point| stones.iter().map(|&stone| reply.distance(stone)).sum::<usize>();
        let mut weak = self.weak.clone();
        weak.sort_by_key(|&place| Reverse(self.moves[place].point().map(remoteness)));
        weak.into_iter().filter_map(|place| {
            let mut line = self.moves.clone();
            line[place] = Move::Pass;
            self.plan.outcomes_of(&line).last()
        })
    }

    fn model(&self) -> Option<Tree> {
        self.outcomes_with_a_pass().find_map(|outcome| match outcome {
            Outcome::Won(bytes) => Some(packed::read(bytes).ok()?.tree),
            _ => None,
        })
    }

    fn hint(&self) -> Option<Point> {
        self.outcomes_with_a_pass().find_map(|outcome| match outcome {
            Outcome::Split { attack, .. } => *attack,
            _ => None,
        })
    }
}
