//! `Game`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use sente::{Color, Move, Point, Setup, Size};

use crate::arguments::{BoardSize, named};
use crate::arrays::{array, push_planes};
use crate::errors::{IllegalMoveError, illegal_move, value_error};
use crate::names::{
    ROWS, move_name, move_names, outcome_name, point_name, point_names, read_move, read_moves, read_point,
    read_points,
};

/// A board with its rule, and the legal moves made on it.
///
/// A move is a name such as "h8", with row 1 at the bottom, or "pass". A pair (x, y), from 0 at the top left,
/// can stand for a name. `moves` is a list of them, or one text such as "h8 i9" or "h8i9".
///
/// `rule` is "freestyle", "standard", "renju", "caro" or "caro6". `size` is 5 to 26, or (width, height).
/// `black` and `white` are stones that stand before the first move, which `first` makes.
#[pyclass(module = "sente_gomoku", eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Game(pub sente::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(
        signature = (moves=None, *, rule="freestyle", size=BoardSize(Size::STANDARD), black=None, white=None, first="black"),
        text_signature = "(moves=None, *, rule='freestyle', size=15, black=None, white=None, first='black')"
    )]
    fn new(
        moves: Option<&Bound<PyAny>>,
        rule: &str,
        size: BoardSize,
        black: Option<&Bound<PyAny>>,
        white: Option<&Bound<PyAny>>,
        first: &str,
    ) -> PyResult<Game> {
        let size = size.0;
        let mut start = Setup::new(named(rule)?, size);
        for (color, stones) in [(Color::Black, black), (Color::White, white)] {
            for point in read_points(size, stones)? {
                if start.stone(point) == Some(!color) {
                    return Err(value_error(format!("{} is both black and white", point_name(size, point))));
                }
                start.put(point, color).map_err(|cause| illegal_move(size, point.into(), cause))?;
            }
        }
        start.set_turn(named(first)?);
        let mut game = sente::Game::from_setup(start);
        for (number, made) in (1..).zip(read_moves(size, moves)?) {
            game.make(made).map_err(|cause| {
                IllegalMoveError::new_err(format!("move {number} ({}) is {cause}", move_name(size, made)))
            })?;
        }
        Ok(Game(game))
    }

    /// The name of the rule.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The board's width and height.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().width(), self.0.size().height())
    }

    /// The side to move: "black" or "white".
    #[getter]
    fn turn(&self) -> String {
        self.0.turn().to_string()
    }

    /// The moves so far, in a new list.
    #[getter]
    fn moves(&self) -> Vec<String> {
        move_names(self.0.size(), self.0.moves())
    }

    /// The colour of every stone, by its point.
    #[getter]
    fn stones<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0
            .setup()
            .stones()
            .map(|(point, color)| (self.name_of(point), color.to_string()))
            .into_py_dict(py)
    }

    /// Every point that the side to move may play. It may also pass, until the game is over.
    #[getter]
    fn legal_moves(&self) -> Vec<String> {
        point_names(self.0.size(), &self.0.legal_moves())
    }

    /// The points that renju forbids to the side to move: "double three", "double four" or "overline".
    #[getter]
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fouls = self.0.forbidden_points().into_iter();
        fouls.map(|(point, foul)| (self.name_of(point), foul.to_string())).into_py_dict(py)
    }

    /// "black" or "white" for the winner, "draw" on a full board, or None while the game goes on.
    #[getter]
    fn outcome(&self) -> Option<String> {
        self.0.outcome().map(outcome_name)
    }

    /// The stones that won the game, if one side has.
    #[getter]
    fn winning_line(&self) -> Option<Vec<String>> {
        self.0.winning_line().map(|line| point_names(self.0.size(), line))
    }

    /// Whether `play` would accept this move.
    #[pyo3(signature = (r#move, /))]
    fn is_legal(&self, r#move: &Bound<PyAny>) -> PyResult<bool> {
        match read_move(self.0.size(), r#move) {
            Ok(Move::Stone(point)) => Ok(self.0.check(point).is_ok()),
            Ok(Move::Pass) => Ok(self.0.outcome().is_none()),
            Err(error) if error.is_instance_of::<IllegalMoveError>(r#move.py()) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Makes a move. One that raises IllegalMoveError changes nothing.
    #[pyo3(signature = (r#move, /))]
    fn play(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let made = read_move(self.0.size(), r#move)?;
        self.0.make(made).map_err(|cause| illegal_move(self.0.size(), made, cause))
    }

    /// Takes back the last move and returns it. Raises IndexError if there is none.
    fn undo(&mut self) -> PyResult<String> {
        let last = self.0.undo().ok_or_else(|| PyIndexError::new_err("there is no move to take back"))?;
        Ok(move_name(self.0.size(), last))
    }

    /// A game that is equal to this one, and independent of it.
    fn copy(&self) -> Game {
        self.clone()
    }

    /// The one position, without any moves, that this shares with its mirror images and transpositions.
    fn canonical(&self) -> Game {
        Game(sente::Game::from_setup(self.0.setup().canonical().0))
    }

    /// A point's column and row, from 0 at the top left. An array has the point at [y, x].
    #[pyo3(signature = (point, /))]
    fn xy(&self, point: &Bound<PyAny>) -> PyResult<(usize, usize)> {
        read_point(self.0.size(), point).map(|point| (point.x(), point.y()))
    }

    /// The name of a point (x, y).
    #[pyo3(signature = (point, /))]
    fn name(&self, point: &Bound<PyAny>) -> PyResult<String> {
        read_point(self.0.size(), point).map(|point| self.name_of(point))
    }

    /// A uint8 array of shape (2, height, width): the stones of the side to move, and the other side's.
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (size, mut planes) = (self.0.size(), Vec::new());
        push_planes(&mut planes, size, self.0.turn(), self.0.setup().stones());
        array(py, &planes, "uint8", &[2, size.height(), size.width()])
    }

    /// A diagram with numbered stones, as SVG. Jupyter shows a Game so.
    fn to_svg(&self) -> String {
        self.0.to_svg(ROWS)
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn __str__(&self) -> String {
        let size = self.0.size();
        let symbol = |point| match self.0.stone(point) {
            Some(Color::Black) => " X",
            Some(Color::White) => " O",
            None => " .",
        };
        let (points, mut text): (Vec<_>, _) = (size.points().collect(), String::new());
        for row in points.chunks(size.width()) {
            let symbols: String = row.iter().copied().map(symbol).collect();
            text += &format!("{:>2}{symbols}\n", &self.name_of(row[0])[1..]);
        }
        text + "  " + &('a'..='z').take(size.width()).flat_map(|letter| [' ', letter]).collect::<String>()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (_, arguments) = self.__getnewargs_ex__(py)?;
        let arguments = arguments.iter().map(|(name, value)| Ok(format!("{name}={}", value.repr()?)));
        Ok(format!("Game({})", arguments.collect::<PyResult<Vec<_>>>()?.join(", ")))
    }

    fn __copy__(&self) -> Game {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Game {
        self.clone()
    }

    /// The arguments that make an equal game, for pickle.
    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let (start, arguments) = (self.0.start(), PyDict::new(py));
        arguments.set_item("moves", self.moves())?;
        arguments.set_item("rule", self.rule())?;
        arguments.set_item("size", self.size())?;
        for color in [Color::Black, Color::White] {
            let own: Vec<_> = start.stones().filter(|stone| stone.1 == color).map(|stone| stone.0).collect();
            if !own.is_empty() {
                arguments.set_item(color.to_string(), point_names(start.size(), &own))?;
            }
        }
        if start.turn() != Color::Black {
            arguments.set_item("first", start.turn().to_string())?;
        }
        Ok((PyTuple::empty(py), arguments))
    }
}

impl Game {
    fn name_of(&self, point: Point) -> String {
        point_name(self.0.size(), point)
    }
}
