//! A game in progress: checked moves, undo and the outcome.

use std::fmt;

use anyhow::{Context, Result};

use super::{Board, Cell, Color, Foul, Point, Rule, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Color),
    Draw,
}

impl Outcome {
    /// What `color` earns, in half points.
    pub fn half_points(self, color: Color) -> u8 {
        match self {
            Outcome::Win(winner) => 2 * u8::from(winner == color),
            Outcome::Draw => 1,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Outcome::Win(color) => write!(f, "{color} wins"),
            Outcome::Draw => write!(f, "draw"),
        }
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    OffBoard,
    Occupied,
    Forbidden(Foul),
    GameOver,
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Illegal::OffBoard => write!(f, "off the board"),
            Illegal::Occupied => write!(f, "occupied"),
            Illegal::Forbidden(foul) => write!(f, "forbidden ({foul})"),
            Illegal::GameOver => write!(f, "played after the end of the game"),
        }
    }
}

impl std::error::Error for Illegal {}

/// Any arrangement of stones with a side to move, whether or not a game could reach it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rule: Rule,
    pub board: Board,
    pub turn: Color,
    /// The last move and the one before, where they are known.
    pub recent: [Option<Point>; 2],
}

impl Setup {
    pub fn empty(rule: Rule, size: Size) -> Setup {
        Setup { rule, board: Board::new(size), turn: Color::Black, recent: [None; 2] }
    }

    /// The position after stones of alternating colours are put on these empty points.
    pub fn after(&self, moves: &[Point]) -> Setup {
        let mut next = self.clone();
        for &point in moves {
            next.board.set(point, Cell::Stone(next.turn));
            next.turn = !next.turn;
            next.recent = [Some(point), next.recent[0]];
        }
        next
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    rule: Rule,
    board: Board,
    moves: Vec<Point>,
    winning_line: Option<Vec<Point>>,
}

impl Game {
    pub fn new(rule: Rule, size: Size) -> Game {
        Game { rule, board: Board::new(size), moves: Vec::new(), winning_line: None }
    }

    /// Plays the moves in order; an error names the first bad one.
    pub fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> Result<Game> {
        let mut game = Game::new(rule, size);
        for (number, &point) in (1..).zip(moves) {
            game.play(point).with_context(|| format!("move {number} ({point})"))?;
        }
        Ok(game)
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.board.size()
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn placed(&self) -> &[Point] {
        &self.moves
    }

    pub fn turn(&self) -> Color {
        Color::after(self.moves.len())
    }

    pub fn winning_line(&self) -> Option<&[Point]> {
        self.winning_line.as_deref()
    }

    pub fn setup(&self) -> Setup {
        Setup::empty(self.rule, self.size()).after(&self.moves)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.winning_line.is_some() {
            return Some(Outcome::Win(!self.turn()));
        }
        (self.moves_left() == 0).then_some(Outcome::Draw)
    }

    /// How many more moves can be made before the game is drawn.
    pub fn moves_left(&self) -> usize {
        self.size().area().min(self.rule.move_limit().unwrap_or(usize::MAX)).saturating_sub(self.moves.len())
    }

    /// Whether the side to move may play here. The move limit is no bar, because some managers play past it.
    pub fn check(&self, point: Point) -> Result<(), Illegal> {
        if self.winning_line.is_some() {
            Err(Illegal::GameOver)
        } else if !self.size().contains(point) {
            Err(Illegal::OffBoard)
        } else if !self.board.is_empty(point) {
            Err(Illegal::Occupied)
        } else {
            self.rule
                .foul(&self.board, point, self.turn())
                .map_or(Ok(()), |foul| Err(Illegal::Forbidden(foul)))
        }
    }

    pub fn play(&mut self, point: Point) -> Result<(), Illegal> {
        self.check(point)?;
        self.winning_line = self.rule.winning_line(&self.board, point, self.turn());
        self.board.set(point, Cell::Stone(self.turn()));
        self.moves.push(point);
        Ok(())
    }

    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.board.set(point, Cell::Empty);
        self.winning_line = None;
        Some(point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{game, point};

    #[test]
    fn a_five_ends_the_game_and_undo_reopens_it() {
        let mut game = game(Rule::Standard, "a1a2b1b2c1c2d1d2e1");
        assert_eq!(game.outcome(), Some(Outcome::Win(Color::Black)));
        assert_eq!(game.play(point("e2")), Err(Illegal::GameOver));
        assert_eq!(game.undo(), Some(point("e1")));
        assert_eq!(game.outcome(), None);
    }

    #[test]
    fn a_refused_move_says_why() {
        let game = game(Rule::Renju, "f8a1g8a3h6a5h7a7");
        assert_eq!(game.check(point("p1")), Err(Illegal::OffBoard));
        assert_eq!(game.check(point("a1")), Err(Illegal::Occupied));
        assert_eq!(game.check(point("h8")), Err(Illegal::Forbidden(Foul::DoubleThree)));
    }

    #[test]
    fn renju_is_drawn_after_200_moves_and_other_rules_on_a_full_board() {
        let size = Size::new(16, 16).unwrap();
        let (black, white): (Vec<_>, Vec<_>) = size.points().partition(|p| (p.x() / 2 + p.y()) % 2 == 0);
        for (rule, length) in [(Rule::Renju, 200), (Rule::Freestyle, 256)] {
            let mut game = Game::new(rule, size);
            while game.outcome().is_none() {
                game.play([&black, &white][game.turn().index()][game.placed().len() / 2]).unwrap();
            }
            assert_eq!((game.outcome(), game.placed().len()), (Some(Outcome::Draw), length));
        }
    }
}
