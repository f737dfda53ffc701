//! Time management: from the state of the clocks to the time that one move may take.

use std::time::Duration;

use web_time::Instant;

use super::limits::Limits;
use super::params::{
    FALL, FORCED_DIVISOR, FORCED_MAX, LONG_GAME, MARGIN_BASE, MARGIN_DIVISOR, MARGIN_MAX, MAX_CLOCK_PERCENT,
    MAX_STABLE_DEPTHS, MOVES_TO_GO, PATIENCE, PATIENCE_PER_STABLE_DEPTH, PROMISING, STONES_PER_MOVE_TO_GO,
};
use crate::eval::Score;

#[derive(Clone, Copy, Debug)]
pub struct TimeManager {
    pub start: Instant,
    /// The hard limit: the search is cut off here.
    hard: Duration,
    /// The soft limit: what an ordinary move should take, if time saved can be used later.
    soft: Option<Duration>,
}

impl Limits {
    /// For a move with this many stones on the board, unless time is unlimited.
    pub(crate) fn time_manager(&self, stones: usize) -> Option<TimeManager> {
        let share = self.time_left.map(|left| left * MAX_CLOCK_PERCENT / 100);
        let limit = [self.time, share].into_iter().flatten().min()?;
        let start = self.start.unwrap_or_else(Instant::now);
        if !self.is_for_play {
            return Some(TimeManager { start, hard: limit, soft: None });
        }
        let margin = (MARGIN_BASE + limit / MARGIN_DIVISOR).min(MARGIN_MAX).min(limit / 2);
        let late_stones = stones.clamp(*LONG_GAME.start(), *LONG_GAME.end()) - LONG_GAME.start();
        let moves_to_go = MOVES_TO_GO + (late_stones / STONES_PER_MOVE_TO_GO) as u32;
        let soft = self.time_left.map(|left| left / moves_to_go + self.increment / 2);
        Some(TimeManager { start, hard: limit - margin, soft: soft.filter(|&soft| soft < limit * 2) })
    }
}

impl TimeManager {
    /// What an ordinary move takes.
    pub fn usual(&self) -> Duration {
        self.soft.map_or(self.hard, |soft| soft.min(self.hard))
    }

    pub fn remaining(&self) -> Duration {
        self.hard.saturating_sub(self.start.elapsed())
    }

    /// How long to search a forced move. Under a match clock the time is saved. Otherwise it is free, so a part of
    /// it goes to looking for a win after the move, and all of it if the score is promising.
    pub(super) fn when_forced(&self, score: Score) -> Duration {
        match self.soft {
            Some(_) => Duration::ZERO,
            None if score > Score::estimate(PROMISING) => self.hard,
            None => (self.hard / FORCED_DIVISOR).min(FORCED_MAX),
        }
    }

    /// Whether to start another depth. `stable_depths` have gone by with the same best move, and the score
    /// has lately dropped by `fall`.
    pub(super) fn allows_another_depth(&self, stable_depths: u32, fall: i32) -> bool {
        self.soft.is_none_or(|soft| self.start.elapsed() < soft * patience(stable_depths, fall) / 100)
    }
}

/// The percentage of the soft limit after which no depth is started. The last depth overshoots that by about half.
fn patience(stable_depths: u32, fall: i32) -> u32 {
    let patience = PATIENCE - PATIENCE_PER_STABLE_DEPTH * stable_depths.min(MAX_STABLE_DEPTHS);
    patience * (100 + fall.clamp(*FALL.start(), *FALL.end())) as u32 / 100
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(turn: Option<u64>, left: Option<u64>) -> Option<TimeManager> {
        let [time, time_left] = [turn, left].map(|ms| ms.map(Duration::from_millis));
        Limits { time, time_left, ..Limits::new().for_play() }.time_manager(10)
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
