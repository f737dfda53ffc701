//! A game as training sees it.

use crate::eval::Score;
use crate::game::{Color, Outcome, Point, Rule, Size};

#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    /// Its place in the run that played it, which decides whether it is held out.
    pub number: u32,
    pub rule: Rule,
    pub size: Size,
    pub outcome: Outcome,
    pub opening: Vec<Point>,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub played: Point,
    /// Missing where the move was made without a search.
    pub label: Option<Label>,
}

/// What a search made of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub best: Point,
    /// For the side to move.
    pub score: Score,
}

/// The outcomes in the order of black's half points, which is how the files store them.
pub const OUTCOMES: [Outcome; 3] = [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)];

impl PlayedGame {
    /// How many of its positions were searched.
    pub fn positions(&self) -> usize {
        self.turns.iter().filter(|turn| turn.label.is_some()).count()
    }

    /// What the side that made this turn went on to earn, from 0 to 1.
    pub fn result(&self, turn: usize) -> f32 {
        f32::from(self.outcome.half_points(Color::BOTH[(self.opening.len() + turn) % 2])) / 2.0
    }

    /// The first turn after which both sides played their best, so that the result says something about it.
    pub fn earnest_from(&self) -> usize {
        self.turns.iter().rposition(Turn::explores).map_or(0, |last| last + 1)
    }
}

impl Turn {
    /// A turn on which the search's own choice was played.
    pub fn searched(best: Point, score: Score) -> Turn {
        Turn { played: best, label: Some(Label { best, score }) }
    }

    /// Whether another move than the best was played, to see where it leads.
    pub fn explores(&self) -> bool {
        self.label.is_some_and(|label| label.best != self.played)
    }
}
