//! The periods of every set of so many moves, on all cores and in a fixed order.
//!
//! Sets are solved a wave at a time. Most have short periods, which [`lanes`] finds for many sets
//! at once; each of the others then gets a [`Game`] of its own.

mod columns;
mod lanes;
mod plan;
mod sets;
#[cfg(test)]
mod tests;

pub use columns::SurveyColumns;
pub use plan::{Shard, SurveyError, SurveyPlan};

use super::{Amounts, Ending, Game, Period, Rule, StonesError, Values};
use crate::{Budget, Progress, Stopped, Unit, parallel, simd};
use sets::Sets;

/// The sets that one thread puts through the lanes together.
const BATCH: usize = 512;

/// The fewest sets in a wave, and the most moves.
const SMALLEST_WAVE: usize = BATCH;
const WAVE_MOVES: usize = 1 << 17;

/// Waves grow while they cost fewer heaps than this for each thread, and else shrink, so that rows
/// keep coming where sets are hard.
const WAVE_HEAPS: u64 = 1 << 28;

/// A survey under way. Its rows depend on the plan alone, not on threads or time.
///
/// ```
/// use lastmove::Budget;
/// use lastmove::stones::{Survey, SurveyPlan};
///
/// let mut survey = Survey::new(SurveyPlan { records_only: true, ..SurveyPlan::new(3, 7) })?;
/// let mut longest = None;
/// while let Some(rows) = survey.next_rows(&Budget::default())? {
///     for row in rows.iter() {
///         longest = row.period.map(|proved| (row.moves.to_vec(), proved.period));
///     }
/// }
/// assert_eq!(longest, Some((vec![2, 5, 7], 22)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Survey {
    plan: SurveyPlan,
    sets: Sets,
    /// The sets of the shard that are finished, and all of them.
    done: u64,
    total: u64,
    /// The sets in the next wave.
    wave: usize,
    longest_period: u64,
}

/// Some consecutive rows of a [`Survey`].
#[derive(Clone, Debug)]
pub struct SurveyRows {
    size: usize,
    moves: Vec<u32>,
    periods: Vec<Option<Period>>,
}

/// One set of moves and its period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurveyRow<'a> {
    /// The moves, ascending.
    pub moves: &'a [u32],
    /// The period, unless its proof needs more than [`SurveyPlan::max_heaps`].
    pub period: Option<Period>,
}

impl SurveyRows {
    /// The rows, in lexicographic order of their moves.
    pub fn iter(&self) -> impl Iterator<Item = SurveyRow<'_>> {
        let sets = self.moves.chunks_exact(self.size).zip(&self.periods);
        sets.map(|(moves, &period)| SurveyRow { moves, period })
    }
}

impl Survey {
    /// A survey that has not begun.
    pub fn new(plan: SurveyPlan) -> Result<Self, SurveyError> {
        plan.check()?;
        let sets = Sets::new(plan.size as u32, plan.max as u32).ok_or(SurveyError::TooManySets)?;
        let total = sets.count().saturating_sub(plan.shard.index - 1).div_ceil(plan.shard.count);
        Ok(Self { plan, sets, done: 0, total, wave: SMALLEST_WAVE, longest_period: 0 })
    }

    /// The next rows, or `None` after the last. A set costs time in proportion to its preperiod and
    /// period, or to `max_heaps` if that is less.
    ///
    /// If `budget` runs out, the rows before the first unfinished set are still returned, and the
    /// error comes from the call that can return none. A later call carries on from there.
    pub fn next_rows(&mut self, budget: &Budget) -> Result<Option<SurveyRows>, Stopped> {
        if self.done == self.total {
            return Ok(None);
        }
        budget.check(self.progress())?;
        let mut rows = self.short_periods((self.total - self.done).min(self.wave as u64) as usize);
        self.long_periods(&mut rows, budget)?;
        self.done += rows.periods.len() as u64;
        Ok(Some(if self.plan.records_only { self.records(&rows) } else { rows }))
    }

    fn progress(&self) -> Progress {
        Progress::new(Unit::Sets, self.done).of(self.total)
    }

