//! How one player did over a whole game.

use std::fmt;

use super::judgement::{Judgement, Mark};
use crate::game::Color;
use crate::record::counted;

/// One player's [`Judgement`]s, added up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewSummary {
    /// How many moves were judged.
    pub moves: usize,
    /// How many of them are blunders.
    pub blunders: usize,
    /// How many are missed wins.
    pub missed_wins: usize,
    /// The winning chance given up by the average move, from 0 to 1.
    pub mean_chance_lost: f32,
    /// The number of the marked move that gave up most.
    pub worst_move: Option<usize>,
}

impl ReviewSummary {
    /// For the moves of this side.
    pub fn of(judgements: &[Judgement], color: Color) -> ReviewSummary {
        let own = || judgements.iter().filter(|judgement| judgement.color == color);
        let count = |mark| own().filter(|judgement| judgement.mark == Some(mark)).count();
        let marked = own().filter(|judgement| judgement.mark.is_some());
        let worst = marked.max_by(|one, other| one.chance_lost().total_cmp(&other.chance_lost()));
        let lost = own().fold(0.0, |sum, judgement| sum + judgement.chance_lost());
        ReviewSummary {
            moves: own().count(),
            blunders: count(Mark::Blunder),
            missed_wins: count(Mark::MissedWin),
            mean_chance_lost: lost / own().count().max(1) as f32,
            worst_move: worst.map(|judgement| judgement.place + 1),
        }
    }

    /// A line for each player.
    pub(crate) fn lines(judgements: &[Judgement]) -> [String; 2] {
        Color::BOTH.map(|color| format!("{color}: {}", ReviewSummary::of(judgements, color)))
    }
}

impl fmt::Display for ReviewSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts = [(self.moves, "move"), (self.blunders, "blunder"), (self.missed_wins, "missed win")];
        for (count, noun) in counts {
            write!(f, "{}, ", counted(count, noun))?;
        }
        write!(f, "{:.1} points of winning chance lost per move", 100.0 * self.mean_chance_lost)?;
        self.worst_move.map_or(Ok(()), |number| write!(f, "; the worst was move {number}"))
    }
}
