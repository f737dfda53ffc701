//! `solve`, `verify` and `Proof`.

use std::borrow::Cow;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use sente::{Solver, SolverAnswer};

use crate::arguments::{Callback, limits, memory_bytes, named};
use crate::errors::{GameOverError, ProofError, value_error};
use crate::game::Game;
use crate::names::{point_name, point_names};
use crate::results;
use crate::watch::{Watch, await_thread};

const SOLVE_SECONDS: f64 = 10.0;
/// How a `.proof` file begins; see `docs/proofs.md`.
const PACKED_MARK: &[u8] = b"SENTEPRF";

/// Tries to prove that `side` wins by force, whoever is to move, and returns a Solution.
///
/// Without a side it tries the side to move and then the other, so that the answer can be "loss". It ends after
/// `time` in seconds or `nodes`, which is repeatable, or else after 10 seconds. Up to 20 times a second it calls
/// `progress(nodes)`, and ends if `stop()` is true. It releases the GIL and stops at Ctrl-C. Raises GameOverError.
#[pyfunction]
#[pyo3(signature = (game, /, *, side=None, time=None, nodes=None, memory_mb=256, progress=None, stop=None))]
pub fn solve(
    py: Python,
    game: Game,
    side: Option<&str>,
    time: Option<f64>,
    nodes: Option<i64>,
    memory_mb: i64,
    progress: Option<Callback>,
    stop: Option<Callback>,
) -> PyResult<Py<PyAny>> {
    let solver = Solver::within(limits(time, nodes, None, SOLVE_SECONDS)?).memory(memory_bytes(memory_mb)?);
    let solver = match side {
        Some(side) => solver.for_side(named(side)?),
        None => solver.either_side(),
    };
    let solution = Watch::new(progress, stop).run(py, |watch| solver.solve_with(&game.0, watch))?;
    let solution = solution.map_err(|error| GameOverError::new_err(error.to_string()))?;
    let (answer, proof) = match solution.answer() {
        SolverAnswer::Win(proof) => ("win", Some(proof)),
        SolverAnswer::Loss(proof) => ("loss", Some(proof)),
        SolverAnswer::NoThreatWin => ("no threat win", None),
        _ => ("unknown", None),
    };
    let fields = (
        answer,
        solution.side().to_string(),
        proof.cloned().map(Proof::from),
        solution.limit_reached(),
        solution.nodes(),
        solution.elapsed().as_secs_f64(),
    );
    results::make(py, "Solution", fields)
}

/// Checks a proof with the plain rules alone, and returns the Proof. Raises ProofError.
///
/// It takes the content of a file: SGF as str or bytes, or a packed `.proof` as bytes. One from the empty board takes
/// minutes. It releases the GIL. Ctrl-C returns at once, but the check keeps one core busy until its end.
#[pyfunction]
#[pyo3(signature = (content, /))]
pub fn verify(content: &Bound<PyAny>) -> PyResult<Proof> {
    let bytes = if let Ok(text) = content.cast::<PyString>() {
        text.to_cow()?.into_owned().into_bytes()
    } else if let Ok(bytes) = content.extract::<Cow<[u8]>>() {
        bytes.into_owned()
    } else {
        let given = content.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a proof is a file's content as str or bytes, not {given}"
        )));
    };
    await_thread(content.py(), move || check(&bytes))?.map_err(|error| match error {
        sente::ProofError::Unsound { .. } => {
            ProofError::new_err(format!("{error} (rows count from the top)"))
        }
        _ => ProofError::new_err(error.to_string()),
    })
}

fn check(bytes: &[u8]) -> Result<Proof, sente::ProofError> {
    if bytes.starts_with(PACKED_MARK) {
        sente::verify_packed(bytes).map(|proof| Proof { proof, was_packed: true })
    } else {
        sente::verify(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}')).map(Proof::from)
    }
}

/// How a side wins against every defence. It comes from `solve` or `verify`, and unpickling checks it again.
#[pyclass(module = "sente_gomoku", frozen)]
pub struct Proof {
    proof: sente::Proof,
    /// If so, its SGF may be larger than any memory.
    was_packed: bool,
}

impl From<sente::Proof> for Proof {
    fn from(proof: sente::Proof) -> Proof {
        Proof { proof, was_packed: false }
    }
}

#[pymethods]
impl Proof {
    /// The side that wins, which need not be the side to move.
    #[getter]
    fn winner(&self) -> String {
        self.proof.winner().to_string()
    }

    /// One line down to the five, against a long defence. A quicker win may exist.
    #[getter]
    fn line(&self) -> Vec<String> {
        point_names(self.proof.game().size(), &self.proof.line())
    }

    /// The Game at whose end the proof begins.
    fn game(&self) -> Game {
        Game(self.proof.game().clone())
    }

    /// The winner's next move in a game that goes on from the proof's own.
    ///
    /// It is None if the game is another one, is over, or has the loser to move, or if the winner has strayed.
    #[pyo3(signature = (game, /))]
    fn reply(&self, game: Game) -> Option<String> {
        self.proof.reply(&game.0).map(|point| point_name(game.0.size(), point))
    }

    /// The whole proof as SGF, for `verify` or any viewer. If the loser is to move, it begins a move earlier.
    ///
    /// Raises ValueError if it was read from a packed file, whose SGF may be larger than any memory.
    fn to_sgf(&self, py: Python) -> PyResult<String> {
        if self.was_packed {
            return Err(value_error(
                "a packed proof can be too large for SGF; `sente verify --out` writes it, or a branch of it",
            ));
        }
        let proof = self.proof.clone();
        await_thread(py, move || proof.to_sgf())
    }

    /// The bytes of a `.proof` file, many times smaller than the SGF. It can take as long as the proving did.
    fn to_packed(&self, py: Python) -> PyResult<Vec<u8>> {
        let proof = self.proof.clone();
        await_thread(py, move || proof.to_packed())
    }

    fn __repr__(&self) -> String {
        format!("<Proof that {} wins: {}>", self.winner(), self.line().join(" "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Py<PyAny>,))> {
        let content = if self.was_packed {
            self.to_packed(py)?.into_py_any(py)
        } else {
            self.to_sgf(py)?.into_py_any(py)
        };
        Ok((py.import("sente_gomoku._native")?.getattr("verify")?, (content?,)))
    }
}
