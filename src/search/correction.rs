//! How far the static value has lately been from what searching found, after the same last moves.
//!
//! The positions of one search share most of their stones, so a mistake of the network's in one is likely to
//! recur in the next that has the same local fight.

use super::depth::Depth;
use super::history::{STANCES, nudge, recent_index, stance};
use super::params::{CORRECTION_LIMIT, GREATEST_ERROR, GREATEST_TRUST, LEAF_TRUST, Params};
use crate::eval::Score;
use crate::game::Point;
use crate::threats::Position;

const SINGLES: usize = STANCES * Point::INDICES;
const PAIR_BITS: u32 = 14;

/// Three tables in a row: by the opponent's last move, by the mover's own, and by a hash of both.
pub(super) struct Corrections([i16; 2 * SINGLES + (1 << PAIR_BITS)]);

impl Corrections {
    pub fn new() -> Corrections {
        Corrections([0; _])
    }

    #[inline]
    pub fn apply(&self, position: &Position, value: Score, params: &Params) -> Score {
        let [last, own, pair] = slots(position).map(|slot| i32::from(self.0[slot]));
        let sum = last * params.correction_last + own * params.correction_own + pair * params.correction_pair;
        Score::estimate(value.units() + sum / CORRECTION_LIMIT)
    }

    /// Notes that a search to this depth found the position better than its corrected value by `error`.
    #[inline]
    pub fn learn(&mut self, position: &Position, error: i32, depth: Depth, params: &Params) {
        let trust = (depth + LEAF_TRUST).clamp(Depth::ZERO, GREATEST_TRUST);
        let amount = trust.times(error.clamp(-GREATEST_ERROR, GREATEST_ERROR) * params.correction_rate) / 10;
        for slot in slots(position) {
            nudge(&mut self.0[slot], CORRECTION_LIMIT, amount, CORRECTION_LIMIT);
        }
    }
}

#[inline]
fn slots(position: &Position) -> [usize; 3] {
    let base = stance(position) * Point::INDICES;
    let [last, own] = [0, 1].map(|age| recent_index(position, age));
    let pair = (((base + last) * Point::INDICES + own) as u32).wrapping_mul(0x9e37_79b1) >> (32 - PAIR_BITS);
    [base + last, SINGLES + base + own, 2 * SINGLES + pair as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::game;

    #[test]
    fn a_lasting_error_is_learned_and_passed_on_to_positions_with_the_same_last_moves() {
        let [seen, alike, half_alike, unlike] = ["h8a1i9j9", "g7a3i9j9", "g7a3i7j9", "h8a1j8j10"]
            .map(|moves| Position::new(&game(Rule::Freestyle, moves).setup()));
        let (mut corrections, params) = (Corrections::new(), Params::default());
        for _ in 0..200 {
            let error = 60 - corrections.apply(&seen, Score::DRAW, &params).units();
            corrections.learn(&seen, error, Depth::plies(3), &params);
        }
        let corrected = |position| corrections.apply(position, Score::DRAW, &params).units();
        assert!((50..=60).contains(&corrected(&seen)), "{}", corrected(&seen));
        assert_eq!(corrected(&alike), corrected(&seen));
        assert!((1..corrected(&seen)).contains(&corrected(&half_alike)));
        assert_eq!(corrected(&unlike), 0);
    }
}
