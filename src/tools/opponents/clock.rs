//! One engine's time in one game, as the referee keeps it.

use std::time::Duration;

use super::BrainSettings;

/// An engine with no clock at all is taken to hang after this long.
const TIME_WITHOUT_CLOCK: Duration = Duration::from_secs(120);

pub struct Clock {
    turn: Option<Duration>,
    /// The time for the game, with the increments earned so far.
    granted: Option<Duration>,
    spent: Duration,
    increment: Duration,
    tolerance: Duration,
}

impl Clock {
    pub fn new(settings: &BrainSettings) -> Clock {
        Clock {
            turn: settings.turn_ms.map(Duration::from_millis),
            granted: settings.match_ms.map(Duration::from_millis),
            spent: Duration::ZERO,
            increment: Duration::from_millis(settings.increment_ms().unwrap_or(0)),
            tolerance: Duration::from_millis(settings.tolerance_ms),
        }
    }

    pub fn left(&self) -> Option<Duration> {
        Some(self.granted?.saturating_sub(self.spent))
    }

    /// How long the next move may take before it forfeits.
    pub fn limit(&self) -> Duration {
        // The tolerance applies to the whole game's clock once, not afresh on every move.
        let overdrawn = self.granted.map_or(Duration::ZERO, |granted| self.spent.saturating_sub(granted));
        let allowed = self.turn.into_iter().chain(self.left()).min().unwrap_or(TIME_WITHOUT_CLOCK);
        allowed + self.tolerance.saturating_sub(overdrawn)
    }

    /// Takes a move's time off the clock and adds the increment. Returns whether the move needed the
    /// tolerance. A turn of 0 means "at once", which no move can be held to.
    pub fn charge(&mut self, time: Duration) -> bool {
        let limits = self.turn.filter(|turn| !turn.is_zero()).into_iter().chain(self.left());
        let is_late = limits.min().is_some_and(|allowed| time > allowed);
        self.spent += time;
        self.granted = self.granted.map(|granted| granted.saturating_add(self.increment));
        is_late
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn the_increment_is_credited_and_the_tolerance_is_given_once() {
        let info = vec![("TIME_INCREMENT".into(), "100".into())];
        let settings = BrainSettings { match_ms: Some(1000), tolerance_ms: 500, info, ..Default::default() };
        let mut clock = Clock::new(&settings);
        assert!(!clock.charge(ms(400)));
        assert_eq!((clock.left(), clock.limit()), (Some(ms(700)), ms(1200)));
        assert!(clock.charge(ms(1000)));
        assert_eq!((clock.left(), clock.limit()), (Some(ms(0)), ms(300)));
    }

    #[test]
    fn a_move_is_late_past_its_turn_unless_that_is_zero() {
        let is_late =
            |turn_ms, time| Clock::new(&BrainSettings { turn_ms, ..Default::default() }).charge(ms(time));
        assert!(is_late(Some(50), 51));
        assert!(!is_late(Some(50), 50) && !is_late(Some(0), 1) && !is_late(None, 5000));
    }
}
