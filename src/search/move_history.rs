//! The history heuristic: which moves have lately caused cutoffs, anywhere in the tree.

use super::params::{HISTORY_SCALE, Params, RARE_RATE};
use crate::game::{Color, Point};
use crate::threats::{Force, Position};

/// Either colour, attacking or defending.
pub(super) const BUCKETS: usize = 4;
const STAR_BITS: u32 = 13;
const CONTINUATION_ROWS: usize = 256;
/// History is stored at this many times the scale of a move score. A power of two.
const UNIT: i32 = 32;

/// Histories are kept apart by the side to move and by whether it faces a three, since good attacks and good
/// defences have little in common.
#[inline]
pub(super) fn bucket(position: &Position) -> usize {
    let mover = position.turn();
    bucket_of(mover, position.can_make(Force::WinningFour, !mover))
}

#[inline]
pub(super) fn bucket_of(mover: Color, threatened: bool) -> usize {
    2 * mover.index() + usize::from(threatened)
}

/// The index of the last move, at `age` 0, or of the one before. An unknown move has index 0.
#[inline]
pub(super) fn recent_index(position: &Position, age: usize) -> usize {
    position.recent()[age].map_or(0, Point::index)
}

/// The history gravity formula: moves an entry `amount / whole` of the way towards `extreme`, or for a negative amount
/// towards `-extreme`, so that it never leaves that range. One update moves it at most a quarter of the way.
#[inline]
pub(super) fn apply_gravity(entry: &mut i16, extreme: i32, amount: i32, whole: i32) {
    let amount = amount.clamp(-whole / 4, whole / 4);
    *entry += ((amount * extreme - i32::from(*entry) * amount.abs()) / whole) as i16;
}

/// Updates an entry that may add up to `bonus` to a move's score.
#[inline]
fn update(entry: &mut i16, bonus: i32, amount: i32) {
    apply_gravity(entry, bonus * UNIT, amount, HISTORY_SCALE);
}

#[inline]
fn star_slot(position: &Position, point: Point) -> usize {
    (position.star(point).digest() >> (64 - STAR_BITS)) as usize ^ point.index()
}

/// The row of the continuation history for the last move. Moves share rows, but never two that are close together.
#[inline]
fn continuation_row(position: &Position, bucket: usize) -> usize {
    let last = recent_index(position, 0);
    (last / Point::STRIDE * 11 + last % Point::STRIDE + bucket * CONTINUATION_ROWS / BUCKETS)
        % CONTINUATION_ROWS
}

pub(super) struct MoveHistory {
    /// Main history, by point: how often it caused a cutoff, less how often it was tried in vain.
    main: [[i16; Point::INDICES]; BUCKETS],
    /// Pattern history: the same by a hash of the point and its star, so it holds until a stone falls on its lines.
    by_star: [[i16; 1 << STAR_BITS]; BUCKETS],
    /// Continuation history: the same by the opponent's last move.
    continuations: Vec<[i16; Point::INDICES]>,
    /// Counter moves: by mover and the opponent's last move, the reply that last caused a cutoff.
    counters: [[Option<Point>; Point::INDICES]; 2],
}

impl MoveHistory {
    pub fn new() -> MoveHistory {
        MoveHistory {
            main: [[0; Point::INDICES]; BUCKETS],
            by_star: [[0; _]; BUCKETS],
            continuations: vec![[0; Point::INDICES]; CONTINUATION_ROWS],
            counters: [[None; Point::INDICES]; 2],
        }
    }

    /// What each point's histories add to its move score in this position.
    #[inline]
    pub fn bonuses(&self, position: &Position) -> impl Fn(Point) -> i32 {
        let bucket = bucket(position);
        let (main, by_star) = (&self.main[bucket], &self.by_star[bucket]);
        let continuations = &self.continuations[continuation_row(position, bucket)];
        move |point| {
            let star = by_star[star_slot(position, point)];
            (i32::from(main[point.index()]) + i32::from(star) + i32::from(continuations[point.index()]))
                >> UNIT.ilog2()
        }
    }

