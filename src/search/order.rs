//! The order in which moves are tried. With pruning this hard, it decides what is searched at all.

use crate::eval::{Evaluator, LOGIT, Rated};
use crate::game::{Point, Size};
use crate::simd::{BATCH, Isa, dispatch};
use crate::threats::{PointSet, Position};

/// The moves of one node that are yet to be tried.
pub struct MoveList {
    moves: Vec<Rated>,
    /// The move last taken. The better ones have been taken too, though they stay in the list.
    taken: Rated,
    /// The score of a move that would be certain to be best.
    certainty: i32,
    isa: Isa,
}

impl MoveList {
    pub fn new(isa: Isa) -> MoveList {
        MoveList {
            moves: Vec::with_capacity(Size::MAX * Size::MAX + BATCH),
            taken: Rated::CEILING,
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
            for rated in &mut self.moves {
                for (index, score) in favourites {
                    *rated = rated.favouring(index, score);
                }
            }
            let best = Rated::CEILING.next_among(&self.moves).map_or(0, Rated::score);
            let mut total = 0;
            for rated in &self.moves {
                total += odds(best - rated.score());
            }
            (best, total)
        });
        (self.taken, self.certainty) = (Rated::CEILING, best + ln(total.max(1)) - ln(odds(0)));
    }

    pub fn retain(&mut self, points: &PointSet) {
        self.moves.retain(|&rated| rated != Rated::WORST && points.contains(rated.point()));
        self.pad();
    }

    /// Spares every loop over the moves a slow end that takes them one at a time.
    #[inline]
    fn pad(&mut self) {
        self.moves.resize(self.moves.len().next_multiple_of(BATCH), Rated::WORST);
    }

    /// Takes the best move, with its surprise. Few are ever taken, so sorting would be wasted.
    #[inline]
    pub fn pop(&mut self) -> Option<(Point, i32)> {
        self.taken = dispatch!(self.isa, |_| self.taken.next_among(&self.moves))?;
        Some((self.taken.point(), self.certainty - self.taken.score()))
    }
}

/// The relative chance of a move that scores this much below the best: an exponential, drawn as straight
/// lines between its halvings.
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
