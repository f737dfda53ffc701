//! The stones of a game: checked moves, undo and the outcome.

use super::{Board, Cell, Color, Ending, Foul, IllegalMove, Move, Outcome, Point, Rows, Rule, Setup, Size};

/// Gomocup's referee stops a renju game when this many points are left: after 200 stones on 15x15.
const RENJU_DRAW_AT_EMPTY: usize = 25;

/// A starting position and the legal moves made since.
///
/// ```
/// use sente::{Color, Foul, Game, IllegalMove, Rule, Size};
///
/// let mut game = Game::new(Rule::Renju, Size::STANDARD);
/// for name in ["f8", "a1", "g8", "a3", "h6", "a5", "h7", "a7"] {
///     game.play(name.parse()?)?;
/// }
/// assert_eq!(game.play("h8".parse()?), Err(IllegalMove::Forbidden(Foul::DoubleThree)));
///
/// game.undo();
/// assert_eq!(game.turn(), Color::White);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Setup,
    now: Setup,
    moves: Vec<Move>,
    placed: Vec<Point>,
    win: Option<(Color, Vec<Point>)>,
}

impl Game {
    /// A game from the empty board, with black to move.
    pub fn new(rule: Rule, size: Size) -> Game {
        Game::from_setup(Setup::new(rule, size))
    }

    /// A game from any position. If a winning line already stands there the game is over; if both sides
    /// have one, it goes to the side that is not to move, as if that side had just played.
    pub fn from_setup(start: Setup) -> Game {
        let win = [!start.turn, start.turn].into_iter().find_map(|color| {
            let mut own = start.stones().filter(|&(_, owner)| owner == color);
            Some((color, own.find_map(|(point, _)| start.rule.winning_line(&start.board, point, color))?))
        });
        Game { now: start.clone(), start, moves: Vec::new(), placed: Vec::new(), win }
    }

    /// Plays the points in order from the empty board; an error names the first bad one.
    pub(crate) fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> anyhow::Result<Game> {
        let mut game = Game::new(rule, size);
        for (number, &point) in (1..).zip(moves) {
            game.play(point).map_err(|cause| anyhow::anyhow!("move {number} ({point}): {cause}"))?;
        }
        Ok(game)
    }

    /// The rule that the game is played under.
    pub fn rule(&self) -> Rule {
        self.now.rule
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.now.size()
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.now.turn
    }

