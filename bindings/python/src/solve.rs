//! `solve`, `verify` and `Proof`.

use pyo3::prelude::*;
use sente::{Solver, SolverAnswer};

use crate::arguments::{Callback, limits, memory_bytes, named};
use crate::errors::{GameOverError, ProofError};
use crate::game::Game;
use crate::names::{point_name, point_names};
use crate::results;
use crate::watch::Watch;

const SOLVE_SECONDS: f64 = 10.0;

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
        proof.cloned().map(Proof),
        solution.limit_reached(),
        solution.nodes(),
        solution.elapsed().as_secs_f64(),
    );
    results::make(py, "Solution", fields)
}

/// Checks the SGF of a proof with the plain rules alone, and returns the Proof. Raises ProofError.
#[pyfunction]
#[pyo3(signature = (sgf, /))]
pub fn verify(py: Python, sgf: &str) -> PyResult<Proof> {
    py.detach(|| sente::verify(sgf)).map(Proof).map_err(|error| match error {
        sente::ProofError::Unsound { .. } => {
            ProofError::new_err(format!("{error} (rows count from the top)"))
        }
        _ => ProofError::new_err(error.to_string()),
    })
}

/// How a side wins against every defence. It comes from `solve` or `verify`, and is pickled as its SGF.
#[pyclass(module = "sente_gomoku", frozen)]
pub struct Proof(sente::Proof);

#[pymethods]
impl Proof {
    /// The side that wins, which need not be the side to move.
    #[getter]
    fn winner(&self) -> String {
        self.0.winner().to_string()
    }

    /// One line down to the five, against a long defence. A quicker win may exist.
    #[getter]
    fn line(&self) -> Vec<String> {
        point_names(self.0.game().size(), &self.0.line())
    }

    /// The Game at whose end the proof begins.
    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    /// The winner's next move in a game that goes on from the proof's own.
    ///
    /// It is None if the game is another one, is over, or has the loser to move, or if the winner has strayed.
    #[pyo3(signature = (game, /))]
    fn reply(&self, game: Game) -> Option<String> {
        self.0.reply(&game.0).map(|point| point_name(game.0.size(), point))
    }

    /// The whole proof as SGF, for `verify` or any viewer. If the loser is to move, it begins a move earlier.
    fn to_sgf(&self, py: Python) -> String {
        py.detach(|| self.0.to_sgf())
    }

    fn __repr__(&self) -> String {
        format!("<Proof that {} wins: {}>", self.winner(), self.line().join(" "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("sente_gomoku._native")?.getattr("verify")?, (self.to_sgf(py),)))
    }
}
