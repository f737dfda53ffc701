//! Depth-first proof-number search over threats.
//!
//! After each attacking move the attacker must threaten to win by fours; an open three is the shortest such
//! threat. The defender then gets every move that could matter, its own fours included. The network only
//! decides what is tried first, so it has no say in what counts as proven.

use super::numbers::{Entry, INFINITE, NumberTable, Numbers};
use crate::eval::{Evaluator, LOGIT, Model, Rated, Score};
use crate::game::{Color, Point, Setup};
use crate::threats::{MAX_HEIGHT, PointSet, Position, Shape, Urgency, Vcf, Win, threat_zone};

/// The rest of the position's room is for runs of fours.
const MAX_LINE: usize = MAX_HEIGHT - 60;
const SLACK: f32 = 1.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Win,
    /// No sequence of threats wins. A quiet move still might.
    NoThreatWin,
    Unknown,
}

pub struct Prover {
    pub(super) position: Position,
    pub(super) table: NumberTable,
    evaluator: Evaluator,
    attacker: Color,
    /// Moves made.
    pub nodes: u64,
}

struct Child {
    point: Point,
    numbers: Numbers,
    /// What the mover's work to succeed and to fail with this move is multiplied by. A move that the policy
    /// doubts is tried late, and adds little to the node's resistance.
    weights: (f32, f32),
}

impl Child {
    /// Only a proof may reach zero or infinity, so the estimates are kept from rounding to either.
    fn weighed(&self, is_attacker: bool) -> (f32, f32) {
        let weigh = |number: f32, weight: f32| {
            if number == 0.0 || number == INFINITE { number } else { (number * weight).clamp(1e-25, 1e25) }
        };
        let (ease, resistance) = self.numbers.for_mover(is_attacker);
        (weigh(ease, self.weights.0), weigh(resistance, self.weights.1))
    }
}

impl Prover {
    /// The side to move is the attacker.
    pub fn new(setup: &Setup, model: &Model, table_bytes: usize) -> Prover {
        let position = Position::new(setup);
        let (evaluator, table) = (Evaluator::new(model, &position), NumberTable::new(table_bytes));
        Prover { position, table, evaluator, attacker: setup.turn, nodes: 0 }
    }

    /// Solves the current position, unless `should_stop`, which is told the nodes so far, ends it first.
    pub fn solve(&mut self, should_stop: impl Fn(u64) -> bool) -> Answer {
        match self.search(Numbers { proof: INFINITE, disproof: INFINITE }, &should_stop) {
            Numbers { proof: 0.0, .. } => Answer::Win,
            Numbers { disproof: 0.0, .. } => Answer::NoThreatWin,
            _ => Answer::Unknown,
        }
    }

