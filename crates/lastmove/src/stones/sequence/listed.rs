//! Sources that hold their values in one plain list, or need no list at all.

use super::{Source, Tally};
use crate::stones::misere::Search;
use crate::stones::splitting::Splitting;
use crate::stones::{Period, Proof, StonesError};
use crate::{Budget, Progress, Unit};

/// A source whose values stand in a slice that starts at heap 0.
pub(super) trait Listed: Send + Sync {
    /// As [`Source::reach`].
    fn reach(&mut self, heap: u64, goal: u64, budget: &Budget) -> Result<(), StonesError>;
    fn period(&self) -> Option<Period>;
    fn values(&self) -> &[u32];
}

impl<L: Listed> Source for L {
    fn reach(&mut self, heap: u64, goal: u64, budget: &Budget) -> Result<(), StonesError> {
        Listed::reach(self, heap, goal, budget)
    }

    fn period(&self) -> Option<Period> {
        Listed::period(self)
    }

    fn outcome_period(&self) -> Option<Period> {
        let values = self.values();
        Some(Listed::period(self)?.least(|heap| values[heap as usize].min(1)))
    }

    fn read(&mut self, first: u64, out: &mut [u32], _: &Budget) -> Result<usize, StonesError> {
        let values = &self.values()[first as usize..];
        let count = values.len().min(out.len());
        out[..count].copy_from_slice(&values[..count]);
        Ok(count)
    }

    fn tally(&mut self, last: u64, _: &Budget) -> Result<Tally, StonesError> {
        Ok(Tally::of(&self.values()[..=last as usize]))
    }
}

/// The Grundy values of a game that splits heaps.
pub(super) struct Splits {
    pub(super) table: Splitting,
    /// Whether a proof might cut the way to a huge heap short.
    pub(super) provable: bool,
}

impl Listed for Splits {
    fn reach(&mut self, heap: u64, goal: u64, budget: &Budget) -> Result<(), StonesError> {
        let known = self.table.values().len() as u64;
        if heap < known && (self.provable || goal < known) {
            return Ok(());
        } else if !self.provable {
            budget.fit(goal.saturating_mul(4), Progress::new(Unit::Heaps, 0))?;
        }
        // A table is extended in strides, not a heap at a time.
        let stride_end = heap.saturating_add(1 << 12).min(goal);
        Ok(self.table.extend_to(stride_end, budget)?)
    }

    fn period(&self) -> Option<Period> {
        let (preperiod, period) = self.table.period()?;
        Some(Period { preperiod: preperiod as u64, period: period as u64, proof: Proof::GuySmith })
    }

    fn values(&self) -> &[u32] {
        self.table.values()
    }
}

/// Values that are known in advance, and of which the last repeats for ever.
pub(super) struct Settled {
    values: Vec<u32>,
    period: Period,
}

impl Settled {
    pub(super) fn new(values: Vec<u32>, proof: Proof) -> Self {
        let period = Period { preperiod: values.len() as u64 - 1, period: 1, proof };
        Self { period: period.least(|heap| values[heap as usize]), values }
    }
}

impl Listed for Settled {
    fn reach(&mut self, _: u64, _: u64, _: &Budget) -> Result<(), StonesError> {
        Ok(())
    }

    fn period(&self) -> Option<Period> {
        Some(self.period)
    }

    fn values(&self) -> &[u32] {
        &self.values
    }
}

/// The misère outcomes of a game that splits heaps, each found by search.
pub(super) struct Searched {
    pub(super) search: Search,
    pub(super) outcomes: Vec<u32>,
}

impl Listed for Searched {
    fn reach(&mut self, heap: u64, goal: u64, budget: &Budget) -> Result<(), StonesError> {
        Search::admit(goal)?;
        for heap in self.outcomes.len() as u64..=heap {
            let position = self.search.position([heap], budget)?;
            self.outcomes.push(self.search.first_wins(&position, budget)?.into());
        }
        Ok(())
    }

    fn period(&self) -> Option<Period> {
        None
    }

    fn values(&self) -> &[u32] {
        &self.outcomes
    }
}

/// The Grundy values of Nim.
pub(super) struct HeapSizes;

impl Source for HeapSizes {
    fn reach(&mut self, _: u64, goal: u64, _: &Budget) -> Result<(), StonesError> {
        u32::try_from(goal).map(drop).map_err(|_| StonesError::NimTableTooLong)
    }

    fn period(&self) -> Option<Period> {
        None
    }

    fn read(&mut self, first: u64, out: &mut [u32], _: &Budget) -> Result<usize, StonesError> {
        out.iter_mut().zip(first..).for_each(|(value, heap)| *value = heap as u32);
        Ok(out.len())
    }

    fn tally(&mut self, _: u64, _: &Budget) -> Result<Tally, StonesError> {
        unreachable!("Nim is summed up in closed form")
    }
}
