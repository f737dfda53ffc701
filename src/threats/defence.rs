//! Instant results, and complete sets of defences. An incomplete set would let the search invent wins.

use super::pattern::{Force, Pattern};
use super::point_set::PointSet;
use super::position::Position;
use crate::game::{Color, Direction, Point};

/// What the fours and fives on the board mean for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// This move makes five in one or three plies.
    Win {
        point: Point,
        plies: usize,
    },
    /// The opponent has a four: see [`Position::blocks`].
    FacingFour,
    Free,
}

impl Position {
    /// Whether the side to move would make at least this force on the point.
    #[inline]
    pub fn makes(&self, force: Force, point: Point) -> bool {
        self.points_making(force, self.turn()).contains(point)
    }

    #[inline]
    pub fn urgency(&mut self) -> Urgency {
        let mover = self.turn();
        if self.can_make(Force::Five, mover)
            && let Some(point) = self.best_fives().first()
        {
            return Urgency::Win { point, plies: 1 };
        }
        if self.can_make(Force::Five, !mover) {
            return Urgency::FacingFour;
        }
        if self.can_make(Force::WinningFour, mover) {
            let fours = *self.points_making(Force::WinningFour, mover);
            if let Some(point) = fours.iter().find(|&point| self.is_legal(point)) {
                return Urgency::Win { point, plies: 3 };
            }
        }
        Urgency::Free
    }

    /// The mover's fives. One that is an overline on another line wins in renju too, but c-gomoku-cli calls it a
    /// foul, so it is left out if there is any other.
    #[cold]
    pub fn best_fives(&self) -> PointSet {
        let fives = *self.points_making(Force::Five, self.turn());
        let mut undisputed = fives;
        undisputed.retain(|point| self.pattern_counts(point, self.turn()).count(Pattern::Overline) == 0);
        if undisputed.is_empty() { fives } else { undisputed }
    }

    /// The legal moves that leave the opponent no five. Only in caro can there be more than one.
    #[inline]
    pub fn blocks(&mut self) -> PointSet {
        let fives = self.points_making(Force::Five, !self.turn());
        if self.rule().is_caro() {
            return self.common_spoilers(fives.iter(), Force::Five).unwrap_or_default();
        }
        let mut fives = fives.iter();
        let only_five = fives.next().filter(|_| fives.next().is_none());
        PointSet::from_iter(only_five.filter(|&point| self.is_legal(point)))
    }

    /// If the opponent threatens a winning four, the only moves that do not lose to it: those that spoil
    /// every such four, and our own fours. They may include fouls.
    #[inline]
    pub fn defences(&self) -> Option<PointSet> {
        let attacker = !self.turn();
        if !self.can_make(Force::WinningFour, attacker) {
            return None;
        }
        // A stone anywhere might turn a doubtful point into a foul, so those restrict nothing.
        let fours = self.points_making(Force::WinningFour, attacker).iter();
        let sure = fours.filter(|&point| !self.may_be_foul(point, attacker));
        let mut defences = self.common_spoilers(sure, Force::WinningFour)?;
        defences |= self.points_making(Force::Four, self.turn());
        Some(defences)
    }

    fn common_spoilers(&self, threats: impl Iterator<Item = Point>, force: Force) -> Option<PointSet> {
        let each = threats.map(|point| self.spoilers(point, force, !self.turn()));
        each.reduce(|common, spoilers| common.intersection(&spoilers))
    }

    /// Where an enemy stone keeps `attacker` from making `force` on `point`.
    pub fn spoilers(&self, point: Point, force: Force, attacker: Color) -> PointSet {
        let (patterns, star) = (self.patterns(), self.star(point));
        let mut spoilers = PointSet::default();
        spoilers.insert(point);
        for direction in Direction::ALL {
            let line = star.line(direction);
            let pattern = patterns.pattern(line, attacker);
            if pattern < Pattern::SimpleFour {
                continue;
            }
            for (side, sign) in [(0, -1), (1, 1)] {
                for place in patterns.rays.gaps(line.0[side]) {
                    let spoiled = patterns.rays.with_stone(line, side, place, !attacker);
                    if patterns.pattern(spoiled, attacker) != pattern
                        && patterns.forces(star.with_line(direction, spoiled))[attacker.index()] < force
                    {
                        spoilers.extend(self.size().step(point, direction, sign * (place as i32 + 1)));
                    }
                }
            }
        }
        spoilers
    }
}
