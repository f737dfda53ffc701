//! Every number of the search: first those that tuning adjusts, then those that are not worth its games.
//!
//! Depths are in hundredths of a ply, margins in [`Score`] units, and surprise (the negative logarithm of a
//! move's chance of being best) in 64ths.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::depth::Depth;
use crate::eval::Score;
use crate::threats::Vcf;

/// There is no such search parameter, or it cannot have that value. The message says which.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParamError(String);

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
        let (name, range, slot) =
            entry.ok_or_else(|| ParamError(format!("there is no search parameter {name:?}")))?;
        let off = Params::off_value(name);
        let number = value.parse().ok().filter(|number| range.contains(number));
        *slot = number.or(off.filter(|_| value.eq_ignore_ascii_case("off"))).ok_or_else(|| {
            let (least, most, or_off) =
                (range.start(), range.end(), if off.is_some() { ", or `off`" } else { "" });
            ParamError(format!("{name} must be a whole number from {least} to {most}{or_off}, not {value:?}"))
        })?;
        Ok(())
    }
}

tunables! {
    /// Half the width of the first aspiration window.
    aspiration = 31 in 5..=50;
    /// How far a table score must beat beta, for each ply that its search was too shallow.
    tt_margin_above = 180 in 40..=260, off 9999;
    /// The same for one below alpha.
    tt_margin_below = 204 in 50..=300, off 9999;
    /// The power of the spread, in percent, that those margins are proportional to.
    tt_margin_power = 35 in 0..=120, off 0;
    /// Reverse futility pruning: how far the static evaluation must beat beta for a node to be cut at depth 0.
    rfp_base = -25 in -100..=100, off 9999;
    /// What each ply adds to that margin.
    rfp_per_ply = 71 in 15..=120;
    /// What it gains with the square of the depth.
    rfp_per_square = 4 in 0..=12;
    /// What it loses if the mover's position has improved since its last turn.
    rfp_improving = 23 in 0..=100;
    /// What it gains if the opponent has an open three.
    rfp_threatened = 286 in 100..=600;
    /// The power of the downside, in percent, that it is proportional to.
    rfp_power = 45 in 0..=180, off 0;
    /// The percentage of the evaluation's correction that it gains.
    rfp_correction = 55 in 0..=160, off 0;
    /// Razoring: how far below alpha the static evaluation must be for only fours to be searched, at depth 0.
    razor_base = 136 in 0..=250, off 9999;
    /// What that margin gains with the square of the depth.
    razor_per_square = 78 in 5..=100;
    /// What it gains if the opponent has an open three.
    razor_threatened = 207 in 0..=300;
    /// How far past the horizon a three is still answered, if the value is near the window.
    threat_overrun = 51 in 0..=150, off 0;
    /// Late move pruning: the moves tried at depth 0, in hundredths.
    lmp_base = 130 in 50..=500, off 9999;
    /// What each ply adds to that.
    lmp_per_ply = 89 in 30..=300;
    /// What that number gains with the square of the depth.
    lmp_per_square = 13 in 0..=24;
    /// The percentage added if the mover's position has improved.
    lmp_improving = 42 in 0..=120;
    /// Policy pruning: the surprise beyond which moves are skipped at depth 0.
    surprise_base = 157 in 80..=400, off 9999;
    /// What each ply adds to that.
    surprise_per_ply = 34 in 5..=70;
    /// The surprise beyond which even a late answer to a three is skipped, at depth 0.
    surprise_defence = 227 in 100..=500, off 9999;
    /// The surprise added to every move, as a percentage of how far the static evaluation is below alpha.
    surprise_behind = 57 in 0..=70, off 0;
    /// Losing moves tried before a node is given up as likely lost, at depth 0.
    hopeless_base = 3 in 1..=30;
    /// What each ply adds to that.
    hopeless_per_ply = 7 in 1..=14;
    /// The depth that a move costs when it answers an open three.
    defence_cost = 27 in 10..=120, off 100;
    /// The depth that a four and its forced reply cost together.
    four_cost = 40 in 0..=130, off 200;
    /// The depth that a move costs when it makes an open three.
    three_cost = 73 in 40..=130, off 100;
    /// The depth that the table's move costs besides, which keeps old lines from crowding out new ones.
    tt_move_cost = 11 in 0..=70, off 0;
    /// The depth that a move saves where the spread is e times as wide.
    sharp_discount = 42 in 0..=80, off 0;
    /// Late move reductions: the reduction for each unit of ln(depth) x ln(move number).
    lmr_scale = 70 in 0..=90, off 0;
    /// The reduction for each logit of surprise.
    lmr_surprise = 45 in 0..=110, off 0;
    /// What is taken off every reduction.
    lmr_offset = 66 in -60..=200;
    /// Extra reduction where a cut is expected.
    lmr_cut_node = 54 in 0..=200;
    /// Less reduction on the principal variation.
    lmr_pv = 89 in 0..=200;
    /// Less again at the root.
    lmr_root = 74 in 0..=200;
    /// Extra reduction if the mover's position has not improved.
    lmr_not_improving = 30 in 0..=100;
    /// Extra reduction if the opponent has an open three.
    lmr_threatened = 36 in 0..=120;
    /// How far past the horizon a reduction may reach, and so cut short the answer to a three.
    lmr_overrun = 38 in 0..=100;
    /// Extra reduction for any four.
    lmr_four = 84 in 0..=160;
    /// More again for a four played instead of answering a three, which mostly just puts off a loss.
    lmr_spite_four = 15 in 0..=250;
    /// More again for a four that makes not even an open two on another line.
    lmr_idle_four = 189 in 0..=300, off 0;
    /// How far below alpha a reduced move may score and still be searched in full, for each ply that it lost.
    lmr_research_margin = 12 in 0..=40, off 0;
    /// The depth that the second search gains, as a percentage of how far the first one beat alpha.
    lmr_deeper = 68 in 0..=150, off 0;
    /// The percentage by which a fail high at depth 0 is drawn back towards beta.
    fail_high_blend = 34 in 0..=80, off 0;
    /// The same for a fail low, towards alpha.
    fail_low_blend = 22 in 0..=70, off 0;
    /// Depth taken from the remaining moves once one has raised alpha.
    alpha_raise_reduction = 30 in 0..=160;
    /// Internal iterative reduction: the depth taken from a node that the table has no move for.
    iir = 56 in 0..=150;
    /// The move score added to the move that last caused a cut at this ply.
    killer_bonus = 66 in 0..=160;
    /// The same for the move that did so before.
    older_killer_bonus = 30 in 0..=120;
    /// The same for the move that last refuted the opponent's last.
    counter_bonus = 33 in 0..=160, off 0;
    /// The greatest move score that a point's history of cuts can add or take away.
    history_bonus = 130 in 20..=300, off 0;
    /// The same for its pattern history, which is keyed by its star.
    pattern_bonus = 123 in 0..=250, off 0;
    /// The same for its continuation history, which is keyed by the opponent's last move.
    continuation_bonus = 106 in 0..=250, off 0;
    /// What a point's history gains from a cut, for each ply.
    history_per_ply = 104 in 20..=140;
    /// The percentage of that which the moves tried before it lose.
    history_penalty = 117 in 20..=150;
    /// The percentage of that gain which a first move earns, since its cut was expected.
    history_first = 23 in 0..=120;
    /// What a point's history gains, as a percentage of what playing there did for the static evaluation.
    history_gain = 71 in 0..=300;
    /// The percentage of every point's history that is forgotten before a search.
    history_decay = 15 in 0..=100;
    /// Correction history: the greatest correction of the static evaluation keyed by the opponent's last move.
    correction_last = 72 in 0..=120;
    /// The same by the mover's own last move.
    correction_own = 55 in 0..=120;
    /// The same by each of the two moves before those.
    correction_older = 24 in 0..=100;
    /// The same by the last three moves together.
    correction_triple = 39 in 0..=100;
    /// The same by each of the last two moves together with its star.
    correction_star = 57 in 0..=120;
    /// The same by the last move's star alone.
    correction_pattern = 28 in 0..=120;
    /// The same by the points where each side could make a four.
    correction_fours = 36 in 0..=120;
    /// The same by the mover's such points together with the last move.
    correction_fours_and_last = 33 in 0..=100;
    /// The power of the spread, in percent, that the correction is proportional to.
    correction_power = 36 in 0..=110, off 0;
    /// How fast the corrections follow the errors.
    correction_rate = 30 in 5..=100, off 0;
    /// The greatest move score that the correction for a point, as the last move, can add or take away.
    correction_bonus = 50 in 0..=120, off 0;
    /// The percentage by which the static evaluation is drawn towards the one before it, seen from this side.
    eval_smoothing = 11 in 0..=30, off 0;
}

