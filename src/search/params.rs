//! Every number of the search: first those that tuning adjusts, then those that are not worth its games.
//!
//! Depths are in hundredths of a ply, margins in [`Score`] units, and surprise (the negative logarithm of a
//! move's chance of being best) in 64ths.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::depth::Depth;
use crate::eval::Score;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ParamError {
    #[error("there is no search parameter {0:?}")]
    Unknown(String),
    #[error("{name} must be a whole number from {} to {}{}, not {value:?}", range.start(), range.end(),
        if *has_off { ", or `off`" } else { "" })]
    BadValue { name: String, value: String, range: RangeInclusive<i32>, has_off: bool },
}

/// Declares each tunable once: its meaning, its default, its range, and perhaps the value that switches its
/// idea off, to measure what the idea is worth.
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $low:literal..=$high:literal $(, off $off:literal)?;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Params {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Params {
            fn default() -> Params {
                Params { $($name: $default,)* }
            }
        }

        impl Params {
            /// Each tunable's name, range and value.
            pub fn entries(&mut self) -> Vec<(&'static str, RangeInclusive<i32>, &mut i32)> {
                vec![$((stringify!($name), $low..=$high, &mut self.$name),)*]
            }

            fn off_value(name: &str) -> Option<i32> {
                match name {
                    $($(stringify!($name) => Some($off),)?)*
                    _ => None,
                }
            }
        }
    };
}

impl Params {
    /// Sets a tunable to a number within its range, or to `off`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ParamError> {
        let entry = self.entries().into_iter().find(|entry| entry.0.eq_ignore_ascii_case(name));
        let (name, range, slot) = entry.ok_or_else(|| ParamError::Unknown(name.into()))?;
        let off = Params::off_value(name);
        let number = value.parse().ok().filter(|number| range.contains(number));
        *slot = number.or(off.filter(|_| value.eq_ignore_ascii_case("off"))).ok_or_else(|| {
            ParamError::BadValue { name: name.into(), value: value.into(), range, has_off: off.is_some() }
        })?;
        Ok(())
    }
}

