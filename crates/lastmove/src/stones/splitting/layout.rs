//! The dimensions of a stage, and the memory that they call for.

use super::marks::VALUES;
use super::planes::{BLOCK, Planes};
use super::rules::Rules;
use super::search::RUN;

/// How far back the sieve looks. The rare heaps of most games end well before this.
const WINDOW: usize = 1 << 15;

/// By this heap the mix of values changes slowly, so one forecast serves for longer.
const SETTLED: usize = 1 << 17;

/// The bits of all planes together that the window may take, and that the new heaps may.
const PLANE_BITS: usize = 1 << 28;

/// The table, its copies in the search, the rare heaps and the work of the proof.
const BYTES_PER_HEAP: u64 = 16;

/// Heaps and values are held in 32 bits, and a value is less than twice its heap.
const MOST_HEAPS: u64 = 1 << 31;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// A power of two, 64 or more, above every value so far.
    pub(super) bound: usize,
    /// The fewest stones that a move from the stage's first heap leaves.
    pub(super) first_rest: usize,
    /// The heap after the stage's last.
    pub(super) end: usize,
    /// The sieve fixes parts that are smaller than this.
    pub(super) window: usize,
    /// How many amounts a splitting move may take.
    pub(super) takes: usize,
}

impl Layout {
    /// The stage after `table`, unless its heaps are too small or its values too large for one.
    pub(super) fn after(rules: &Rules, table: &[u32]) -> Option<Self> {
        let first_rest =
            table.len().checked_sub(rules.reach).filter(|&rest| rules.half(rest) >= RUN)?;
        let largest = table.iter().fold(63, |bits, value| bits | value) as usize;
        let bound = (largest < VALUES).then(|| (largest + 1).next_power_of_two())?;
        // Stages grow, so that setting them up takes linear time in all.
        let more = if table.len() < SETTLED { table.len() / 2 } else { table.len() };
        let end = table.len() + more.clamp(2 * BLOCK, PLANE_BITS / bound);
        let window = first_rest.min(WINDOW).min(PLANE_BITS / bound);
        Some(Self { bound, first_rest, end, window, takes: rules.leaving_two.len() })
    }

    /// About the most memory in use during the stage. The sieve's lists of lines count as much as
    /// its planes.
    pub(super) fn bytes(&self) -> u64 {
        let planes = self.bound * Planes::stride(self.window + self.end - self.first_rest);
        table_bytes(self.end).saturating_add(2 * planes as u64)
    }
}

/// The memory that so many heaps take, apart from the sieve.
pub(super) fn table_bytes(heaps: usize) -> u64 {
    if heaps as u64 > MOST_HEAPS { u64::MAX } else { heaps as u64 * BYTES_PER_HEAP }
}
