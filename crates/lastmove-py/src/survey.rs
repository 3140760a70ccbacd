//! The periods of every set of so many moves, as columns.

use crate::convert::integer;
use crate::limits::{Limits, bad_value};
use crate::stones::{ending, named_values};
use lastmove::stones::{Shard, Survey, SurveyColumns, SurveyPlan};
use numpy::PyArray1;
use pyo3::prelude::*;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Argument<'py> = Bound<'py, PyAny>;

/// The moves of all rows in one array, then the preperiods and periods; a period of 0 is unproved.
#[pyfunction]
pub(crate) fn survey<'py>(
    sets: (Argument<'py>, Argument<'py>),
    shard: (Argument<'py>, Argument<'py>),
    values: &str,
    misere: bool,
    max_heaps: Option<Argument<'py>>,
    records: bool,
) -> PyResult<(Column<'py, u32>, Column<'py, u64>, Column<'py, u64>)> {
    let (py, plan) =
        (sets.0.py(), SurveyPlan::new(integer(&sets.0, "size")?, integer(&sets.1, "max")?));
    let plan = SurveyPlan {
        shard: Shard { index: integer(&shard.0, "shard")?, count: integer(&shard.1, "shard")? },
        values: named_values(values)?,
        ending: ending(misere),
        max_heaps: max_heaps.map_or(Ok(plan.max_heaps), |heaps| integer(&heaps, "max_heaps"))?,
        records_only: records,
        ..plan
    };
    let survey = Survey::new(plan).map_err(bad_value)?;
    let SurveyColumns { moves, preperiods, periods } =
        Limits::current(py)?.run(|budget| survey.into_columns(budget))?;
    Ok((
        PyArray1::from_vec(py, moves),
        PyArray1::from_vec(py, preperiods),
        PyArray1::from_vec(py, periods),
    ))
}
