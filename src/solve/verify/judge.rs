//! Whether a claim holds: at each of the defender's turns, every legal move must lose.
//!
//! A move that has no branch must lose to the threat, which is the branch of the pass, replayed move for move
//! with that stone on the board.

use std::collections::HashMap;

use super::claim::{Attack, Claim, Defence};
use super::error::{ProofError, ProofFlaw};
use super::grid::Grid;
use crate::game::{Color, Move, Point};

type Soundness = Result<(), ProofError>;

/// Lists the moves against which a threat is replayed, as [`reach`](super::reach::reach) does.
type Reach = fn(&mut Grid, &[Attack], usize, Color) -> Vec<Point>;

pub fn judge(claim: &Claim, reach: Reach) -> Soundness {
    let mut judge = Judge {
        attacks: &claim.attacks,
        grid: Grid::new(&claim.game),
        attacker: claim.game.turn(),
        reach,
        moves: Vec::new(),
        is_replay: false,
        sound: HashMap::new(),
        fouls: 0,
    };
    judge.attack(claim.attacks.len() - 1)
}

struct Judge<'a> {
    attacks: &'a [Attack],
    grid: Grid,
    attacker: Color,
    reach: Reach,
    /// Since the proof began.
    moves: Vec<Move>,
    /// Whether the board has a stone that the tree does not, so that branches may have become moot.
    is_replay: bool,
    /// The shared attacks that hold, with the same such stones on the board, and whether a foul played a part.
    sound: HashMap<usize, bool>,
    /// How often a foul has played a part so far, or nearly has.
    fouls: u64,
}

impl Judge<'_> {
    fn attack(&mut self, place: usize) -> Soundness {
        let (attack, fouls) = (&self.attacks[place], self.fouls);
        if attack.is_shared
            && let Some(&rests_on_fouls) = self.sound.get(&place)
        {
            self.fouls += u64::from(rests_on_fouls);
            return Ok(());
        }
        if !self.is_legal(attack.point, self.attacker) {
            return Err(self.flaw(attack.line, ProofFlaw::Illegal(attack.point)));
        }
        if !self.grid.wins(attack.point, self.attacker) {
            self.after(attack.point.into(), self.attacker, |judge| judge.defend(attack))?;
        }
        if attack.is_shared {
            self.sound.insert(place, self.fouls > fouls);
        }
        Ok(())
    }

    /// The attack has been played.
    fn defend(&mut self, attack: &Attack) -> Soundness {
        if let Some(five) = self.grid.five(!self.attacker) {
            return Err(self.flaw(attack.line, ProofFlaw::DefenderWins(five)));
        }
        self.fouls += u64::from(self.grid.is_near_foul(attack.point, self.attacker));
        let is_four = self.grid.five(self.attacker).is_some();
        let threat = attack.branches.iter().find(|branch| branch.made == Move::Pass);
        let mut unlisted = match threat {
            _ if is_four => self.grid.blocks(self.attacker),
            Some(threat) => self.defences_against(threat)?,
            None => return Err(self.flaw(attack.line, ProofFlaw::Unrefuted(Move::Pass))),
        };
        for branch in &attack.branches {
            if let Move::Stone(point) = branch.made {
                unlisted.retain(|&other| other != point);
                self.try_listed(point, branch)?;
            }
        }
        for point in unlisted {
            let loses = threat.filter(|_| !is_four).is_some_and(|threat| self.loses_to(point, threat));
            if !loses && !self.is_excused(point) {
                return Err(self.flaw(attack.line, ProofFlaw::Unrefuted(point.into())));
            }
        }
        Ok(())
    }

    /// Checks the threat, and returns the points where a stone might upset it.
    fn defences_against(&mut self, threat: &Defence) -> Result<Vec<Point>, ProofError> {
        let fouls = self.fouls;
        self.follow(Move::Pass, threat)?;
        Ok(match threat.next {
            // A stone anywhere can change what is forbidden.
            Some(next) if self.fouls == fouls => {
                (self.reach)(&mut self.grid, self.attacks, next, self.attacker)
            }
            _ => self.grid.board().empty_points().collect(),
        })
    }

    fn try_listed(&mut self, point: Point, branch: &Defence) -> Soundness {
        if self.is_replay && (!self.grid.board().is_empty(point) || self.is_excused(point)) {
            Ok(())
        } else if self.is_replay || self.is_legal(point, !self.attacker) {
            self.follow(branch.made, branch)
        } else {
            Err(self.flaw(branch.line, ProofFlaw::Illegal(point)))
        }
    }

    fn loses_to(&mut self, defence: Point, threat: &Defence) -> bool {
        let outer = (std::mem::replace(&mut self.is_replay, true), std::mem::take(&mut self.sound));
        let loses = self.follow(defence.into(), threat).is_ok();
        (self.is_replay, self.sound) = outer;
        loses
    }

    /// The defender makes this move, and the attacker goes on as the branch does.
    fn follow(&mut self, made: Move, branch: &Defence) -> Soundness {
        self.after(made, !self.attacker, |judge| match branch.next {
            Some(next) if !judge.is_replay => judge.attack(next),
            _ if judge.grid.five(judge.attacker).is_some() => Ok(()),
            Some(next) => judge.attack(next),
            None => Err(judge.flaw(branch.line, ProofFlaw::NoSingleAttack)),
        })
    }

    /// Whether this empty point is no defence because it is forbidden.
    fn is_excused(&mut self, point: Point) -> bool {
        let is_foul = self.grid.is_foul(point, !self.attacker);
        self.fouls += u64::from(is_foul);
        is_foul
    }

    fn is_legal(&self, point: Point, color: Color) -> bool {
        self.grid.board().is_empty(point) && !self.grid.is_foul(point, color)
    }

    fn after(&mut self, made: Move, color: Color, check: impl FnOnce(&mut Self) -> Soundness) -> Soundness {
        if let Move::Stone(point) = made {
            self.grid.put(point, color);
        }
        self.moves.push(made);
        let verdict = check(self);
        self.moves.pop();
        if let Move::Stone(point) = made {
            self.grid.lift(point, color);
        }
        verdict
    }

    fn flaw(&self, line: usize, flaw: ProofFlaw) -> ProofError {
        ProofError::Unsound { line, size: self.grid.board().size(), moves: self.moves.clone(), flaw }
    }
}
