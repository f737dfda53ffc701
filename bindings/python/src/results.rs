//! What the engine and the solver found, as the dataclasses of `results.py`.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use sente::{Color, Judgement, Line, Mark, Report, ReviewSummary, Score, Size};

use crate::names::{move_name, point_names};
use crate::record::Record;

pub fn make<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> PyResult<Py<PyAny>> {
    Ok(py.import("sente_gomoku.results")?.call_method1(class, fields)?.unbind())
}

fn score(py: Python, score: Score) -> PyResult<Py<PyAny>> {
    let win_in = score.plies().filter(|_| score.is_win());
    let loss_in = score.plies().filter(|_| score.is_loss());
    make(py, "Score", (score.winning_chance(), win_in, loss_in, score.describe()))
}

fn line(py: Python, size: Size, line: &Line) -> PyResult<Py<PyAny>> {
    make(py, "Line", (point_names(size, line.moves()), score(py, line.score())?))
}

pub fn report(py: Python, size: Size, report: &Report) -> PyResult<Py<PyAny>> {
    let lines = report.lines().iter().map(|each| line(py, size, each)).collect::<PyResult<Vec<_>>>()?;
    make(
        py,
        "Report",
        (lines, report.depth(), report.seldepth(), report.nodes(), report.elapsed().as_secs_f64()),
    )
}

pub fn judgement(py: Python, size: Size, judgement: &Judgement) -> PyResult<Py<PyAny>> {
    let fields = (
        judgement.place + 1,
        judgement.color.to_string(),
        move_name(size, judgement.made),
        score(py, judgement.score)?,
        judgement.alternative.as_ref().map(|best| line(py, size, best)).transpose()?,
        judgement.mark.map(Mark::name),
        judgement.chance_lost(),
    );
    make(py, "Judgement", fields)
}

pub fn review(py: Python, judgements: &[Judgement], record: Record) -> PyResult<Py<PyAny>> {
    let summary = |color| {
        let own = ReviewSummary::of(judgements, color);
        make(py, "Summary", (own.moves, own.blunders, own.missed_wins, own.mean_chance_lost, own.worst_move))
    };
    let each =
        judgements.iter().map(|one| judgement(py, record.board(), one)).collect::<PyResult<Vec<_>>>()?;
    make(py, "Review", (each, summary(Color::Black)?, summary(Color::White)?, record))
}