    #[inline]
    pub fn reward(&mut self, position: &Position, point: Point, amount: i32, params: &Params) {
        let bucket = bucket(position);
        let (star, row) = (star_slot(position, point), continuation_row(position, bucket));
        update(&mut self.main[bucket][point.index()], params.history_bonus, amount);
        update(&mut self.by_star[bucket][star], params.pattern_bonus, amount * RARE_RATE);
        update(&mut self.continuations[row][point.index()], params.continuation_bonus, amount * RARE_RATE);
    }

    /// Rewards the move that led to this position, whose player was in that `bucket`.
    #[inline]
    pub fn reward_last(&mut self, position: &Position, bucket: usize, amount: i32, params: &Params) {
        update(&mut self.main[bucket][recent_index(position, 0)], params.history_bonus, amount);
    }

    /// Only the main history decays. The others are looked up only in the context in which they were learned.
    pub fn decay(&mut self, percent: i32) {
        for entry in self.main.as_flattened_mut() {
            *entry -= (i32::from(*entry) * percent / 100) as i16;
        }
    }

    #[inline]
    pub fn counter(&self, position: &Position) -> Option<Point> {
        self.counters[position.turn().index()][recent_index(position, 0)]
    }

    #[inline]
    pub fn set_counter(&mut self, position: &Position, point: Point) {
        self.counters[position.turn().index()][recent_index(position, 0)] = Some(point);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{game, point};

    #[test]
    fn no_run_of_nudges_leaves_the_limit() {
        let (mut rng, mut entry) = (fastrand::Rng::with_seed(1), 0);
        for bias in [-3000, 0, 3000].into_iter().cycle().take(300) {
            for _ in 0..100 {
                apply_gravity(&mut entry, 9000, bias + rng.i32(-2000..=2000), HISTORY_SCALE);
                assert!(i32::from(entry).abs() <= 9000, "{entry}");
            }
            assert!(bias == 0 || i32::from(entry) * bias.signum() > 9000 * 3 / 4, "{entry}");
        }
    }

    /// The bonus of k8 after each of these games, once it has cut in the first and history has faded.
    fn bonuses<const N: usize>(games: [&str; N], decay: i32) -> [i32; N] {
        let positions = games.map(|moves| Position::new(&game(Rule::Freestyle, moves).setup()));
        let params =
            Params { history_bonus: 80, pattern_bonus: 20, continuation_bonus: 0, ..Params::default() };
        let mut history = MoveHistory::new();
        history.reward(&positions[0], point("k8"), HISTORY_SCALE / 4, &params);
        history.decay(decay);
        positions.map(|position| history.bonuses(&position)(point("k8")))
    }

    #[test]
    fn a_good_defence_is_not_thought_a_good_attack() {
        assert_eq!(bonuses(["h8a1i8a3j8", "h8a1i8a3o15"], 0), [25, 0]);
    }

    #[test]
    fn a_reply_is_good_only_after_the_same_move() {
        let positions =
            ["h8a1", "c3a1", "h8a2"].map(|moves| Position::new(&game(Rule::Freestyle, moves).setup()));
        let params =
            Params { history_bonus: 0, pattern_bonus: 0, continuation_bonus: 80, ..Params::default() };
        let mut history = MoveHistory::new();
        history.reward(&positions[0], point("k8"), HISTORY_SCALE / 4, &params);
        assert_eq!(positions.map(|position| history.bonuses(&position)(point("k8"))), [20, 20, 0]);
    }

    #[test]
    fn a_star_holds_until_a_stone_falls_on_its_lines_and_does_not_fade() {
        let games = ["h8a1", "h8a1o15a3", "h8a1k9a3"];
        assert_eq!(bonuses(games, 0), [25, 25, 20]);
        assert_eq!(bonuses(games, 50), [15, 15, 10]);
    }
}
