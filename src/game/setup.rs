//! A position without its history.

use super::{Board, Cell, Color, IllegalMove, Point, Rule, Size, Symmetry};

/// Any arrangement of stones with a side to move, whether or not a game could reach it.
///
/// ```
/// use sente::{Color, Game, Outcome, Rule, Setup, Size};
///
/// let mut puzzle = Setup::new(Rule::Renju, Size::STANDARD);
/// for name in ["d4", "e4", "f4", "g4"] {
///     puzzle.put(name.parse()?, Color::White)?;
/// }
/// puzzle.set_turn(Color::White);
///
/// let mut game = Game::from_setup(puzzle);
/// game.play("h4".parse()?)?;
/// assert_eq!(game.outcome(), Some(Outcome::Win(Color::White)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Setup {
    pub(crate) rule: Rule,
    pub(crate) board: Board,
    pub(crate) turn: Color,
    /// The last move and the one before, where they are known and were stones. A hint for move ordering.
    pub(crate) recent: [Option<Point>; 2],
}

/// Two set-ups are equal however their stones got there.
impl PartialEq for Setup {
    fn eq(&self, other: &Setup) -> bool {
        (self.rule, self.turn, &self.board) == (other.rule, other.turn, &other.board)
    }
}

impl Setup {
    /// An empty board, with black to move.
    pub fn new(rule: Rule, size: Size) -> Setup {
        Setup { rule, board: Board::new(size), turn: Color::Black, recent: [None; 2] }
    }

    /// The rule that the position is played under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The colour of the stone on this point, if there is one.
    pub fn stone(&self, point: Point) -> Option<Color> {
        match self.board.get(point) {
            Cell::Stone(color) => Some(color),
            Cell::Empty | Cell::Dead => None,
        }
    }

    /// Every stone, row by row.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.size().points().filter_map(|point| Some((point, self.stone(point)?)))
    }

    pub(crate) fn stone_count(&self) -> usize {
        self.stones().count()
    }

    /// Gives the move to this side.
    pub fn set_turn(&mut self, turn: Color) {
        (self.turn, self.recent) = (turn, [None; 2]);
    }

    /// Puts a stone on a point, in place of any that stands there. Only a point off the board is refused.
    pub fn put(&mut self, point: Point, color: Color) -> Result<(), IllegalMove> {
        if !self.size().contains(point) {
            return Err(IllegalMove::OffBoard);
        }
        self.board.set(point, Cell::Stone(color));
        self.recent = [None; 2];
        Ok(())
    }

    /// Lifts the stone from a point, if there is one, and returns its colour.
    pub fn remove(&mut self, point: Point) -> Option<Color> {
        let color = self.stone(point)?;
        self.board.set(point, Cell::Empty);
        self.recent = [None; 2];
        Some(color)
    }

    /// The one form that this position shares with all its mirror images and rotations, and the symmetry that leads
    /// there. It is the image whose stones, row by row and with black before white, sort first, and stays so in later releases.
    pub fn canonical(&self) -> (Setup, Symmetry) {
        let image = |symmetry: Symmetry| {
            let mut board = Board::new(self.size());
            self.size().points().for_each(|point| board.set(symmetry.apply(point), self.board.get(point)));
            (Setup { board, recent: [None; 2], ..*self }, symmetry)
        };
        let stones =
            |setup: &Setup| setup.stones().map(|(point, color)| (point, color.index())).collect::<Vec<_>>();
        Symmetry::all(self.size())
            .map(image)
            .min_by_key(|(setup, _)| stones(setup))
            .expect("every board has a symmetry")
    }

    /// Whether this is where an ordinary game starts: no stones, and black to move.
    pub(crate) fn is_initial(&self) -> bool {
        *self == Setup::new(self.rule, self.size())
    }

    /// The position after stones of alternating colours are put on these empty points.
    pub(crate) fn after(&self, moves: &[Point]) -> Setup {
        let mut next = self.clone();
        moves.iter().for_each(|&point| next.advance(Some(point)));
        next
    }

    /// Ends the turn, with a stone on this empty point or with none. Nothing is checked.
    pub(super) fn advance(&mut self, stone: Option<Point>) {
        if let Some(point) = stone {
            self.board.set(point, Cell::Stone(self.turn));
        }
        self.turn = !self.turn;
        self.recent = [stone, self.recent[0]];
    }
}
