//! From the state of the clocks to the time that one move may take.

use std::time::{Duration, Instant};

use super::params::{
    FALL, FORCED_MOST, FORCED_PARTS, LONG_GAME, MARGIN_BASE, MARGIN_MOST, MARGIN_PARTS, MOST_OF_CLOCK,
    MOST_STABLE_DEPTHS, MOVES_TO_GO, PATIENCE, PATIENCE_PER_STABLE_DEPTH, PROMISING, STONES_PER_MOVE_TO_GO,
};
use crate::eval::Score;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub turn: Option<Duration>,
    /// What is left for the rest of the game.
    pub left: Option<Duration>,
    pub increment: Duration,
}

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub start: Instant,
    /// The search is cut off here.
    pub hard: Duration,
    /// What an ordinary move should take, if time saved can be used later.
    pub soft: Option<Duration>,
}

impl Clock {
    /// The budget of a move requested at `start` with this many stones on the board.
    pub fn budget(&self, start: Instant, stones: usize) -> Option<Budget> {
        let share = self.left.map(|left| left * MOST_OF_CLOCK / 100);
        let limit = [self.turn, share].into_iter().flatten().min()?;
        let margin = (MARGIN_BASE + limit / MARGIN_PARTS).min(MARGIN_MOST).min(limit / 2);
        let late_stones = stones.clamp(*LONG_GAME.start(), *LONG_GAME.end()) - LONG_GAME.start();
        let moves_to_go = MOVES_TO_GO + (late_stones / STONES_PER_MOVE_TO_GO) as u32;
        let soft =
            self.left.map(|left| left / moves_to_go + self.increment / 2).filter(|&soft| soft < limit * 2);
        Some(Budget { start, hard: limit - margin, soft })
    }
}

impl Budget {
    /// A budget to be used up, starting now.
    pub fn fixed(time: Duration) -> Budget {
        Budget { start: Instant::now(), hard: time, soft: None }
    }

    /// What an ordinary move takes of it.
    pub fn usual(&self) -> Duration {
        self.soft.map_or(self.hard, |soft| soft.min(self.hard))
    }

    pub fn remaining(&self) -> Duration {
        self.hard.saturating_sub(self.start.elapsed())
    }

    /// How long to go on with a move that is forced. Time that cannot be saved may as well look for a win
    /// behind it: a little in any case, and all of it once one is in sight.
    pub(super) fn when_forced(&self, score: Score) -> Duration {
        match self.soft {
            Some(_) => Duration::ZERO,
            None if score > Score::estimate(PROMISING) => self.hard,
            None => (self.hard / FORCED_PARTS).min(FORCED_MOST),
        }
    }

    /// Whether to start another depth. `stable_depths` have gone by with the same best move, and the score
    /// has lately dropped by `fall`.
    pub(super) fn allows_another_depth(&self, stable_depths: u32, fall: i32) -> bool {
        self.soft.is_none_or(|soft| self.start.elapsed() < soft * patience(stable_depths, fall) / 100)
    }
}

/// The percentage of the soft budget after which no depth is started. The last one overshoots by about half.
fn patience(stable_depths: u32, fall: i32) -> u32 {
    let patience = PATIENCE - PATIENCE_PER_STABLE_DEPTH * stable_depths.min(MOST_STABLE_DEPTHS);
    patience * (100 + fall.clamp(*FALL.start(), *FALL.end())) as u32 / 100
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(turn: Option<u64>, left: Option<u64>) -> Option<Budget> {
        let [turn, left] = [turn, left].map(|ms| ms.map(Duration::from_millis));
        Clock { turn, left, ..Clock::default() }.budget(Instant::now(), 10)
    }

    #[test]
    fn a_turn_that_costs_nothing_is_mostly_used() {
        for turn in [10, 30, 200, 5000] {
            for left in [None, Some(turn * 100)] {
                let budget = budget(Some(turn), left).unwrap();
                assert!(budget.soft.is_none());
                assert!((turn / 2..turn - 3).contains(&(budget.hard.as_millis() as u64)), "{budget:?}");
            }
        }
    }

    #[test]
    fn no_move_takes_a_third_of_the_clock() {
        for left in [0, 1, 100, 10_000] {
            let budget = budget(Some(30_000), Some(left)).unwrap();
            assert!(budget.hard * 3 <= Duration::from_millis(left));
        }
        assert!(budget(None, None).is_none());
    }

    #[test]
    fn a_forced_move_takes_only_time_that_cannot_be_saved() {
        let taken = |turn, left, score| budget(Some(turn), left).unwrap().when_forced(score).as_millis();
        assert_eq!([200, 5000].map(|turn| taken(turn, None, Score::DRAW)), [46, 250]);
        assert_eq!(taken(5000, None, Score::LIKELY_WIN), 4950);
        assert_eq!([Score::DRAW, Score::LIKELY_WIN].map(|score| taken(5000, Some(60_000), score)), [0, 0]);
    }

    #[test]
    fn an_unsettled_search_gets_more_time() {
        assert!(patience(0, 0) > 2 * patience(9, 0));
        assert!(patience(3, 60) > patience(3, 0));
    }
}