    /// The colour of the stone on this point, if there is one.
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.now.stone(point)
    }

    /// The position before the first move.
    pub fn start(&self) -> &Setup {
        &self.start
    }

    /// The position now.
    pub fn setup(&self) -> Setup {
        self.now.clone()
    }

    /// The moves since the [`start`](Game::start). Colours alternate, since a pass is a move too.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(crate) fn board(&self) -> &Board {
        &self.now.board
    }

    /// The stones played, without set-up stones and passes. They are the whole game only if it
    /// [`is_plain`](Game::is_plain).
    pub(crate) fn placed(&self) -> &[Point] {
        &self.placed
    }

    /// Whether black began on an empty board and nobody passed, so that a list of points says everything.
    pub(crate) fn is_plain(&self) -> bool {
        self.placed.len() == self.moves.len() && self.start.is_initial()
    }

    /// Who makes the move at this place in [`moves`](Game::moves), counted from 0.
    pub(crate) fn mover(&self, place: usize) -> Color {
        if place.is_multiple_of(2) { self.start.turn } else { !self.start.turn }
    }

    /// The moves as players exchange them: run together, or spaced if there is a pass or a set-up.
    pub fn move_list(&self, rows: Rows) -> String {
        let names: Vec<String> = self.moves.iter().map(|made| made.name(rows, self.size())).collect();
        names.join(if self.is_plain() { "" } else { " " })
    }

    /// The stones that won the game, in order along their line.
    pub fn winning_line(&self) -> Option<&[Point]> {
        self.win.as_ref().map(|(_, line)| line.as_slice())
    }

    /// The result on the board: a winning line, or a draw once no point is empty. Passes end nothing, and
    /// what a tournament adds, such as clocks and a limit on moves, is for a `Play`.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending(None).map(Ending::outcome)
    }

    /// What the board shows, in a game that is drawn at this many stones.
    pub(crate) fn ending(&self, draw_limit: Option<usize>) -> Option<Ending> {
        match self.win {
            Some((winner, _)) => Some(Ending::Five(winner)),
            None if self.board().empty_points().next().is_none() => Some(Ending::FullBoard),
            None => draw_limit.filter(|&limit| self.now.stone_count() >= limit).map(|_| Ending::DrawLimit),
        }
    }

    /// The stones at which Gomocup's referee calls a renju game a draw. That binds neither a composed position nor
    /// a board under 15x15, of which it would take too large a share.
    pub(crate) fn usual_draw_limit(&self) -> Option<usize> {
        let is_bound = self.rule() == Rule::Renju
            && self.start.stones().next().is_none()
            && self.size().width().min(self.size().height()) >= Size::STANDARD.width();
        is_bound.then(|| self.size().area() - RENJU_DRAW_AT_EMPTY)
    }

    /// Whether the side to move may play here.
    pub fn check(&self, point: Point) -> Result<(), IllegalMove> {
        if self.win.is_some() {
            Err(IllegalMove::GameOver)
        } else if !self.size().contains(point) {
            Err(IllegalMove::OffBoard)
        } else if !self.board().is_empty(point) {
            Err(IllegalMove::Occupied)
        } else {
            let foul = self.rule().foul(self.board(), point, self.turn());
            foul.map_or(Ok(()), |foul| Err(IllegalMove::Forbidden(foul)))
        }
    }

    /// Every point that the side to move may play, row by row.
    pub fn legal_moves(&self) -> Vec<Point> {
        self.size().points().filter(|&point| self.check(point).is_ok()).collect()
    }

    /// Whether the game goes on, but every empty point is forbidden to the side to move.
    pub(crate) fn must_pass(&self) -> bool {
        self.outcome().is_none() && self.board().empty_points().all(|point| self.check(point).is_err())
    }

    /// The empty points that the side to move may not play, and why. Only black in renju has any.
    pub fn forbidden_points(&self) -> Vec<(Point, Foul)> {
        let foul = |point| match self.check(point) {
            Err(IllegalMove::Forbidden(foul)) => Some((point, foul)),
            _ => None,
        };
        self.size().points().filter_map(foul).collect()
    }

    /// Lays a stone for the side to move. A refused move changes nothing.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        self.check(point)?;
        self.win = self.rule().winning_line(self.board(), point, self.turn()).map(|line| (self.turn(), line));
        self.now.advance(Some(point));
        self.moves.push(Move::Stone(point));
        self.placed.push(point);
        Ok(())
    }

    /// Gives the move to the other side, which is allowed at any time until the game is over.
    pub fn pass(&mut self) -> Result<(), IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.now.advance(None);
        self.moves.push(Move::Pass);
        Ok(())
    }

    /// [Plays](Game::play) a stone or [passes](Game::pass).
    pub fn make(&mut self, next: Move) -> Result<(), IllegalMove> {
        match next {
            Move::Stone(point) => self.play(point),
            Move::Pass => self.pass(),
        }
    }

    /// Takes back the last move and returns it. Set-up stones stay.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        if let Move::Stone(point) = last {
            self.now.board.set(point, Cell::Empty);
            self.placed.pop();
        }
        let mut earlier = self.moves.iter().rev().map(|made| made.point()).chain(self.start.recent);
        self.now.recent = [earlier.next().flatten(), earlier.next().flatten()];
        self.now.turn = !self.now.turn;
        self.win = None;
        Some(last)
    }
}