/// Iterative deepening ends here.
pub const MAX_DEPTH: u32 = 99;
/// The longest line searched. The rest of the position's room is for runs of fours and foul tests.
pub const MAX_LINE: usize = 160;
/// Depths spent on looking for a quicker win, or a longer defence, once the result is proven.
pub const DEPTHS_AFTER_PROOF: u32 = 4;
/// The least effort spent on a move that is forced anyway, just to have a score to show.
pub const NODES_WHEN_FORCED: u64 = 2000;
/// A forced move uses 1/N of the turn when unused time is not carried over, and at most [`FORCED_MAX`].
pub const FORCED_DIVISOR: u32 = 4;
pub const FORCED_MAX: Duration = Duration::from_millis(250);
/// A lead beyond which a proof may be in reach.
pub const PROMISING: i32 = 3 * Score::PER_LOGIT;
/// With fewer stones than this on the board, the centre is a candidate wherever they stand.
pub const FEW_STONES: usize = 6;

/// Over this range of leads, the prover's nodes rise from none to [`FULL_PROVER_SHARE`] times alpha-beta's.
pub const PROVER_LEAD: RangeInclusive<i32> = 2 * Score::PER_LOGIT..=8 * Score::PER_LOGIT;
pub const FULL_PROVER_SHARE: u64 = 3;
/// The prover is not started for fewer nodes than this, nor before the search has had as many.
pub const LEAST_PROVER_NODES: u64 = 5000;
/// The prover gets no more nodes in one search, since its table would forget most of what they found.
pub const MOST_PROVER_NODES: u64 = 250_000;
/// The prover's table is freed on the clock, and must fit in the memory that the engine keeps in reserve.
pub const PROVER_BYTES: usize = 4 << 20;

