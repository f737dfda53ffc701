//! `Node`.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use sente::{IllegalMove, NodeId, RecordNode, RecordNodeMut, Size};

use crate::errors::{RecordError, illegal_move, replay_error};
use crate::game::Game;
use crate::names::{move_name, move_names, point_name, read_move, read_point};
use crate::record::Record;

/// A position in a Record's tree, with the move that led to it. What is written on it changes the record.
#[pyclass(module = "sente_gomoku", frozen, eq, hash)]
pub struct Node {
    record: Py<Record>,
    id: NodeId,
}

#[pymethods]
impl Node {
    /// The move that led here. The root has None.
    #[getter(r#move)]
    fn made(&self, py: Python) -> PyResult<Option<String>> {
        self.read(py, |node, size| node.made().map(|made| move_name(size, made)))
    }

    /// The moves from the root to here.
    #[getter]
    fn moves(&self, py: Python) -> PyResult<Vec<String>> {
        self.read(py, |node, size| move_names(size, &node.moves()))
    }

    /// The position a move earlier. The root has None.
    #[getter]
    fn parent(&self, py: Python) -> PyResult<Option<Node>> {
        self.read(py, |node, _| node.parent().map(|parent| self.relative(py, parent)))
    }

    /// The positions a move later, the main line's first.
    #[getter]
    fn variations(&self, py: Python) -> PyResult<Vec<Node>> {
        self.read(py, |node, _| node.children().map(|child| self.relative(py, child)).collect())
    }

    /// The comment, or "".
    #[getter]
    fn comment(&self, py: Python) -> PyResult<String> {
        self.read(py, |node, _| node.comment())
    }

    #[setter]
    fn set_comment(&self, py: Python, comment: &str) -> PyResult<()> {
        self.write(py, |mut node| _ = node.set_comment(comment))
    }

    /// The texts that are shown on the board here, by their points, in a new dict.
    #[getter]
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let labels: Vec<_> = self.read(py, |node, size| {
            node.labels().map(|(point, text)| (point_name(size, point), text.to_owned())).collect()
        })?;
        labels.into_py_dict(py)
    }

    /// The points that are marked here.
    #[getter]
    fn marks(&self, py: Python) -> PyResult<Vec<String>> {
        self.read(py, |node, size| node.marks().map(|point| point_name(size, point)).collect())
    }

    /// The seconds that the move took, if the record says.
    #[getter]
    fn time(&self, py: Python) -> PyResult<Option<f64>> {
        self.read(py, |node, _| node.time().map(|time| time.as_secs_f64()))
    }

    /// Shows a text on a point. "" removes it.
    fn set_label(&self, point: &Bound<PyAny>, text: &str) -> PyResult<()> {
        let labelled = read_point(self.read(point.py(), |_, size| size)?, point)?;
        self.write(point.py(), |mut node| _ = node.set_label(labelled, text))
    }

    /// Returns the Node after this move, which becomes the last variation unless it is there already.
    /// Raises IllegalMoveError if the rules do not allow it.
    #[pyo3(signature = (r#move, /))]
    fn add_variation(&self, r#move: &Bound<PyAny>) -> PyResult<Node> {
        let (py, mut game) = (r#move.py(), self.game(r#move.py())?.0);
        let made = read_move(game.size(), r#move)?;
        // A foul ends a line, and is not on the board of its game.
        let is_over = game.moves().len() < self.read(py, |node, _| node.moves().len())?;
        let checked = if is_over { Err(IllegalMove::GameOver) } else { game.make(made) };
        checked.map_err(|cause| illegal_move(game.size(), made, cause))?;
        self.write(py, |node| _ = node.then(made))?;
        self.read(py, |node, _| {
            let child = node.children().find(|child| child.made() == Some(made));
            self.relative(py, child.expect("the move has just been added"))
        })
    }

    /// The Game that leads here. Raises RecordError if a move breaks the rules.
    fn game(&self, py: Python) -> PyResult<Game> {
        self.read(py, |node, size| node.game().map(Game).map_err(|error| replay_error(size, error)))?
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("<Node [{}]>", self.moves(py)?.join(" ")))
    }
}

impl Node {
    pub fn new(record: &Bound<Record>, id: NodeId) -> Node {
        Node { record: record.clone().unbind(), id }
    }

    fn relative(&self, py: Python, other: RecordNode) -> Node {
        Node::new(self.record.bind(py), other.id())
    }

    fn read<T>(&self, py: Python, read: impl FnOnce(RecordNode, Size) -> T) -> PyResult<T> {
        let record = self.record.try_borrow(py)?;
        Ok(read(record.0.get(self.id).expect("no node is ever removed"), record.board()))
    }

    /// The library reaches a node to write on by its moves, which lead to the first of two equal variations.
    fn write(&self, py: Python, write: impl FnOnce(RecordNodeMut)) -> PyResult<()> {
        let moves = self.read(py, |node, _| node.moves())?;
        let record = &mut self.record.try_borrow_mut(py)?.0;
        if record.find(&moves).map(RecordNode::id) != Some(self.id) {
            return Err(RecordError::new_err("an earlier variation has the same moves; write on that one"));
        }
        write(record.add_line(&moves));
        Ok(())
    }

    fn identity(&self) -> (usize, NodeId) {
        (self.record.as_ptr().addr(), self.id)
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Node) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
