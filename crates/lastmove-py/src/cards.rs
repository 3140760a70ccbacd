//! Rows of cards.

use crate::convert::integers;
use crate::explanation::{Document, language};
use crate::limits::{Limits, Raise};
use lastmove::notation::{self, Sink};
use lastmove::{Progress, Unit, cards};
use lastmove_tutor::cards::CardsAnswer;
use lastmove_tutor::explain;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::fs::File;
use std::path::PathBuf;

type Fields<'py> = (i128, i128, &'static str, Bound<'py, PyTuple>, Option<String>);

/// Finds an answer without the GIL.
fn fields(py: Python<'_>, solve: impl FnOnce() -> CardsAnswer + Send) -> PyResult<Fields<'_>> {
    let (line, answer) = py.detach(|| {
        let answer = solve();
        (answer.line.as_ref().map(ToString::to_string), answer)
    });
    let ends = answer.best_moves.unwrap_or_default().iter().map(|end| end.name());
    Ok((answer.scores.first, answer.scores.second, answer.winner(), PyTuple::new(py, ends)?, line))
}

#[pyfunction]
pub(crate) fn solve_row<'py>(row: &Bound<'py, PyAny>, line: bool) -> PyResult<Fields<'py>> {
    let cards = integers(row, "card")?;
    fields(row.py(), || CardsAnswer::of_row(cards[..].into(), line))
}

/// Returns the number of title lines that were skipped, too.
#[pyfunction]
pub(crate) fn solve_file(py: Python<'_>, path: PathBuf, line: bool) -> PyResult<(Fields<'_>, u64)> {
    let reading = Limits::current(py)?.run(|budget| notation::read(File::open(path)?, budget))?;
    Ok((fields(py, || CardsAnswer::of_row(reading.numbers, line))?, reading.skipped_lines))
}

#[pyfunction]
pub(crate) fn solve_piles<'py>(
    rows: &Bound<'py, PyAny>,
    stacks: &Bound<PyAny>,
) -> PyResult<Fields<'py>> {
    let (py, rows, stacks) = (rows.py(), piles(rows)?, piles(stacks)?);
    fields(py, || CardsAnswer::of_several(&rows, &stacks))
}

#[pyfunction]
pub(crate) fn explain_cards(row: &Bound<PyAny>, lang: &str) -> PyResult<Document> {
    let (cards, language) = (integers(row, "card")?, language(lang)?);
    Ok(Document(row.py().detach(|| {
        explain::cards(&cards, language).with_answer(&CardsAnswer::of_row(cards[..].into(), false))
    })))
}

#[pyfunction]
pub(crate) fn explain_piles(
    rows: &Bound<PyAny>,
    stacks: &Bound<PyAny>,
    lang: &str,
) -> PyResult<Document> {
    let (py, rows, stacks, language) = (rows.py(), piles(rows)?, piles(stacks)?, language(lang)?);
    Ok(Document(py.detach(|| {
        let answer = CardsAnswer::of_several(&rows, &stacks);
        explain::several(&rows, &stacks, language).with_answer(&answer)
    })))
}

fn piles(piles: &Bound<PyAny>) -> PyResult<Vec<Vec<i64>>> {
    piles.try_iter()?.map(|pile| integers(&pile?, "card")).collect()
}

/// A row that arrives as arrays, each read in place.
#[pyclass(module = "lastmove._core")]
#[derive(Default)]
pub(crate) struct Row {
    reduced: cards::Row,
    count: u64,
}

#[pymethods]
impl Row {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn extend(&mut self, py: Python, part: PyReadonlyArray1<i64>) -> PyResult<()> {
        let part = part.as_slice()?;
        py.detach(|| match self.count {
            0 => self.reduced = part.into(),
            _ => self.reduced.append(&part.into()),
        });
        self.count += part.len() as u64;
        let (bytes, progress) =
            (self.reduced.bytes() as u64, Progress::new(Unit::Cards, self.count));
        Limits::current(py)?.budget.fit(bytes, progress).map_err(Raise::raise)
    }

    fn finish<'py>(&mut self, py: Python<'py>, line: bool) -> PyResult<Fields<'py>> {
        let row = std::mem::take(self).reduced;
        fields(py, || CardsAnswer::of_row(row, line))
    }
}