/// Up to this depth a search is too cheap, and its score too rough, for a narrow window or a cut in depth.
pub const SHALLOW: Depth = Depth::plies(3);
/// The first aspiration window widens by 1/N of either side's lead.
pub const LEAD_PER_ASPIRATION: i32 = 16;
/// A reduction no greater than this saves too little to risk searching twice.
pub const MIN_REDUCTION: Depth = Depth(30);
/// The re-search margin stops growing at this much missing depth.
pub const MAX_RESEARCH_SHORTFALL: Depth = Depth::plies(4);
/// The second search's depth follows the first one's lead over alpha within this range, and is unchanged at [`USUAL_LEAD`].
pub const RESEARCH_LEAD: RangeInclusive<i32> = -20..=140;
pub const USUAL_LEAD: i32 = 40;
/// No move costs less depth than this.
pub const MIN_COST: Depth = Depth(5);
/// The upside or downside for which margins and costs are stated.
pub const PIVOTAL_SPREAD: u32 = 190;
/// A correction of this size leaves the margin of reverse futility as it is, and [`MAX_DOUBTED_CORRECTION`] widens it most.
pub const USUAL_CORRECTION: i32 = 40;
pub const MAX_DOUBTED_CORRECTION: i32 = 200;
/// At this depth a fail high is blended half as much as at depth 0.
pub const HALF_BLEND_DEPTH: Depth = Depth::plies(2);
/// How near to beta a threatened leaf's value must be for the threat to be played out.
pub const CLOSE_CALL: i32 = 80;
/// The evaluation's distance below alpha is clamped to this before it adds to the surprise of moves.
pub const DEFICIT: RangeInclusive<i32> = -200..=300;

