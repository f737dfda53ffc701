//! Correction history: how far the static evaluation has lately been from the search's result, in similar positions.
//!
//! The positions of one search share most of their stones, so an error of the network's is likely to recur wherever
//! the local fight is the same. No one key identifies that fight, so eleven tables each add a little.

use super::depth::Depth;
use super::move_history::{BUCKETS, apply_gravity, bucket, bucket_of, recent_index};
use super::params::{
    CORRECTION_LIMIT, LEAF_CORRECTION_DEPTH, MAX_CORRECTED_ERROR, MAX_CORRECTION_DEPTH, Params, RARE_RATE,
};
use crate::game::Point;
use crate::threats::{Force, HASH_MULTIPLIER, Position};

const TABLES: usize = 11;
const SLOT_BITS: u32 = 13;
const _: () = assert!(BUCKETS * Point::INDICES <= 1 << SLOT_BITS);
/// The table by the last move alone.
const BY_LAST: usize = 0;

/// A position's slot in each table.
#[derive(Clone, Copy)]
pub(super) struct CorrectionKeys([u16; TABLES]);

impl CorrectionKeys {
    #[inline]
    pub fn of(position: &Position) -> CorrectionKeys {
        let mover = position.turn();
        let [last, own] = [0, 1].map(|age| recent_index(position, age));
        let [older, oldest] = [2, 3].map(|age| position.played(age).map_or(0, |(point, _)| point.index()));
        let [last_star, own_star] =
            [0, 1].map(|age| position.played(age).map_or(0, |(_, star)| slot(star.digest())));
        let [fours, enemy_fours] =
            [mover, !mover].map(|color| slot(position.points_making(Force::Four, color).digest()));
        let slots = [
            last,
            own,
            older,
            oldest,
            scatter((last * Point::INDICES + own) * Point::INDICES + older),
            last_star ^ last,
            own_star ^ own,
            last_star,
            fours,
            enemy_fours,
            fours ^ last,
        ];
        let base = bucket(position) * Point::INDICES;
        CorrectionKeys(slots.map(|slot| (slot ^ base) as u16))
    }
}

/// For each table, in the order of the keys: the greatest correction that it makes and how fast it learns.
#[inline]
fn weights(params: &Params) -> [(i32, i32); TABLES] {
    [
        (params.correction_last, 1),
        (params.correction_own, 1),
        (params.correction_older, 1),
        (params.correction_older, 1),
        (params.correction_triple, RARE_RATE),
        (params.correction_star, RARE_RATE),
        (params.correction_star, RARE_RATE),
        (params.correction_pattern, 1),
        (params.correction_fours, 1),
        (params.correction_fours, 1),
        (params.correction_fours_and_last, RARE_RATE),
    ]
}

#[inline]
fn slot(digest: u64) -> usize {
    (digest >> (64 - SLOT_BITS)) as usize
}

#[inline]
fn scatter(number: usize) -> usize {
    slot((number as u64).wrapping_mul(HASH_MULTIPLIER))
}

pub(super) struct CorrectionHistory([[i16; 1 << SLOT_BITS]; TABLES]);

impl CorrectionHistory {
    pub fn new() -> CorrectionHistory {
        CorrectionHistory([[0; _]; TABLES])
    }

    /// What to add to the static evaluation.
    #[inline]
    pub fn correction(&self, keys: CorrectionKeys, params: &Params) -> i32 {
        let mut sum = 0;
        for ((table, slot), (weight, _)) in self.0.iter().zip(keys.0).zip(weights(params)) {
            sum += i32::from(table[usize::from(slot) % table.len()]) * weight;
        }
        sum / CORRECTION_LIMIT
    }

    /// Notes that a search to this depth found the position better than its corrected value by `error`.
    #[inline]
    pub fn learn(&mut self, keys: CorrectionKeys, error: i32, depth: Depth, params: &Params) {
        let trust = (depth + LEAF_CORRECTION_DEPTH).clamp(Depth::ZERO, MAX_CORRECTION_DEPTH);
        let amount =
            trust.times(error.clamp(-MAX_CORRECTED_ERROR, MAX_CORRECTED_ERROR) * params.correction_rate) / 10;
        for ((table, slot), (_, rate)) in self.0.iter_mut().zip(keys.0).zip(weights(params)) {
            apply_gravity(
                &mut table[usize::from(slot) % table.len()],
                CORRECTION_LIMIT,
                amount * rate,
                CORRECTION_LIMIT,
            );
        }
    }

    /// A move ordering bonus for each point whose positions have turned out worse for the opponent than they looked.
    /// To be quick it reads only the table of the last move, and assumes that the move makes no threat.
    #[inline]
    pub fn bonuses(&self, position: &Position, params: &Params) -> impl Fn(Point) -> i32 {
        let unthreatened = bucket_of(!position.turn(), false);
        let (records, bonus) =
            (&self.0[BY_LAST].as_chunks::<{ Point::INDICES }>().0[unthreatened], params.correction_bonus);
        move |point| (i32::from(records[point.index()]) * -bonus) >> CORRECTION_LIMIT.ilog2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{game, point};

    /// The last four moves are searched ones, and the rest the setup.
    fn position(setup: &str, moves: [&str; 4]) -> Position {
        let mut position = Position::new(&game(Rule::Freestyle, setup).setup());
        moves.into_iter().for_each(|name| position.play(point(name)));
        position
    }

    /// What is left of a search's finding, over and over, that this position is worth 60.
    fn taught(position: &Position) -> CorrectionHistory {
        let (mut corrections, params, keys) =
            (CorrectionHistory::new(), Params::default(), CorrectionKeys::of(position));
        for _ in 0..200 {
            let error = 60 - corrections.correction(keys, &params);
            corrections.learn(keys, error, Depth::plies(3), &params);
        }
        corrections
    }

    #[test]
    fn a_lasting_error_is_learned_and_passed_on_as_far_as_positions_are_alike() {
        let (three, moves) = ("b2a2c2o1d2o3", ["h8", "h9", "i9", "j9"]);
        let corrections = taught(&position(three, moves));
        let corrected = |setup, moves| {
            corrections.correction(CorrectionKeys::of(&position(setup, moves)), &Params::default())
        };
        let seen = corrected(three, moves);
        assert!((50..=60).contains(&seen), "{seen}");
        assert_eq!(corrected("b2a2c2o15d2o13", moves), seen);
        for (setup, moves) in [
            ("b3a3c3o1d3o3", moves),
            ("b2a2c2o1d2k9", moves),
            (three, ["h14", "h9", "i9", "j9"]),
            (three, ["h8", "h9", "i9", "j10"]),
        ] {
            assert!((1..seen).contains(&corrected(setup, moves)), "{setup} {moves:?}");
        }
        assert!(corrected("b3a3c3o1d3o3", ["f12", "g12", "g13", "e13"]) < seen / 8);
    }

    #[test]
    fn a_move_that_left_the_opponent_better_off_than_it_looked_is_rated_lower() {
        let mut position = position("a1a3", ["h8", "h9", "i9", "j9"]);
        let corrections = taught(&position);
        position.undo();
        let params = Params::default();
        let bonuses = corrections.bonuses(&position, &params);
        assert!(bonuses(point("j9")) < 0);
        assert_eq!(bonuses(point("j10")), 0);
    }
}
