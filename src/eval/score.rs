//! The worth of a position to the side to move.

use std::fmt;
use std::ops::Neg;

/// What a position or a move is worth to one side: a proven win or loss, or an estimate.
///
/// Better scores compare greater, a quick win above a slow one, and `-score` is the opponent's view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

impl Score {
    pub(crate) const DRAW: Score = Score(0);
    pub(crate) const INFINITE: Score = Score(Score::FIVE + 1);
    /// Better than any estimate, yet no proof: every defence that was tried has lost.
    pub(crate) const LIKELY_WIN: Score = Score(4000);
    /// An estimate of this size gives odds of e to 1.
    pub(crate) const PER_LOGIT: i32 = 200;
    /// The estimate that gives those odds in real games, as `sente calibrate` measures it.
    pub(crate) const CALIBRATED_SCALE: f32 = 203.0;
    const FIVE: i32 = 30_000;
    const PROVEN: i32 = Score::FIVE - 1000;

    /// An estimate, which is never allowed to look like a proof.
    #[inline]
    pub(crate) fn estimate(value: i32) -> Score {
        Score(value.clamp(-3000, 3000))
    }

    #[inline]
    pub(crate) fn win_in(plies: usize) -> Score {
        Score(Score::FIVE - plies as i32)
    }

    #[inline]
    pub(crate) fn loss_in(plies: usize) -> Score {
        -Score::win_in(plies)
    }

    /// Whether a win is proven.
    #[inline]
    pub fn is_win(self) -> bool {
        self.0 >= Score::PROVEN
    }

    /// Whether a loss is proven.
    #[inline]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// Neither a proven result nor a likely one.
    #[inline]
    pub(crate) fn is_estimate(self) -> bool {
        self.0.abs() < Score::LIKELY_WIN.0
    }

    /// If a win or a loss is proven, the most plies (moves of either side) that it takes, the five included.
    pub fn plies(self) -> Option<usize> {
        (self.0.abs() >= Score::PROVEN).then(|| (Score::FIVE - self.0.abs()).max(0) as usize)
    }

    /// The distance from an even position, in the units of [`Score::PER_LOGIT`].
    #[inline]
    pub(crate) fn units(self) -> i32 {
        self.0
    }

    #[inline]
    pub(crate) fn plus(self, margin: i32) -> Score {
        Score(self.0 + margin)
    }

    #[inline]
    pub(crate) fn minus(self, margin: i32) -> Score {
        Score(self.0 - margin)
    }

    /// Moves a proven result's five this many plies nearer, to count it from another node. An estimate is unchanged.
    #[inline]
    pub(crate) fn nearer(self, plies: i32) -> Score {
        if self.0.abs() >= Score::PROVEN { Score(self.0 + plies * self.0.signum()) } else { self }
    }

    /// The expected result as the network means it, from 0 for a loss to 1 for a win.
    pub(crate) fn chance(self) -> f32 {
        self.chance_at(Score::PER_LOGIT as f32)
    }

    /// The expected result, from 0 for a loss to 1 for a win. A draw counts as one half.
    pub fn winning_chance(self) -> f32 {
        self.chance_at(Score::CALIBRATED_SCALE)
    }

    /// For people: the winning chance, such as `62%`, or `win in 9` and `loss in 8` for a proven five.
    pub fn describe(self) -> String {
        match self.plies() {
            Some(plies) => format!("{} in {plies}", if self.is_win() { "win" } else { "loss" }),
            None => format!("{:.0}%", (100.0 * self.winning_chance()).clamp(1.0, 99.0)),
        }
    }

    pub(crate) fn chance_at(self, per_logit: f32) -> f32 {
        1.0 / (1.0 + (-self.0 as f32 / per_logit).exp())
    }

    #[inline]
    pub(crate) fn to_bits(self) -> u16 {
        self.0 as u16
    }

    #[inline]
    pub(crate) fn from_bits(bits: u16) -> Score {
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
