//! The order in which moves are tried. With pruning this hard, it decides what is searched at all.

use crate::eval::{Evaluator, LOGIT, Rated};
use crate::game::{Point, Size};
use crate::simd::{Isa, dispatch};
use crate::threats::{PointSet, Position};

/// The moves of one node that are yet to be tried.
pub struct MoveList {
    moves: Vec<Rated>,
    /// The score of a move that would be certain to be best.
    certainty: i32,
    isa: Isa,
}

impl MoveList {
    pub fn new(isa: Isa) -> MoveList {
        MoveList { moves: Vec::with_capacity(Size::MAX * Size::MAX), certainty: 0, isa }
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
        let total = dispatch!(self.isa, |_| {
            let favourites = favourites.map(|(point, score)| (point.map_or(0, Point::index), score));
            for rated in &mut self.moves {
                for (index, score) in favourites {
                    *rated = rated.favouring(index, score);
                }
            }
            let best = best_of(&self.moves).map_or(0, Rated::score);
            self.certainty = best;
            let mut total = 0;
            for rated in &self.moves {
                total += odds(best - rated.score());
            }
            total
        });
        self.certainty += ln(total.max(1)) - ln(odds(0));
    }

    pub fn retain(&mut self, points: &PointSet) {
        self.moves.retain(|&rated| rated != Rated::WORST && points.contains(rated.point()));
    }

    /// Takes out the best move, with its surprise. Few are ever taken, so sorting would be wasted.
    #[inline]
    pub fn pop(&mut self) -> Option<(Point, i32)> {
        let best = dispatch!(self.isa, |_| take_best(&mut self.moves))?;
        Some((best.point(), self.certainty - best.score()))
    }
}

#[inline(always)]
fn best_of(moves: &[Rated]) -> Option<Rated> {
    let mut best = Rated::WORST;
    for &rated in moves {
        best = best.better(rated);
    }
    (best != Rated::WORST).then_some(best)
}

/// Overwrites rather than removes, so that both loops are free of branches and run as vectors.
#[inline(always)]
fn take_best(moves: &mut [Rated]) -> Option<Rated> {
    let best = best_of(moves)?;
    for rated in moves {
        *rated = rated.unless(best);
    }
    Some(best)
}

/// The relative chance of a move that scores this much below the best: an exponential, drawn as straight
/// lines between its halvings.
#[inline(always)]
fn odds(shortfall: i32) -> u32 {
    let halvings = (shortfall as u32 * (4_096_000 / (LOGIT as u32 * 693)) / 16).min(20 * 256);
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