tunables! {
    /// Half the width of the first aspiration window.
    aspiration = 30 in 5..=50;
    /// How far a table score must beat beta, for each ply that its search was too shallow.
    table_above = 157 in 40..=260, off 9999;
    /// The same for one below alpha.
    table_below = 169 in 50..=300, off 9999;
    /// How far the static value must beat beta for a node to be cut at depth 0.
    futility_base = -15 in -100..=100, off 9999;
    /// What each ply adds to that margin.
    futility_per_ply = 78 in 15..=120;
    /// What it gains with the square of the depth.
    futility_per_square = 4 in 0..=12;
    /// What it loses if the mover's position has improved since its last turn.
    futility_improving = 31 in 0..=100;
    /// What it gains if the opponent has an open three.
    futility_threatened = 356 in 100..=600;
    /// How far below alpha the static value must be for only fours to be searched, at depth 0.
    razor_base = 136 in 0..=250, off 9999;
    /// What that margin gains with the square of the depth.
    razor_per_square = 67 in 5..=100;
    /// What it gains if the opponent has an open three.
    razor_threatened = 227 in 0..=300;
    /// How far past the horizon a three is still answered, if the value is near the window.
    threat_overrun = 44 in 0..=150, off 0;
    /// Moves tried at depth 0, in hundredths.
    moves_base = 172 in 50..=500, off 9999;
    /// What each ply adds to that.
    moves_per_ply = 113 in 30..=300;
    /// What that number gains with the square of the depth.
    moves_per_square = 8 in 0..=24;
    /// The percentage added if the mover's position has improved.
    moves_improving = 48 in 0..=120;
    /// The surprise beyond which moves are skipped at depth 0.
    surprise_base = 226 in 80..=400, off 9999;
    /// What each ply adds to that.
    surprise_per_ply = 37 in 5..=70;
    /// The surprise beyond which even a late answer to a three is skipped, at depth 0.
    surprise_defence = 236 in 100..=500, off 9999;
    /// The surprise added to every move, as a percentage of how far the static value is below alpha.
    surprise_behind = 46 in 0..=70, off 0;
    /// Losing moves tried before a node is given up as likely lost, at depth 0.
    hopeless_base = 6 in 2..=30;
    /// What each ply adds to that.
    hopeless_per_ply = 8 in 1..=14;
    /// The depth that a move costs when it answers an open three.
    defence_cost = 45 in 10..=120, off 100;
    /// The depth that a four and its forced reply cost together.
    four_cost = 34 in 0..=130, off 200;
    /// The depth that a move costs when it makes an open three.
    three_cost = 78 in 40..=130, off 100;
    /// The depth that the table's move costs besides, which keeps old lines from crowding out new ones.
    table_cost = 21 in 0..=70, off 0;
    /// The reduction of a late move for each unit of ln(depth) x ln(move number).
    reduce_late = 60 in 0..=90, off 0;
    /// The reduction for each logit of surprise.
    reduce_surprise = 49 in 0..=110, off 0;
    /// What is taken off every reduction.
    reduce_offset = 75 in -60..=200;
    /// Extra reduction where a cut is expected.
    reduce_cut_node = 40 in 0..=200;
    /// Less reduction on the principal variation.
    reduce_pv = 85 in 0..=200;
    /// Less again at the root.
    reduce_root = 75 in 0..=200;
    /// Extra reduction if the mover's position has not improved.
    reduce_worsening = 24 in 0..=100;
    /// Extra reduction if the opponent has an open three.
    reduce_threatened = 35 in 0..=120;
    /// How far past the horizon a reduction may reach, and so cut short the answer to a three.
    reduce_overrun = 35 in 0..=100;
    /// Extra reduction for any four.
    reduce_four = 35 in 0..=160;
    /// More again for a four played instead of answering a three, which mostly just puts off a loss.
    reduce_spite = 25 in 0..=250;
    /// More again for a four that makes not even an open two on another line.
    reduce_idle = 161 in 0..=300, off 0;
    /// How far below alpha a reduced move may score and still be searched in full, for each ply that it lost.
    benefit_of_doubt = 10 in 0..=40, off 0;
    /// The percentage by which a cut at depth 0 is drawn back towards beta.
    temper = 28 in 0..=80, off 0;
    /// Depth taken from the remaining moves once one has raised alpha.
    reduce_after_raise = 41 in 0..=160;
    /// Depth taken from a node that the table has no move for.
    reduce_unknown = 38 in 0..=150;
    /// The move score added to the move that last caused a cut at this height.
    killer_bonus = 69 in 0..=160;
    /// The same for the move that did so before.
    older_killer_bonus = 35 in 0..=120;
    /// The same for the move that last refuted the opponent's last.
    counter_bonus = 54 in 0..=160, off 0;
    /// The greatest move score that a point's history of cuts can add or take away.
    history_bonus = 149 in 20..=300, off 0;
    /// The same for its history among just the stones that it sees now.
    star_bonus = 114 in 0..=250, off 0;
    /// The same for its history as a reply to the opponent's last move.
    reply_bonus = 80 in 0..=250, off 0;
    /// What a point's history gains from a cut, for each ply.
    history_per_ply = 94 in 20..=140;
    /// The percentage of that which the moves tried before it lose.
    history_penalty = 112 in 20..=150;
    /// The percentage of that gain which a first move earns, since its cut was expected.
    history_first = 32 in 0..=120;
    /// What a point's history gains, as a percentage of what playing there did for the static value.
    history_gain = 81 in 0..=300;
    /// The percentage of every point's history that is forgotten before a search.
    history_fade = 24 in 0..=100;
    /// The greatest correction of the static value by the opponent's last move.
    correction_last = 66 in 0..=120;
    /// The same by the mover's own last move.
    correction_own = 55 in 0..=120;
    /// The same by each of the two moves before those.
    correction_older = 30 in 0..=100;
    /// The same by the last two moves together.
    correction_pair = 50 in 0..=140;
    /// The same by the last three.
    correction_triple = 30 in 0..=100;
    /// The same by each of the last two moves, among just the stones that it saw.
    correction_star = 55 in 0..=120;
    /// The same by the stones that the last move saw, wherever that was.
    correction_pattern = 40 in 0..=120;
    /// The same by the points where each side could make a four.
    correction_fours = 43 in 0..=120;
    /// The same by the mover's such points together with the last move.
    correction_fours_and_last = 30 in 0..=100;
    /// How fast the corrections follow the errors.
    correction_rate = 33 in 5..=100, off 0;
    /// The greatest move score that the correction for a point, as the last move, can add or take away.
    correction_bonus = 45 in 0..=120, off 0;
    /// The percentage by which the static value is drawn towards the one before it, seen from this side.
    steadying = 10 in 0..=30, off 0;
}

/// Iterative deepening ends here.
pub const MAX_DEPTH: u32 = 99;
/// The longest line searched. The rest of the position's room is for runs of fours and foul tests.
pub const MAX_LINE: usize = 160;
/// Depths spent on looking for a quicker win, or a longer defence, once the result is proven.
pub const DEPTHS_AFTER_PROOF: u32 = 4;
/// The least effort spent on a move that is forced anyway, just to have a score to show.
pub const NODES_WHEN_FORCED: u64 = 2000;
/// Of time that cannot be saved, a forced move takes one part in so many, up to the next.
pub const FORCED_PARTS: u32 = 4;
pub const FORCED_MOST: Duration = Duration::from_millis(250);
/// A lead beyond which a proof may be in reach.
pub const PROMISING: i32 = 3 * Score::PER_LOGIT;
/// With fewer stones than this on the board, the centre is a candidate wherever they stand.
pub const FEW_STONES: usize = 6;

