//! The move picker, which hands out a node's moves best first, each with its *surprise*: the negative logarithm of
//! its probability under a softmax of the move scores. Pruning and reductions go by that.

use crate::eval::{Evaluator, LOGIT, ScoredMove};
use crate::game::{Point, Size};
use crate::simd::{BATCH, Isa, dispatch};
use crate::threats::{PointSet, Position};

/// The moves of one node that are yet to be tried.
pub struct MovePicker {
    moves: Vec<ScoredMove>,
    /// The move last taken. The better ones have been taken too, though they stay in the list.
    taken: ScoredMove,
    /// The log-sum-exp of the scores. A move's surprise is this less its score.
    certainty: i32,
    isa: Isa,
}

impl MovePicker {
    pub fn new(isa: Isa) -> MovePicker {
        MovePicker {
            moves: Vec::with_capacity(Size::MAX * Size::MAX + BATCH),
            taken: ScoredMove::CEILING,
            certainty: 0,
            isa,
        }
    }

    /// Rates the points, adding each one's `bonus`, and a further score to a few `favourites`.
    pub fn fill(
        &mut self,
        points: &PointSet,
        bonus: impl Fn(Point) -> i32,
        favourites: [(Option<Point>, i32); 3],
        position: &Position,
        evaluator: &mut Evaluator,
    ) {
        evaluator.rate(position, points, bonus, &mut self.moves);
        self.pad();
        let (best, total) = dispatch!(self.isa, |_| {
            let favourites =
                favourites.map(|(point, score)| point.map_or((0, 0), |point| (point.index(), score)));
            for scored in &mut self.moves {
                for (index, score) in favourites {
                    *scored = scored.favouring(index, score);
                }
            }
            let best = ScoredMove::CEILING.next_among(&self.moves).map_or(0, ScoredMove::score);
            let mut total = 0;
            for scored in &self.moves {
                total += odds(best - scored.score());
            }
            (best, total)
        });
        (self.taken, self.certainty) = (ScoredMove::CEILING, best + ln(total.max(1)) - ln(odds(0)));
    }

    pub fn retain(&mut self, points: &PointSet) {
        self.moves.retain(|&scored| scored != ScoredMove::WORST && points.contains(scored.point()));
        self.pad();
    }

    /// Pads the list to whole vectors, so that no loop over it needs a scalar tail.
    #[inline]
    fn pad(&mut self) {
        self.moves.resize(self.moves.len().next_multiple_of(BATCH), ScoredMove::WORST);
    }

    /// Takes the best move, with its surprise. Few are ever taken, so sorting would be wasted.
    #[inline]
    pub fn pop(&mut self) -> Option<(Point, i32)> {
        self.taken = dispatch!(self.isa, |_| self.taken.next_among(&self.moves))?;
        Some((self.taken.point(), self.certainty - self.taken.score()))
    }
}

/// The relative chance of a move that scores this much below the best: e to the minus `shortfall` in fixed point,
/// interpolated linearly between powers of two.
#[inline(always)]
fn odds(shortfall: i32) -> u32 {
    let halvings = shortfall.min(20 * LOGIT) as u32 * (4_096_000 / (LOGIT as u32 * 693)) / 16;
    ((512 - halvings % 256) << 6) >> (halvings / 256)
}

/// The natural logarithm in 64ths, to within about five of them.
#[inline]
pub fn ln(value: u32) -> i32 {
    let whole = value.ilog2();
    let fraction = ((u64::from(value) << 8) >> whole) as i32 - 256;
    (whole as i32 * 256 + fraction) * (LOGIT * 693) / 256_000
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_integer_logarithm_is_close() {
        for value in 1..5000 {
            assert!((f64::from(ln(value)) - f64::from(value).ln() * 64.0).abs() < 6.0, "{value}");
        }
    }
}
