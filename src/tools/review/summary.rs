//! How one player did over a whole game.

use std::fmt;

use super::judgement::{Judgement, Mark};
use crate::game::Color;

pub struct Summary {
    /// How many were judged.
    pub moves: usize,
    pub blunders: usize,
    pub missed_wins: usize,
    /// The winning chance given up by the average move, from 0 to 1.
    pub mean_chance_lost: f32,
    /// The number of the marked move that gave up most.
    pub worst_move: Option<usize>,
}

impl Summary {
    pub fn of(judgements: &[Judgement], color: Color) -> Summary {
        let own = || judgements.iter().filter(|judgement| judgement.color == color);
        let count = |mark| own().filter(|judgement| judgement.mark == Some(mark)).count();
        let marked = own().filter(|judgement| judgement.mark.is_some());
        let worst = marked.max_by(|one, other| one.chance_lost().total_cmp(&other.chance_lost()));
        let lost = own().fold(0.0, |sum, judgement| sum + judgement.chance_lost());
        Summary {
            moves: own().count(),
            blunders: count(Mark::Blunder),
            missed_wins: count(Mark::MissedWin),
            mean_chance_lost: lost / own().count().max(1) as f32,
            worst_move: worst.map(|judgement| judgement.place + 1),
        }
    }

    /// A line for each player.
    pub fn lines(judgements: &[Judgement]) -> [String; 2] {
        Color::BOTH.map(|color| format!("{color}: {}", Summary::of(judgements, color)))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts = [(self.moves, "move"), (self.blunders, "blunder"), (self.missed_wins, "missed win")];
        for (count, noun) in counts {
            write!(f, "{count} {noun}{}, ", if count == 1 { "" } else { "s" })?;
        }
        write!(f, "{:.1} points of winning chance lost per move", 100.0 * self.mean_chance_lost)?;
        self.worst_move.map_or(Ok(()), |number| write!(f, "; the worst was move {number}"))
    }
}