/// Up to this depth a search is too cheap, and its score too rough, for a narrow window or a cut in depth.
pub const SHALLOW: Depth = Depth::plies(3);
/// The first aspiration window widens by one for each so many units of either side's lead.
pub const LEAD_PER_ASPIRATION: i32 = 16;
/// A reduction no greater than this saves too little to risk searching twice.
pub const LEAST_REDUCTION: Depth = Depth(30);
/// A greater reduction earns no more benefit of the doubt than this one.
pub const GREATEST_DOUBT: Depth = Depth::plies(4);
/// At this depth a cut is tempered half as much as at depth 0.
pub const HALF_TEMPER: Depth = Depth::plies(2);
/// How near to beta a threatened leaf's value must be for the threat to be played out.
pub const CLOSE_CALL: i32 = 150;
/// Within this range, the static value's distance below alpha makes moves more surprising.
pub const DEFICIT: RangeInclusive<i32> = -200..=300;

/// How hard to look for a win by fours.
#[derive(Clone, Copy)]
pub struct FoursEffort {
    /// Fours that do not build on the one before.
    pub loose_fours: u32,
    pub nodes: u64,
}

pub const FOURS_AT_ROOT: FoursEffort = FoursEffort { loose_fours: 2, nodes: 1000 };
pub const FOURS_AT_NODE: FoursEffort = FoursEffort { loose_fours: 0, nodes: 70 };

/// What a point's history gains from a cut at depth 0.
pub const HISTORY_BASE: i32 = 16;
/// A gain of this size would take a point's history all the way to its greatest bonus.
pub const FULL_GAIN: i32 = 4096;
/// How many times as fast a record moves if it is met seldom, as that of a star or a reply is.
pub const RARE_RATE: i32 = 2;
/// What an ordinary move takes from its player's static value, by handing over the turn.
pub const TURN_WORTH: i32 = 60;
/// A greater change of the static value teaches history no more than this one.
pub const GREATEST_GAIN: i32 = 100;
/// A greater jump of the static value is steadied no more than this one.
pub const GREATEST_JUMP: i32 = 300;
/// The greatest size of a correction's record. A power of two.
pub const CORRECTION_LIMIT: i32 = 8192;
/// A greater error in the static value teaches no more than this one.
pub const GREATEST_ERROR: i32 = 380;
/// An error counts in proportion to the depth that found it, plus this, up to the next.
pub const LEAF_TRUST: Depth = Depth(50);
pub const GREATEST_TRUST: Depth = Depth::plies(6);

/// How much shallower a result may be and still replace this search's entry for the same position.
pub const REPLACEMENT_SHORTFALL: Depth = Depth::plies(3);
/// The depth that an entry seems to lose with each later search, when one has to go.
pub const PLIES_PER_AGE: i32 = 4;

/// The moves of a shallower node are over too soon for threads to divide them.
pub const SHARED_DEPTH: Depth = Depth::plies(3);

/// How often a thread looks at the limits and asks whether to stop.
pub const NODES_PER_POLL: u64 = 256;
/// The same for the steps of foul tests, which are no nodes, yet on a contrived board take nearly all the time.
pub const FOUL_STEPS_PER_POLL: u64 = 512;

/// The greatest percentage of the match clock that one move may take.
pub const MOST_OF_CLOCK: u32 = 30;
/// The time kept back for the pipes, the scheduler and the gap between two looks at the clock.
pub const MARGIN_BASE: Duration = Duration::from_millis(8);
/// The margin grows by one part in so many of the limit.
pub const MARGIN_PARTS: u32 = 25;
pub const MARGIN_MOST: Duration = Duration::from_millis(50);
/// Into how many moves the match clock is divided. Games are decided early, so this starts low.
pub const MOVES_TO_GO: u32 = 16;
/// While the count of stones passes through this range, the moves to go rise.
pub const LONG_GAME: RangeInclusive<usize> = 30..=130;
pub const STONES_PER_MOVE_TO_GO: usize = 8;
/// The percentage of a move's share after which no depth is begun, if the best move has just changed.
pub const PATIENCE: u32 = 115;
/// What that loses for each depth that kept the same best move.
pub const PATIENCE_PER_STABLE_DEPTH: u32 = 10;
pub const MOST_STABLE_DEPTHS: u32 = 7;
/// Within this range, each unit that the score has lately dropped adds one percent of patience.
pub const FALL: RangeInclusive<i32> = -20..=80;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_within_its_range_or_switches_the_idea_off() {
        let mut params = Params::default();
        for (name, range, _) in Params::default().entries() {
            for (value, is_valid) in
                [(range.start() - 1, false), (range.end() + 1, false), (*range.end(), true)]
            {
                assert_eq!(params.set(name, &value.to_string()).is_ok(), is_valid, "{name}={value}");
            }
        }
        assert_eq!((params.set("razor_base", "off"), params.razor_base), (Ok(()), 9999));
        let mut refusal = |name, value| params.set(name, value).unwrap_err().to_string();
        assert_eq!(
            refusal("aspiration", "off"),
            r#"aspiration must be a whole number from 5 to 50, not "off""#
        );
        assert!(refusal("razor_base", "9999").contains("0 to 250, or `off`"));
        assert!(refusal("razor", "1").contains("no search parameter"));
    }
}
