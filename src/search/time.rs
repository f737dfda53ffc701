//! From the state of the clocks to the time that one move may take.

use std::time::{Duration, Instant};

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
        let share = self.left.map(|left| left * 3 / 10);
        let limit = [self.turn, share].into_iter().flatten().min()?;
        // The margin covers the pipes, the scheduler and the time between two looks at the clock.
        let margin = (Duration::from_millis(8) + limit / 25).min(Duration::from_millis(50)).min(limit / 2);
        // Games are decided early, so the first moves get the larger share.
        let moves_to_go = 16 + stones.saturating_sub(30).min(100) as u32 / 8;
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

    pub fn remaining(&self) -> Duration {
        self.hard.saturating_sub(self.start.elapsed())
    }

    /// Whether to start another depth. `stable_depths` have gone by with the same best move, and the score
    /// has lately dropped by `fall`.
    pub(super) fn allows_another_depth(&self, stable_depths: u32, fall: i32) -> bool {
        self.soft.is_none_or(|soft| self.start.elapsed() < soft * patience(stable_depths, fall) / 100)
    }
}

/// The percentage of the soft budget after which no depth is started. The last one overshoots by about half.
fn patience(stable_depths: u32, fall: i32) -> u32 {
    (115 - 10 * stable_depths.min(7)) * (100 + fall.clamp(-20, 80)) as u32 / 100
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
    fn an_unsettled_search_gets_more_time() {
        assert!(patience(0, 0) > 2 * patience(9, 0));
        assert!(patience(3, 60) > patience(3, 0));
    }
}
