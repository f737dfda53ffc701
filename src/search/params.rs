//! Every search tunable, declared once with its default, the range that tuning may explore, and its meaning.
//!
//! Depths are in hundredths of a ply, margins in [`Score`](crate::eval::Score) units, and surprise (the negative
//! logarithm of a move's chance of being best) in 64ths.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $low:literal..=$high:literal;)*) => {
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
            pub fn entries(&mut self) -> Vec<(&'static str, std::ops::RangeInclusive<i32>, &mut i32)> {
                vec![$((stringify!($name), $low..=$high, &mut self.$name),)*]
            }
        }
    };
}

tunables! {
    /// Half the width of the first aspiration window.
    aspiration = 12 in 5..=50;
    /// How far the static value must beat beta for a node to be cut at depth 0.
    futility_base = -34 in -100..=100;
    /// What each ply adds to that margin.
    futility_per_ply = 76 in 15..=120;
    /// What it loses if the mover's position has improved since its last turn.
    futility_improving = 41 in 0..=100;
    /// What it gains if the opponent has an open three.
    futility_threatened = 295 in 100..=600;
    /// How far below alpha the static value must be for only fours to be searched, at depth 0.
    razor_base = 38 in 0..=250;
    /// What that margin gains with the square of the depth.
    razor_per_square = 67 in 5..=100;
    /// Moves tried at depth 0, in hundredths.
    moves_base = 226 in 50..=500;
    /// What each ply adds to that.
    moves_per_ply = 115 in 30..=300;
    /// The percentage added if the mover's position has improved.
    moves_improving = 48 in 0..=120;
    /// The surprise beyond which moves are skipped at depth 0.
    surprise_base = 249 in 80..=400;
    /// What each ply adds to that.
    surprise_per_ply = 31 in 5..=70;
    /// Losing moves tried before a node is given up as likely lost, at depth 0.
    hopeless_base = 5 in 2..=30;
    /// What each ply adds to that.
    hopeless_per_ply = 9 in 1..=14;
    /// The depth that a move costs when it answers an open three.
    defence_cost = 45 in 10..=120;
    /// The depth that a four and its forced reply cost together.
    four_cost = 42 in 0..=130;
    /// The reduction of a late move for each unit of ln(depth) x ln(move number).
    reduce_late = 41 in 0..=90;
    /// The reduction for each logit of surprise.
    reduce_surprise = 48 in 0..=110;
    /// What is taken off every reduction.
    reduce_offset = 69 in -60..=200;
    /// Extra reduction where a cut is expected.
    reduce_cut_node = 45 in 0..=200;
    /// Less reduction on the principal variation.
    reduce_pv = 83 in 0..=200;
    /// Extra reduction for a four played instead of answering a three, which mostly just puts off a loss.
    reduce_spite = 64 in 0..=250;
    /// Depth taken from the remaining moves once one has raised alpha.
    reduce_after_raise = 22 in 0..=160;
    /// Depth taken from a node that the table has no move for.
    reduce_unknown = 94 in 0..=150;
    /// The least depth at which the table's move is tested for being the only good one.
    singular_depth = 496 in 300..=1000;
    /// How far the other moves must fall short, for each ply.
    singular_margin = 9 in 1..=24;
    /// What such a move gains.
    singular_extension = 116 in 0..=160;
    /// The move score added to the move that last caused a cut at this height.
    killer_bonus = 70 in 0..=160;
    /// The greatest move score that a point's history of cuts can add or take away.
    history_bonus = 123 in 20..=240;
}
