//! Which moves have lately caused cuts, wherever in the tree that was.

use super::params::HISTORY_LIMIT;
use crate::game::Point;
use crate::threats::{Force, Position};

/// Either colour, attacking or defending.
pub(super) const STANCES: usize = 4;

/// Who is to move, and whether against a three. The good points of the two cases have little in common.
#[inline]
pub(super) fn stance(position: &Position) -> usize {
    let mover = position.turn();
    2 * mover.index() + usize::from(position.can_make(Force::WinningFour, !mover))
}

/// The index of the last move, at `age` 0, or of the one before. An unknown move stands in the margin.
#[inline]
pub(super) fn recent_index(position: &Position, age: usize) -> usize {
    position.recent()[age].map_or(0, Point::index)
}

/// Adds to a record and fades what it held in proportion, which keeps it within the limit.
#[inline]
pub(super) fn nudge(record: &mut i16, amount: i32, limit: i32) {
    let amount = amount.clamp(-limit / 4, limit / 4);
    *record += (amount - i32::from(*record) * amount.abs() / limit) as i16;
}

pub(super) struct History {
    /// How often each point has caused a cut, less how often it was tried in vain.
    records: [[i16; Point::INDICES]; STANCES],
    /// By mover and the opponent's last move, the reply that last caused a cut.
    counters: [[Option<Point>; Point::INDICES]; 2],
}

impl History {
    pub fn new() -> History {
        History { records: [[0; Point::INDICES]; STANCES], counters: [[None; Point::INDICES]; 2] }
    }

    /// Each point's record in this position, from `-scale` to `scale`.
    #[inline]
    pub fn records(&self, position: &Position, scale: i32) -> impl Fn(Point) -> i32 + use<'_> {
        let records = &self.records[stance(position)];
        move |point| (i32::from(records[point.index()]) * scale) >> HISTORY_LIMIT.ilog2()
    }

    #[inline]
    pub fn reward(&mut self, position: &Position, point: Point, amount: i32) {
        nudge(&mut self.records[stance(position)][point.index()], amount, HISTORY_LIMIT);
    }

    #[inline]
    pub fn counter(&self, position: &Position) -> Option<Point> {
        self.counters[position.turn().index()][recent_index(position, 0)]
    }

    #[inline]
    pub fn set_counter(&mut self, position: &Position, point: Point) {
        self.counters[position.turn().index()][recent_index(position, 0)] = Some(point);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{game, point};

    #[test]
    fn no_run_of_nudges_leaves_the_limit() {
        let (mut rng, mut record) = (fastrand::Rng::with_seed(1), 0);
        for bias in [-3000, 0, 3000].into_iter().cycle().take(300) {
            for _ in 0..100 {
                nudge(&mut record, bias + rng.i32(-2000..=2000), HISTORY_LIMIT);
                assert!(i32::from(record).abs() <= HISTORY_LIMIT, "{record}");
            }
            assert!(bias == 0 || i32::from(record) * bias.signum() > HISTORY_LIMIT * 3 / 4, "{record}");
        }
    }

    #[test]
    fn a_good_defence_is_not_thought_a_good_attack() {
        let [defending, attacking] =
            ["h8a1i8a3j8", "h8a1i8a3o15"].map(|moves| Position::new(&game(Rule::Freestyle, moves).setup()));
        let mut history = History::new();
        history.reward(&defending, point("k8"), HISTORY_LIMIT / 4);
        assert_eq!([&defending, &attacking].map(|at| history.records(at, 100)(point("k8"))), [25, 0]);
    }
}
