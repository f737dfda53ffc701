//! The worth of a position to the side to move.

use std::fmt;
use std::ops::{Add, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

impl Score {
    pub const DRAW: Score = Score(0);
    pub const INFINITE: Score = Score(Score::FIVE + 1);
    /// Better than any estimate, yet no proof: every defence that was tried has lost.
    pub const LIKELY_WIN: Score = Score(4000);
    /// An estimate of this size gives odds of e to 1.
    pub const PER_LOGIT: i32 = 200;
    /// The size that gives those odds in real games, as `sente calibrate` measures it.
    pub const CALIBRATED_SCALE: f32 = 257.0;
    const FIVE: i32 = 30_000;
    const PROVEN: i32 = Score::FIVE - 1000;

    /// An estimate, which is never allowed to look like a proof.
    #[inline]
    pub fn estimate(value: i32) -> Score {
        Score(value.clamp(-3000, 3000))
    }

    #[inline]
    pub fn win_in(plies: usize) -> Score {
        Score(Score::FIVE - plies as i32)
    }

    #[inline]
    pub fn loss_in(plies: usize) -> Score {
        -Score::win_in(plies)
    }

    #[inline]
    pub fn is_win(self) -> bool {
        self.0 >= Score::PROVEN
    }

    #[inline]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// Neither a proven result nor a likely one.
    #[inline]
    pub fn is_estimate(self) -> bool {
        self.0.abs() < Score::LIKELY_WIN.0
    }

    /// How far away the five is, if either side has a proven win.
    pub fn plies(self) -> Option<usize> {
        (self.0.abs() >= Score::PROVEN).then(|| (Score::FIVE - self.0.abs()).max(0) as usize)
    }

    /// The same result with the five this many plies nearer.
    #[inline]
    pub fn nearer(self, plies: i32) -> Score {
        if self.0.abs() >= Score::PROVEN { Score(self.0 + plies * self.0.signum()) } else { self }
    }

    /// The expected result as the network means it, from 0 for a loss to 1 for a win.
    pub fn chance(self) -> f32 {
        self.chance_at(Score::PER_LOGIT as f32)
    }

    /// The expected result to show to people.
    pub fn winning_chance(self) -> f32 {
        self.chance_at(Score::CALIBRATED_SCALE)
    }

    pub fn chance_at(self, per_logit: f32) -> f32 {
        1.0 / (1.0 + (-self.0 as f32 / per_logit).exp())
    }

    #[inline]
    pub fn to_bits(self) -> u16 {
        self.0 as u16
    }

    #[inline]
    pub fn from_bits(bits: u16) -> Score {
        Score((bits as i16).into())
    }
}

impl Neg for Score {
    type Output = Score;

    #[inline]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Score;

    #[inline]
    fn add(self, margin: i32) -> Score {
        Score(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Score;

    #[inline]
    fn sub(self, margin: i32) -> Score {
        Score(self.0 - margin)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline]
    fn sub(self, other: Score) -> i32 {
        self.0 - other.0
    }
}

/// `35`, or `+M9` and `-M8` for a win and a loss in that many plies.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.plies() {
            Some(plies) => f.pad(&format!("{}M{plies}", if self.is_win() { '+' } else { '-' })),
            None => self.0.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quicker_wins_and_slower_losses_are_better() {
        let ascending = [
            Score::loss_in(2),
            Score::loss_in(8),
            Score::estimate(-99_999),
            Score::estimate(35),
            Score::LIKELY_WIN,
            Score::win_in(9),
        ];
        assert!(ascending.is_sorted());
        assert_eq!(ascending.map(|score| score.to_string()), ["-M2", "-M8", "-3000", "35", "4000", "+M9"]);
        assert_eq!(ascending.map(|score| Score::from_bits(score.to_bits())), ascending);
        assert_eq!(Score::loss_in(8).nearer(6), Score::loss_in(2));
    }
}
