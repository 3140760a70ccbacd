//! Values under long ranges of moves, such as 1 to 10^6.
//!
//! From one heap to the next, a range of moves gains one option and loses one. So it is enough to
//! count how many options have each value, at two updates for each range and heap.

use super::super::row::{ROW, Row};
use super::Meter;
use crate::Stopped;
use crate::stones::amounts::runs;

/// The values of a heap's options.
struct Options {
    counts: Vec<u32>,
    /// A bit for each value whose count is not 0.
    present: Vec<u64>,
    /// Every value below this word's is present.
    first_gap: usize,
}

impl Options {
    fn add(&mut self, value: u32) {
        self.counts[value as usize] += 1;
        self.present[value as usize / 64] |= 1 << (value % 64);
    }

    fn remove(&mut self, value: u32) {
        self.counts[value as usize] -= 1;
        if self.counts[value as usize] == 0 {
            self.present[value as usize / 64] &= !(1 << (value % 64));
            self.first_gap = self.first_gap.min(value as usize / 64);
        }
    }

    fn least_absent(&mut self) -> u32 {
        while self.present[self.first_gap] == u64::MAX {
            self.first_gap += 1;
        }
        64 * self.first_gap as u32 + self.present[self.first_gap].trailing_ones()
    }
}

pub(super) fn extend<R: Row>(
    amounts: &[u64],
    rows: &mut [R],
    known: usize,
    meter: Meter,
) -> Result<(), Stopped> {
    // No value exceeds the number of moves.
    let (counts, present) = (vec![0; amounts.len() + 1], vec![0; amounts.len() / 64 + 1]);
    let mut options = Options { counts, present, first_gap: 0 };
    let start = known as u64 * ROW;
    for amount in amounts.iter().take_while(|&&amount| amount <= start) {
        options.add(R::get(rows, start - amount));
    }
    let runs: Vec<_> = runs(amounts).collect();
    for heap in start..rows.len() as u64 * ROW {
        if heap % (1 << 12) == 0 {
            meter.check(heap - start)?;
        }
        R::set(rows, heap, options.least_absent());
        for run in runs.iter().take_while(|run| *run.start() <= heap + 1) {
            options.add(R::get(rows, heap + 1 - run.start()));
            if let Some(lost) = heap.checked_sub(*run.end()) {
                options.remove(R::get(rows, lost));
            }
        }
    }
    Ok(())
}
