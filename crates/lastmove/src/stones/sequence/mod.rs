//! The values of single heaps of every size: what a [`Source`] has computed, continued by its
//! period once that is proved.

mod delayed;
mod listed;
mod powers;
mod route;
mod tally;

pub(super) use tally::Tally;

use std::fmt;

use dashu_int::UBig;

use super::game::saturated;
use super::{Period, StonesError};
use crate::Budget;

/// One way to compute values. It is asked only about heaps that it has reached, and once it has a
/// period, only about heaps before the end of the first repeating block.
pub(super) trait Source: Send + Sync {
    /// Computes until it holds `heap` or has proved a period. The caller means to go on to `goal`,
    /// so it may work ahead that far, and fails at once if that is known to be out of reach.
    fn reach(&mut self, heap: u64, goal: u64, budget: &Budget) -> Result<(), StonesError>;

    fn period(&self) -> Option<Period>;

    /// The least period of whether the values are 0, for a source that serves both kinds.
    fn outcome_period(&self) -> Option<Period> {
        self.period()
    }

    /// Writes the values from `first` on, as many as are at hand, and returns how many: at least 1.
    fn read(&mut self, first: u64, out: &mut [u32], budget: &Budget) -> Result<usize, StonesError>;

    /// Sums up heaps 0 to `last`.
    fn tally(&mut self, last: u64, budget: &Budget) -> Result<Tally, StonesError>;
}

pub(super) struct Sequence {
    source: Box<dyn Source>,
    period: Option<Period>,
}

/// Leaves out the source, whose tables can fill gigabytes.
impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sequence").field("period", &self.period).finish_non_exhaustive()
    }
}

impl Sequence {
    fn new(source: impl Source + 'static) -> Self {
        Self { period: source.period(), source: Box::new(source) }
    }

    pub(super) fn period(&self) -> Option<Period> {
        self.period
    }

    pub(super) fn outcome_period(&self) -> Option<Period> {
        self.source.outcome_period()
    }

    /// Makes `heap` readable, on the way to `goal`.
    pub(super) fn reach(
        &mut self,
        heap: u64,
        goal: u64,
        budget: &Budget,
    ) -> Result<(), StonesError> {
        if self.period.is_none() {
            self.source.reach(heap, goal, budget)?;
            self.period = self.source.period();
        }
        Ok(())
    }

    pub(super) fn prove(&mut self, budget: &Budget) -> Result<Period, StonesError> {
        self.reach(u64::MAX, u64::MAX, budget)?;
        self.period.ok_or(StonesError::Unprovable)
    }

    fn reduce(&self, heap: u64) -> u64 {
        self.period.map_or(heap, |period| period.reduce(heap))
    }

    /// Reaches `heap` and returns it, or past 64 bits the largest heap that is congruent to it.
    /// Any move that can be listed leaves the same values from both.
    pub(super) fn stand_in(&mut self, heap: &UBig, budget: &Budget) -> Result<u64, StonesError> {
        if let Ok(heap) = heap.try_into() {
            self.reach(heap, heap, budget)?;
            return Ok(heap);
        }
        let period = self.prove(budget)?.period;
        Ok(u64::MAX - (u64::MAX - heap % period) % period)
    }

    /// The value of a heap that has been reached.
    pub(super) fn value(&mut self, heap: u64, budget: &Budget) -> Result<u32, StonesError> {
        let mut value = [0];
        self.source.read(self.reduce(heap), &mut value, budget)?;
        Ok(value[0])
    }

    /// The XOR of the values of `heaps`.
    pub(super) fn xor(&mut self, heaps: &[UBig], budget: &Budget) -> Result<u32, StonesError> {
        /// Every source keeps this many values; later ones it may have to compute again.
        const KEPT: u64 = 1 << 20;
        let largest = heaps.iter().map(saturated).max().unwrap_or(0);
        self.reach(largest, largest, budget)?;
        let (mut total, mut distant) = (0, Vec::new());
        for heap in heaps {
            let heap = heap.try_into().or_else(|_| self.stand_in(heap, budget))?;
            match self.reduce(heap) {
                heap @ KEPT.. if heaps.len() > 1 => distant.push(heap),
                heap => total ^= self.value(heap, budget)?,
            }
        }
        distant.sort_unstable();
        distant.into_iter().try_fold(total, |total, heap| Ok(total ^ self.value(heap, budget)?))
    }

    /// Like [`Source::read`], from any heap that has been reached.
    pub(super) fn read(
        &mut self,
        first: u64,
        out: &mut [u32],
        budget: &Budget,
    ) -> Result<usize, StonesError> {
        let short = |proof: &Period| first >= proof.preperiod && proof.period < out.len() as u64;
        let Some(period) = self.period.filter(short).map(|proof| proof.period as usize) else {
            return self.source.read(self.reduce(first), out, budget);
        };
        let mut filled = 0;
        while filled < period {
            let heap = self.reduce(first + filled as u64);
            filled += self.source.read(heap, &mut out[filled..period], budget)?;
        }
        while filled < out.len() {
            let count = filled.min(out.len() - filled);
            out.copy_within(..count, filled);
            filled += count;
        }
        Ok(filled)
    }

    /// Sums up heaps 0 to `last`.
    pub(super) fn tally(&mut self, last: &UBig, budget: &Budget) -> Result<Tally, StonesError> {
        let stand_in = self.stand_in(last, budget)?;
        let reduced = self.reduce(stand_in);
        let tally = self.source.tally(reduced, budget)?;
        let Some(Period { preperiod, period, .. }) = self.period.filter(|_| reduced < stand_in)
        else {
            return Ok(tally);
        };
        let before_block = match preperiod {
            0 => Tally::default(),
            _ => self.source.tally(preperiod - 1, budget)?,
        };
        let with_block = self.source.tally(preperiod + period - 1, budget)?;
        let blocks = (last - reduced) / period;
        Ok(Tally {
            losing: tally.losing + (with_block.losing - before_block.losing) * &blocks,
            sum: tally.sum + (with_block.sum - before_block.sum) * blocks,
            largest: with_block.largest,
        })
    }
}
