//! The order in which moves are tried. With pruning this hard, it decides what is searched at all.

use crate::eval::{Evaluator, LOGIT, Rated};
use crate::game::{Color, Point, Size};
use crate::threats::{PointSet, Position};

/// The moves of one node that are yet to be tried.
#[derive(Clone)]
pub struct MoveList {
    moves: Vec<Rated>,
    /// The score of a move that would be certain to be best.
    certainty: i32,
}

impl MoveList {
    pub fn new() -> MoveList {
        MoveList { moves: Vec::with_capacity(Size::MAX * Size::MAX), certainty: 0 }
    }

    pub fn fill(
        &mut self,
        points: &PointSet,
        bonus: impl Fn(Point) -> i32,
        position: &Position,
        evaluator: &mut Evaluator,
    ) {
        self.moves.clear();
        self.moves.extend(points.iter().map(|point| Rated::new(point, bonus(point))));
        evaluator.rate(position, &mut self.moves);
        let best = self.moves.iter().max().map_or(0, |best| best.score());
        let odds = self
            .moves
            .iter()
            .map(|rated| ODDS[((best - rated.score()) as usize / ODDS_STEP).min(ODDS.len() - 1)]);
        self.certainty = best + ln(odds.sum::<u32>().max(1)) - ln(ODDS[0]);
    }

    pub fn retain(&mut self, points: &PointSet) {
        self.moves.retain(|rated| points.contains(rated.point()));
    }

    /// Takes out the best move, with its surprise. Few are ever taken, so sorting would be wasted.
    #[inline]
    pub fn pop(&mut self) -> Option<(Point, i32)> {
        let best = self.moves.iter().copied().reduce(Rated::max)?;
        let place = self.moves.iter().position(|&rated| rated == best)?;
        self.moves.swap_remove(place);
        Some((best.point(), self.certainty - best.score()))
    }
}

const ODDS_STEP: usize = 8;
/// The relative chance of a move whose score is so many steps below the best.
const ODDS: [u32; 64] = {
    let mut odds = [4096; 64];
    let mut step = 1;
    while step < odds.len() {
        odds[step] = odds[step - 1] * 904 / 1024; // exp(-ODDS_STEP / LOGIT)
        step += 1;
    }
    odds
};

/// The natural logarithm in 64ths, to within about five of them.
#[inline]
pub fn ln(value: u32) -> i32 {
    let whole = value.ilog2();
    let fraction = ((u64::from(value) << 8) >> whole) as i32 - 256;
    (whole as i32 * 256 + fraction) * (LOGIT * 693) / 256_000
}

/// How often each point has lately caused a cut, less how often it was tried in vain.
pub struct History(Box<[[i16; Point::INDICES]; 2]>);

impl History {
    const LIMIT: i32 = 4096;

    pub fn new() -> History {
        History(Box::new([[0; Point::INDICES]; 2]))
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// The point's record, from `-scale` to `scale`.
    #[inline]
    pub fn get(&self, color: Color, point: Point, scale: i32) -> i32 {
        i32::from(self.0[color.index()][point.index()]) * scale / History::LIMIT
    }

    /// Each reward also fades the old record, which keeps it within the limit.
    #[inline]
    pub fn reward(&mut self, color: Color, point: Point, amount: i32) {
        let record = &mut self.0[color.index()][point.index()];
        let amount = amount.clamp(-History::LIMIT / 4, History::LIMIT / 4);
        *record += (amount - i32::from(*record) * amount.abs() / History::LIMIT) as i16;
    }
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
