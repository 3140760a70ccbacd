//! Take a power of K: an infinite set whose period can be proved.
//!
//! A move that never joins two equal Grundy values changes none of them, and a move that never
//! joins two losing heaps changes no outcome. If the values of the first few powers repeat from
//! heap 0, only the residues of the other powers matter, and those are finitely many. Powers are
//! added until that check passes. Until then, the values hold for heaps below the next power.

use super::{Sequence, Source, Tally};
use crate::stones::{Amounts, Period, Proof, StonesError, Values};
use crate::{Budget, Progress, Unit};

pub(super) struct Powers {
    base: u64,
    values: Values,
    /// The game of the powers below `next`.
    subset: Sequence,
    next: u64,
    proved: bool,
}

impl Powers {
    pub(super) fn new(base: u64, values: Values) -> Self {
        Self::up_to(1, base, values)
    }

    fn up_to(largest: u64, base: u64, values: Values) -> Self {
        let powers = Amounts::PowersOf(base);
        let subset = Amounts::finite(powers.iter().take_while(|&power| power <= largest));
        let subset = Sequence::subtraction(subset.expect("1 is a power"), values);
        Self { base, values, subset, next: largest.saturating_mul(base), proved: base < 2 }
    }

    /// Whether no power changes the values of the subset, which repeat from heap 0.
    fn is_closed(&mut self, period: u64, budget: &Budget) -> Result<bool, StonesError> {
        let mut residues = Vec::new();
        let mut residue = self.next % period;
        while !residues.contains(&residue) {
            if self.joins_equals(residue, period, budget)? {
                return Ok(false);
            }
            residues.push(residue);
            residue = (u128::from(residue) * u128::from(self.base) % u128::from(period)) as u64;
        }
        Ok(true)
    }

    fn joins_equals(
        &mut self,
        gap: u64,
        period: u64,
        budget: &Budget,
    ) -> Result<bool, StonesError> {
        let len = period.min(1 << 20) as usize;
        let (mut lower, mut upper, mut heap) = (vec![0; len], vec![0; len], 0);
        while heap < period {
            budget.check(Progress::new(Unit::Heaps, heap).of(period))?;
            let count = self.subset.read(heap, &mut lower, budget)?;
            let count = self.subset.read(heap + gap, &mut upper[..count], budget)?;
            let matters = |value| value == 0 || self.values == Values::Grundy;
            if lower.iter().zip(&upper[..count]).any(|(&a, &b)| a == b && matters(a)) {
                return Ok(true);
            }
            heap += count as u64;
        }
        Ok(false)
    }
}

impl Source for Powers {
    fn reach(&mut self, heap: u64, goal: u64, budget: &Budget) -> Result<(), StonesError> {
        while !self.proved && goal >= self.next {
            let Period { preperiod, period, .. } = self.subset.prove(budget)?;
            if preperiod == 0 && self.is_closed(period, budget)? {
                self.proved = true;
            } else {
                *self = Self::up_to(self.next, self.base, self.values);
            }
        }
        self.subset.reach(heap, goal, budget)
    }

    fn period(&self) -> Option<Period> {
        let period = self.subset.period().filter(|_| self.proved)?;
        Some(Period { proof: Proof::Residues, ..period })
    }

    fn read(&mut self, first: u64, out: &mut [u32], budget: &Budget) -> Result<usize, StonesError> {
        self.subset.read(first, out, budget)
    }

    fn tally(&mut self, last: u64, budget: &Budget) -> Result<Tally, StonesError> {
        self.subset.tally(&last.into(), budget)
    }
}
