//! Which moves have lately caused cuts, wherever in the tree that was.

use super::params::{FULL_GAIN, Params, RARE_RATE};
use crate::game::{Color, Point};
use crate::threats::{Force, Position};

/// Either colour, attacking or defending.
pub(super) const STANCES: usize = 4;
const STAR_BITS: u32 = 13;
const REPLY_ROWS: usize = 256;
/// A record is a move score, in this many parts. A power of two.
const UNIT: i32 = 32;

/// Who is to move, and whether against a three. The good points of the two cases have little in common.
#[inline]
pub(super) fn stance(position: &Position) -> usize {
    let mover = position.turn();
    stance_of(mover, position.can_make(Force::WinningFour, !mover))
}

#[inline]
pub(super) fn stance_of(mover: Color, threatened: bool) -> usize {
    2 * mover.index() + usize::from(threatened)
}

/// The index of the last move, at `age` 0, or of the one before. An unknown move stands in the margin.
#[inline]
pub(super) fn recent_index(position: &Position, age: usize) -> usize {
    position.recent()[age].map_or(0, Point::index)
}

/// Moves a record towards `extreme`, or for a negative amount towards its opposite, by `amount` parts in `whole`
/// of the way but no more than a quarter.
#[inline]
pub(super) fn nudge(record: &mut i16, extreme: i32, amount: i32, whole: i32) {
    let amount = amount.clamp(-whole / 4, whole / 4);
    *record += ((amount * extreme - i32::from(*record) * amount.abs()) / whole) as i16;
}

#[inline]
fn star_slot(position: &Position, point: Point) -> usize {
    (position.star(point).digest() >> (64 - STAR_BITS)) as usize ^ point.index()
}

/// Last moves share rows, but never two that are close together.
#[inline]
fn reply_row(position: &Position, stance: usize) -> usize {
    let last = recent_index(position, 0);
    (last / Point::STRIDE * 11 + last % Point::STRIDE + stance * REPLY_ROWS / STANCES) % REPLY_ROWS
}

pub(super) struct History {
    /// How often each point has caused a cut, less how often it was tried in vain.
    records: [[i16; Point::INDICES]; STANCES],
    /// The same by a hash of the point and the stones on its lines, which holds until a move changes those.
    stars: [[i16; 1 << STAR_BITS]; STANCES],
    /// The same by the opponent's last move.
    replies: Vec<[i16; Point::INDICES]>,
    /// By mover and the opponent's last move, the reply that last caused a cut.
    counters: [[Option<Point>; Point::INDICES]; 2],
}

impl History {
    pub fn new() -> History {
        History {
            records: [[0; Point::INDICES]; STANCES],
            stars: [[0; _]; STANCES],
            replies: vec![[0; Point::INDICES]; REPLY_ROWS],
            counters: [[None; Point::INDICES]; 2],
        }
    }

    /// What each point's records add to its move score in this position.
    #[inline]
    pub fn bonuses(&self, position: &Position) -> impl Fn(Point) -> i32 {
        let stance = stance(position);
        let (records, stars, replies) =
            (&self.records[stance], &self.stars[stance], &self.replies[reply_row(position, stance)]);
        move |point| {
            let star = stars[star_slot(position, point)];
            (i32::from(records[point.index()]) + i32::from(star) + i32::from(replies[point.index()]))
                >> UNIT.ilog2()
        }
    }

    #[inline]
    pub fn reward(&mut self, position: &Position, point: Point, amount: i32, params: &Params) {
        let stance = stance(position);
        for (record, bonus, rate) in [
            (&mut self.records[stance][point.index()], params.history_bonus, 1),
            (&mut self.stars[stance][star_slot(position, point)], params.star_bonus, RARE_RATE),
            (&mut self.replies[reply_row(position, stance)][point.index()], params.reply_bonus, RARE_RATE),
        ] {
            nudge(record, bonus * UNIT, amount * rate, FULL_GAIN);
        }
    }

    /// Rewards the move that led to this position, whose player was in that `stance`.
    #[inline]
    pub fn reward_last(&mut self, position: &Position, stance: usize, amount: i32, params: &Params) {
        let record = &mut self.records[stance][recent_index(position, 0)];
        nudge(record, params.history_bonus * UNIT, amount, FULL_GAIN);
    }

    /// Stars and replies are left, since they are asked only where they were learned.
    pub fn fade(&mut self, percent: i32) {
        for record in self.records.as_flattened_mut() {
            *record -= (i32::from(*record) * percent / 100) as i16;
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
        let (mut rng, mut record) = (fastrand::Rng::with_seed(1), 0);
        for bias in [-3000, 0, 3000].into_iter().cycle().take(300) {
            for _ in 0..100 {
                nudge(&mut record, 9000, bias + rng.i32(-2000..=2000), FULL_GAIN);
                assert!(i32::from(record).abs() <= 9000, "{record}");
            }
            assert!(bias == 0 || i32::from(record) * bias.signum() > 9000 * 3 / 4, "{record}");
        }
    }

    /// The bonus of k8 after each of these games, once it has cut in the first and history has faded.
    fn bonuses<const N: usize>(games: [&str; N], fade: i32) -> [i32; N] {
        let positions = games.map(|moves| Position::new(&game(Rule::Freestyle, moves).setup()));
        let params = Params { history_bonus: 80, star_bonus: 20, reply_bonus: 0, ..Params::default() };
        let mut history = History::new();
        history.reward(&positions[0], point("k8"), FULL_GAIN / 4, &params);
        history.fade(fade);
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
        let params = Params { history_bonus: 0, star_bonus: 0, reply_bonus: 80, ..Params::default() };
        let mut history = History::new();
        history.reward(&positions[0], point("k8"), FULL_GAIN / 4, &params);
        assert_eq!(positions.map(|position| history.bonuses(&position)(point("k8"))), [20, 20, 0]);
    }

    #[test]
    fn a_star_holds_until_a_stone_falls_on_its_lines_and_does_not_fade() {
        let games = ["h8a1", "h8a1o15a3", "h8a1k9a3"];
        assert_eq!(bonuses(games, 0), [25, 25, 20]);
        assert_eq!(bonuses(games, 50), [15, 15, 10]);
    }
}