/// How hard to look for a VCF: how many fours need not build on the one before, and how many nodes it may take.
pub const VCF_AT_ROOT: Vcf = Vcf::new(2, 1000);
pub const VCF_AT_NODE: Vcf = Vcf::new(0, 70);

/// What a point's history gains from a cut at depth 0.
pub const HISTORY_BASE: i32 = 16;
/// A history update of N moves the entry N / this of the way to its limit.
pub const HISTORY_SCALE: i32 = 4096;
/// Tables whose entries are seldom met, such as pattern and continuation history, learn this many times as fast.
pub const RARE_RATE: i32 = 2;
/// A change of the evaluation is clamped to this before history learns from it.
pub const MAX_EVAL_GAIN: i32 = 100;
/// A jump of the evaluation is clamped to this before it is smoothed.
pub const MAX_SMOOTHED_JUMP: i32 = 300;
/// The limit of an entry of correction history. A power of two.
pub const CORRECTION_LIMIT: i32 = 8192;
/// An error of the evaluation is clamped to this before correction history learns from it.
pub const MAX_CORRECTED_ERROR: i32 = 380;
/// An error is weighted by the depth that found it plus this, and at most by [`MAX_CORRECTION_DEPTH`].
pub const LEAF_CORRECTION_DEPTH: Depth = Depth(50);
pub const MAX_CORRECTION_DEPTH: Depth = Depth::plies(6);

/// How much shallower a result may be and still replace this search's entry for the same position.
pub const REPLACEMENT_SHORTFALL: Depth = Depth::plies(3);
/// When an entry must be replaced, each search since it was stored counts as this many plies less depth.
pub const PLIES_PER_AGE: i32 = 4;

/// Threads defer moves only from this depth up. A shallower node is over too soon to divide.
pub const ABDADA_DEPTH: Depth = Depth::plies(3);

/// How often a thread looks at the limits and asks whether to stop.
pub const NODES_PER_POLL: u64 = 256;
/// The same for the steps of foul tests, which are no nodes, yet on a contrived board take nearly all the time.
pub const FOUL_STEPS_PER_POLL: u64 = 512;

/// The greatest percentage of the match clock that one move may take.
pub const MAX_CLOCK_PERCENT: u32 = 30;
/// The time kept back for the pipes, the scheduler and the gap between two looks at the clock.
pub const MARGIN_BASE: Duration = Duration::from_millis(8);
/// The margin grows by 1/N of the limit, up to [`MARGIN_MAX`].
pub const MARGIN_DIVISOR: u32 = 25;
pub const MARGIN_MAX: Duration = Duration::from_millis(50);
/// Into how many moves the match clock is divided. Games are decided early, so this starts low.
pub const MOVES_TO_GO: u32 = 16;
/// Over this range of stones on the board, the moves to go rise by one for each [`STONES_PER_MOVE_TO_GO`].
pub const LONG_GAME: RangeInclusive<usize> = 30..=130;
pub const STONES_PER_MOVE_TO_GO: usize = 8;
/// The percentage of a move's share after which no depth is begun, if the best move has just changed.
pub const PATIENCE: u32 = 115;
/// What that loses for each depth that kept the same best move.
pub const PATIENCE_PER_STABLE_DEPTH: u32 = 10;
pub const MAX_STABLE_DEPTHS: u32 = 7;
/// Each unit that the score has lately dropped adds one percent to that. The drop is clamped to this range.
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
