//! A whole survey in memory, a column at a time.

use super::Survey;
use crate::{Budget, Stopped, memory};

/// The rows of a survey, as flat arrays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SurveyColumns {
    /// The moves of each set in turn.
    pub moves: Vec<u32>,
    /// The preperiod of each set, or 0 where no period is proved.
    pub preperiods: Vec<u64>,
    /// The period of each set, or 0 where none is proved.
    pub periods: Vec<u64>,
}

impl Survey {
    /// All the remaining rows, in 16 bytes a set and 4 a move. Unless only records are kept, a
    /// survey that cannot fit `budget` is refused at once.
    ///
    /// ```
    /// use lastmove::stones::{Survey, SurveyPlan};
    ///
    /// let columns = Survey::new(SurveyPlan::new(2, 3))?.into_columns(&Default::default())?;
    /// assert_eq!((columns.moves, columns.periods), (vec![1, 2, 1, 3, 2, 3], vec![3, 2, 5]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn into_columns(mut self, budget: &Budget) -> Result<SurveyColumns, Stopped> {
        let (size, mut columns) = (self.plan.size, SurveyColumns::default());
        let bytes = |sets: u64| sets.saturating_mul(16 + 4 * size);
        let sure_sets = if self.plan.records_only { 0 } else { self.total - self.done };
        budget.fit(bytes(sure_sets), self.progress())?;
        memory::reserve(&mut columns.moves, (sure_sets * size) as usize);
        memory::reserve(&mut columns.preperiods, sure_sets as usize);
        memory::reserve(&mut columns.periods, sure_sets as usize);
        while let Some(rows) = self.next_rows(budget)? {
            let periods = || rows.periods.iter();
            columns.moves.extend(&rows.moves);
            columns.preperiods.extend(periods().map(|it| it.map_or(0, |it| it.preperiod)));
            columns.periods.extend(periods().map(|it| it.map_or(0, |it| it.period)));
            budget.fit(bytes(columns.periods.len() as u64), self.progress())?;
        }
        Ok(columns)
    }
}