    /// The next `count` sets, with the periods that the lanes find.
    fn short_periods(&self, count: usize) -> SurveyRows {
        let SurveyPlan { max, values, ending, shard, .. } = self.plan;
        let (size, level) = (self.plan.size as usize, simd::level());
        let (mut moves, mut periods) = (vec![0; count * size], vec![None; count]);
        let batches = moves.chunks_mut(BATCH * size).zip(periods.chunks_mut(BATCH));
        parallel::for_each(batches.enumerate(), |(batch, (moves, periods))| {
            let first = self.done + (batch * BATCH) as u64;
            let places = (first..first + periods.len() as u64)
                .map(|set| set * shard.count + (shard.index - 1));
            self.sets.write(places, moves);
            if values == Values::Outcome && max <= lanes::LARGEST_MOVE {
                lanes::solve(level, moves.chunks_exact(size), periods);
            }
            if ending == Ending::Misere {
                for (set, period) in moves.chunks_exact(size).zip(periods) {
                    *period = period.map(|normal| normal.delayed(set[0].into()));
                }
            }
        });
        SurveyRows { size, moves, periods }
    }

    /// Solves the sets that have no period yet, and withdraws the proofs that need too many heaps.
    /// If the budget runs out, it drops the rows from the first unfinished set on.
    fn long_periods(&mut self, rows: &mut SurveyRows, budget: &Budget) -> Result<(), Stopped> {
        let set = |row: usize| &rows.moves[row * rows.size..][..rows.size];
        let open: Vec<usize> =
            (0..rows.periods.len()).filter(|&row| rows.periods[row].is_none()).collect();
        let results = parallel::map(open.iter(), |&row| self.search(set(row), budget));
        let mut heaps = 0_u64;
        for (&row, result) in open.iter().zip(results) {
            match result {
                Ok(period) => rows.periods[row] = period,
                Err(stopped) if row == 0 => return Err(stopped),
                Err(_) => {
                    rows.periods.truncate(row);
                    break;
                }
            }
            let cost = rows.periods[row]
                .map_or(self.plan.max_heaps, |period| proof_heaps(period, set(row)));
            heaps = heaps.saturating_add(cost);
        }
        for (set, period) in rows.moves.chunks_exact(rows.size).zip(&mut rows.periods) {
            period.take_if(|period| proof_heaps(*period, set) > self.plan.max_heaps);
        }
        let is_light = heaps <= WAVE_HEAPS || heaps / parallel::threads() as u64 <= WAVE_HEAPS;
        let wave = if is_light { 2 * self.wave } else { self.wave / 2 };
        self.wave = wave.min(WAVE_MOVES / rows.size).max(SMALLEST_WAVE);
        Ok(())
    }

    /// The period of one set, or `None` once it is clear that its proof needs too many heaps.
    fn search(&self, set: &[u32], budget: &Budget) -> Result<Option<Period>, Stopped> {
        let progress = self.progress();
        // The search sees a repeat by twice the length of its proof, in strides that may double.
        let most_heaps = self.plan.max_heaps.saturating_mul(4).saturating_add(1 << 16);
        let monitor = |heaps: Progress| heaps.done <= most_heaps && budget.check(progress).is_ok();
        let amounts =
            Amounts::finite(set.iter().map(|&take| take.into())).expect("the plan was checked");
        let mut game = Game::new(Rule::Take(amounts), self.plan.ending);
        match game.period(self.plan.values, &budget.with_monitor(&monitor)) {
            Ok(period) => Ok(Some(period)),
            Err(StonesError::Stopped(Stopped::Memory { needed, limit, .. })) => {
                Err(Stopped::Memory { needed, limit, progress })
            }
            Err(StonesError::Stopped(stopped)) if stopped.progress().done > most_heaps => Ok(None),
            Err(_) => Err(Stopped::Cancelled(progress)),
        }
    }

    fn records(&mut self, rows: &SurveyRows) -> SurveyRows {
        let mut records = SurveyRows { size: rows.size, moves: Vec::new(), periods: Vec::new() };
        for SurveyRow { moves, period } in rows.iter() {
            if period.is_none_or(|proved| proved.period > self.longest_period) {
                self.longest_period = period.map_or(self.longest_period, |proved| proved.period);
                records.moves.extend(moves);
                records.periods.push(period);
            }
        }
        records
    }
}

/// The heaps that show a window of `set`'s largest move to recur.
fn proof_heaps(period: Period, set: &[u32]) -> u64 {
    period.preperiod + period.period + u64::from(set[set.len() - 1])
}