    /// Works on the most promising child until one of this node's numbers reaches its limit.
    fn search(&mut self, limits: Numbers, should_stop: &dyn Fn(u64) -> bool) -> Numbers {
        let (key, start) = (self.position.key(), self.nodes);
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| entry.numbers.proof == 0.0 || entry.numbers.disproof == 0.0)
        {
            return entry.numbers;
        }
        let (numbers, best) = match self.expand(known.is_none()) {
            Ok(children) => self.work_through(children, limits, should_stop),
            Err(settled) => (settled, None),
        };
        let work = u32::try_from(self.nodes - start + 1)
            .unwrap_or(u32::MAX)
            .saturating_add(known.map_or(0, |entry| entry.work));
        self.table.put(Entry { key, numbers, work, best });
        numbers
    }

    fn work_through(
        &mut self,
        mut children: Vec<Child>,
        limits: Numbers,
        should_stop: &dyn Fn(u64) -> bool,
    ) -> (Numbers, Option<Point>) {
        let is_attacker = self.position.turn() == self.attacker;
        let (success_limit, failure_limit) = limits.for_mover(is_attacker);
        loop {
            // One good move is enough, but the mover fails only if all of them do.
            let (mut best, mut success, mut runner_up, mut failure) = (0, INFINITE, INFINITE, 0.0);
            for (place, child) in children.iter().enumerate() {
                let (ease, resistance) = child.weighed(is_attacker);
                runner_up = runner_up.min(ease.max(success));
                if ease < success {
                    (best, success) = (place, ease);
                }
                failure += resistance;
            }
            if success >= success_limit || failure >= failure_limit || should_stop(self.nodes) {
                return (
                    Numbers::from_mover((success, failure), is_attacker),
                    children.get(best).map(|child| child.point),
                );
            }
            let child = &mut children[best];
            // Staying well past the runner-up saves switching back and forth between the two. The slack
            // also keeps rounding from handing the child a limit that it has reached already.
            let stay = success_limit.min(runner_up * 2.0) * SLACK / child.weights.0;
            let room = (failure_limit - failure + child.weighed(is_attacker).1) * SLACK / child.weights.1;
            self.nodes += 1;
            self.position.play(child.point);
            child.numbers = self.search(Numbers::from_mover((stay, room), is_attacker), should_stop);
            self.position.undo();
        }
    }

    /// The moves of this node with first guesses at their numbers, or its result if that is plain already.
    fn expand(&mut self, is_new: bool) -> Result<Vec<Child>, Numbers> {
        let is_attacker = self.position.turn() == self.attacker;
        let mut moves = match self.position.urgency() {
            Urgency::Win { .. } if is_attacker => return Err(Numbers::PROVEN),
            Urgency::Win { .. } => return Err(Numbers::DISPROVEN),
            _ if self.position.height() >= MAX_LINE => return Err(Numbers::DISPROVEN),
            Urgency::FacingFour => self.position.blocks(),
            Urgency::Free if !is_attacker => self.defences().ok_or(Numbers::DISPROVEN)?,
            Urgency::Free if is_new && self.win_by_fours().is_some() => return Err(Numbers::PROVEN),
            Urgency::Free => self.attacks(),
        };
        moves.retain(|point| self.position.is_legal(point));
        let mut rated = Vec::new();
        self.evaluator.rate(&self.position, &moves, |_| 0, &mut rated);
        let top = rated.iter().max().map_or(0, |best| best.score());
        // Until a child has been visited, the work is guessed to be the inverse of the chance of the outcome.
        let odds =
            ((self.evaluator.value(&self.position) - Score::DRAW) as f32 / Score::PER_LOGIT as f32).exp();
        let guess = Numbers::from_mover((1.0 + 1.0 / odds, 1.0 + odds), is_attacker);
        let policy_trust = if is_attacker { 1.0 } else { 0.5 };
        let child = |rated: &Rated| {
            let (key, doubt) = (
                self.position.key_after(rated.point()),
                ((top - rated.score()) as f32 / LOGIT as f32).min(10.0),
            );
            let numbers = self.table.get(key).map_or(guess, |entry| entry.numbers);
            Child {
                point: rated.point(),
                numbers,
                weights: ((policy_trust * doubt).exp(), (-0.5 * doubt).exp()),
            }
        };
        Ok(rated.iter().map(child).collect())
    }

    /// Moves that might make or keep a threat. The defender's node finds out which really do.
    fn attacks(&self) -> PointSet {
        self.position.defences().unwrap_or_else(|| {
            let mut moves = self.position.nearby_points();
            moves
                .retain(|point| self.position.threats(point, self.attacker).at_least(Shape::ClosedThree) > 0);
            moves
        })
    }

    /// `None` if the attacker threatens nothing.
    fn defences(&mut self) -> Option<PointSet> {
        self.position
            .defences()
            .or_else(|| self.with_vcf(|vcf, position| Some(threat_zone(position, vcf)?.1)))
    }

    pub(super) fn win_by_fours(&mut self) -> Option<Win> {
        self.with_vcf(|vcf, position| vcf.find(position))
    }

    fn with_vcf<T>(&mut self, search: impl FnOnce(&mut Vcf, &mut Position) -> T) -> T {
        let mut vcf = Vcf::new(1, 200);
        let found = search(&mut vcf, &mut self.position);
        self.nodes += vcf.nodes;
        found
    }
}
