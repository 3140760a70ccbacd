//! Spots a window of values that has been seen before, at the cost of one look-up a row.
//!
//! A rolling hash follows the windows that start on a row boundary. A checkpoint records the hashes
//! of the windows at all 64 offsets in one row, so whatever the period, one of them recurs on a
//! boundary. Checkpoints lie twice as far out each time and are never dropped: a repeat shows after
//! about twice the preperiod plus one period, and memory is logarithmic.

use rustc_hash::FxHashMap;

use super::row::{ROW, Row};

const BASE: u64 = 0xd134_2543_de82_ef95;

/// The windows at `heap` and `shift` heaps later have the same hash. That is not yet a proof.
#[derive(Clone, Copy, Debug)]
pub(super) struct Repeat {
    pub(super) heap: u64,
    pub(super) shift: u64,
}

#[derive(Debug, Default)]
pub(super) struct Watch {
    heap_by_hash: FxHashMap<u64, u64>,
    /// The row from which the next checkpoint is due.
    due: u64,
}

impl Watch {
    /// The first repeat among `rows`, which begin at row `first` and overlap those of the last call
    /// by more than the `window`.
    pub(super) fn scan<R: Row>(&mut self, first: u64, rows: &[R], window: u64) -> Option<Repeat> {
        let window = usize::try_from(window).ok().filter(|&window| window < rows.len())?;
        let hash_at = |offset| {
            let digests = R::shifted(rows, offset).take(window).map(|row| row.digest());
            digests.fold(0, |hash: u64, digest| hash.wrapping_mul(BASE).wrapping_add(digest))
        };
        if first >= self.due {
            let offsets = (0..ROW).map(|offset| (hash_at(offset as usize), first * ROW + offset));
            self.heap_by_hash.extend(offsets);
            self.due = 2 * first + window as u64;
        }
        let oldest_weight = (0..window).fold(1, |weight: u64, _| weight.wrapping_mul(BASE));
        let mut hash = hash_at(0);
        for (row, (old, new)) in (first + 1..).zip(rows.iter().zip(&rows[window..])) {
            let change = new.digest().wrapping_sub(old.digest().wrapping_mul(oldest_weight));
            hash = hash.wrapping_mul(BASE).wrapping_add(change);
            if let Some(&heap) = self.heap_by_hash.get(&hash).filter(|&&heap| heap < row * ROW) {
                return Some(Repeat { heap, shift: row * ROW - heap });
            }
        }
        None
    }
}
