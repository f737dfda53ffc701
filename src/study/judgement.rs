//! What is said of one move.

use crate::eval::Score;
use crate::game::{Color, Move};
use crate::search::Line;

/// The loss of winning chance that makes a move a blunder. Half of it will do if the move is proven to lose.
const BLUNDER: f32 = 0.2;

/// The kind of a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// It gave up a fifth of the winning chance, or a tenth and is proven to lose.
    Blunder,
    /// Another move was proven to win, and this one was not.
    MissedWin,
}

impl Mark {
    pub(super) const ALL: [Mark; 2] = [Mark::Blunder, Mark::MissedWin];

    /// What a move with this score deserves, if the best other move has that one.
    pub(super) fn of(score: Score, other: Score) -> Option<Mark> {
        if other.is_win() && score < Score::LIKELY_WIN {
            Some(Mark::MissedWin)
        } else {
            let bar = if score.is_loss() { BLUNDER / 2.0 } else { BLUNDER };
            (other.winning_chance() - score.winning_chance() >= bar).then_some(Mark::Blunder)
        }
    }

    /// `blunder` or `missed win`.
    pub fn name(self) -> &'static str {
        match self {
            Mark::Blunder => "blunder",
            Mark::MissedWin => "missed win",
        }
    }
}

/// What a [`Reviewer`](crate::Reviewer) says of one move. Both scores are for the side that moved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The move's place in the game, from 0.
    pub place: usize,
    /// Who moved.
    pub color: Color,
    /// The move.
    pub made: Move,
    /// What it is worth.
    pub score: Score,
    /// The best other move with its line, if there was one worth naming.
    pub alternative: Option<Line>,
    /// Whether it was a mistake.
    pub mark: Option<Mark>,
}

impl Judgement {
    /// Black's winning chance after the move.
    pub fn black_chance(&self) -> f32 {
        if self.color == Color::Black { self.score } else { -self.score }.winning_chance()
    }

    /// How much of the winning chance the move gave up, from 0 to 1.
    pub fn chance_lost(&self) -> f32 {
        let best = self.alternative.as_ref().map_or(self.score, |line| line.score().max(self.score));
        best.winning_chance() - self.score.winning_chance()
    }
}

/// Whether [`Score::describe`] could have written this.
pub(super) fn is_description(text: &str) -> bool {
    let number = text.strip_suffix('%').or(text.strip_prefix("win in ")).or(text.strip_prefix("loss in "));
    number.is_some_and(|number| number.parse::<u16>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proven_loss_is_a_blunder_at_half_the_usual_cost() {
        let with_chance =
            |chance: f32| Score::estimate(((chance / (1.0 - chance)).ln() * Score::CALIBRATED_SCALE) as i32);
        let judge = |score, other| Mark::of(score, with_chance(other));
        assert_eq!([0.09, 0.11].map(|other| judge(Score::loss_in(8), other)), [None, Some(Mark::Blunder)]);
        assert_eq!([0.49, 0.51].map(|other| judge(with_chance(0.3), other)), [None, Some(Mark::Blunder)]);
    }
}
