//! `Record`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sente::{Ending, Format, Outcome, Size, WriteOptions};

use crate::arguments::named;
use crate::errors::{record_error, replay_error, value_error};
use crate::game::Game;
use crate::names::{move_names, outcome_name};
use crate::node::Node;

/// A game as a file tells it: a header, and a tree of variations with comments.
///
/// It comes from `read_records` or `parse_records`, or is made from a Game. It is copied and pickled as its SGF.
#[pyclass(module = "sente_gomoku", from_py_object)]
#[derive(Clone)]
pub struct Record(pub sente::Record);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, /))]
    fn new(game: Game) -> Record {
        Record(sente::Record::from(&game.0))
    }

    /// The name of the rule, or None if the file has none. The game is then played as freestyle.
    #[getter]
    fn rule(&self) -> Option<String> {
        self.0.rule.map(|rule| rule.to_string())
    }

    #[setter]
    fn set_rule(&mut self, rule: Option<&str>) -> PyResult<()> {
        self.0.rule = rule.map(named).transpose()?;
        Ok(())
    }

    /// The board's width and height.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.board().width(), self.board().height())
    }

    /// Who had black, or "".
    #[getter]
    fn black(&self) -> &str {
        &self.0.names[0]
    }

    #[setter]
    fn set_black(&mut self, name: String) {
        self.0.names[0] = name;
    }

    /// Who had white, or "".
    #[getter]
    fn white(&self) -> &str {
        &self.0.names[1]
    }

    #[setter]
    fn set_white(&mut self, name: String) {
        self.0.names[1] = name;
    }

    /// The remark on the whole game.
    #[getter]
    fn remark(&self) -> &str {
        &self.0.remark
    }

    #[setter]
    fn set_remark(&mut self, remark: String) {
        self.0.remark = remark;
    }

    /// The result that is stated: "black", "white", "draw" or None. `outcome` also looks at the board.
    #[getter]
    fn result(&self) -> Option<String> {
        self.0.result.map(outcome_name)
    }

    #[setter]
    fn set_result(&mut self, result: Option<&str>) -> PyResult<()> {
        let outcome = |name: &str| match name.parse() {
            Ok(winner) => Ok(Outcome::Win(winner)),
            Err(_) if name == outcome_name(Outcome::Draw) => Ok(Outcome::Draw),
            Err(_) => Err(value_error(format!("the result must be black, white or draw, not {name:?}"))),
        };
        let outcome = result.map(outcome).transpose()?;
        if outcome != self.0.result {
            self.0.set_ending(outcome.map(Ending::Declared));
        }
        Ok(())
    }

    /// How the main line ends. A five or a foul outranks the stated result.
    #[getter]
    fn outcome(&self) -> PyResult<Option<String>> {
        Ok(self.0.outcome().map_err(|error| replay_error(self.board(), error))?.map(outcome_name))
    }

    /// The moves of the main line.
    #[getter]
    fn moves(&self) -> Vec<String> {
        move_names(self.board(), &self.0.moves())
    }

    /// The Node before the first move.
    #[getter]
    fn root(this: &Bound<Record>) -> PyResult<Node> {
        Ok(Node::new(this, this.try_borrow()?.0.root().id()))
    }

    /// The Node after each move of the main line.
    #[getter]
    fn main_line(this: &Bound<Record>) -> PyResult<Vec<Node>> {
        Ok(this.try_borrow()?.0.main_line().map(|node| Node::new(this, node.id())).collect())
    }

    /// The Game at the end of the main line. Raises RecordError if a move breaks the rules. A last move that is
    /// forbidden in renju is no error: it lost the game, and is not on the board.
    pub fn game(&self) -> PyResult<Game> {
        self.0.game().map(Game).map_err(|error| replay_error(self.board(), error))
    }

    /// The whole record as SGF.
    fn to_sgf(&self) -> PyResult<String> {
        let bytes = self.0.write(Format::Sgf, &WriteOptions::default()).map_err(record_error)?;
        String::from_utf8(bytes).map_err(value_error)
    }

    fn __repr__(&self) -> String {
        let [black, white] = self.0.names.each_ref().map(|name| if name.is_empty() { "?" } else { name });
        format!("<Record {black} - {white}, {} moves on {}>", self.0.moves().len(), self.board())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Record>().getattr("_unpickle")?, (PyBytes::new(py, self.to_sgf()?.as_bytes()),)))
    }

    #[staticmethod]
    fn _unpickle(sgf: &[u8]) -> PyResult<Record> {
        sente::Record::read(sgf).map(Record).map_err(record_error)
    }
}

impl Record {
    pub fn board(&self) -> Size {
        self.0.size.unwrap_or(Size::STANDARD)
    }

    /// A copy of a Record, or the record of a Game.
    pub fn of(value: &Bound<PyAny>) -> PyResult<Record> {
        if let Ok(record) = value.cast::<Record>() {
            return Ok(record.try_borrow()?.clone());
        }
        match value.extract::<Game>() {
            Ok(game) => Ok(Record::new(game)),
            Err(_) => Err(PyTypeError::new_err(format!(
                "expected a Game or a Record, not {}",
                value.get_type().name()?
            ))),
        }
    }
}
