//! A move and its score in one integer, so that lists of them are searched as vectors.

use crate::game::Point;

/// A move with its score, ordered by score and then by point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScoredMove(i32);

impl ScoredMove {
    #[inline]
    pub fn new(point: Point, score: i32) -> ScoredMove {
        ScoredMove(score * Point::INDICES as i32 + point.index() as i32)
    }

    #[inline(always)]
    pub fn plus(self, score: i32) -> ScoredMove {
        ScoredMove(self.0.wrapping_add(score * Point::INDICES as i32))
    }

    /// With `score` added if it is the move to the point with this index, without a branch.
    #[inline(always)]
    pub fn favouring(self, index: usize, score: i32) -> ScoredMove {
        self.plus(if self.index() as i32 == index as i32 { score } else { 0 })
    }

    /// Below every real move.
    pub const WORST: ScoredMove = ScoredMove(i32::MIN);
    /// Above every real move.
    pub const CEILING: ScoredMove = ScoredMove(i32::MAX);

    /// The best of the moves that are worse than this one. It is a minimum of wrapping differences, which needs no
    /// branch and so is vectorised: a better move's difference wraps round to more than any worse move's.
    #[inline(always)]
    pub fn next_among(self, moves: &[ScoredMove]) -> Option<ScoredMove> {
        let gap = |scored: ScoredMove| self.0.wrapping_sub(1).wrapping_sub(scored.0) as u32;
        let mut least = u32::MAX;
        for &scored in moves {
            least = least.min(gap(scored));
        }
        (least < gap(ScoredMove::WORST))
            .then(|| ScoredMove(self.0.wrapping_sub(1).wrapping_sub(least as i32)))
    }

    /// The index of the point, which for [`ScoredMove::WORST`] lies in the margin.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.rem_euclid(Point::INDICES as i32) as usize
    }

    #[inline]
    pub fn point(self) -> Point {
        Point::from_index(self.index())
    }

    #[inline]
    pub fn score(self) -> i32 {
        self.0.div_euclid(Point::INDICES as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_move_leads_to_the_next_best_and_the_last_to_none() {
        let mut rng = fastrand::Rng::with_seed(3);
        for count in 0..100usize {
            let scored =
                |index| ScoredMove::new(Point::from_index(index), rng.i32(-900_000..900_000) >> rng.u8(..20));
            let mut moves: Vec<ScoredMove> = (1..=count).map(scored).collect();
            moves.resize(count + 3, ScoredMove::WORST);
            let next = |scored: &ScoredMove| scored.next_among(&moves);
            let taken: Vec<ScoredMove> = std::iter::successors(next(&ScoredMove::CEILING), next).collect();
            moves.sort_by(|one, other| other.cmp(one));
            assert_eq!(taken, moves[..count]);
        }
    }
}
