//! The sparse space of a game: a division of its heaps into a few rare and many common ones.
//!
//! Each heap has a *label*, such that the label of a split is the XOR of its parts' labels. A label
//! is *common* if it has an odd number of the bits of a mask. Two common heaps never make a common
//! label, so only a split with a rare part can.
//!
//! The label is the Grundy value, but where all splitting moves take amounts of one parity, every
//! second heap may have one bit of it flipped. Any mask gives right answers; the choice only
//! decides how few heaps are rare.

use super::rules::Rules;

/// With more than one rare heap in this many, searching all splits is quicker than marking theirs.
const SPARSE: i64 = 6;

/// A choice of labels and mask. The default, for dense games, calls nothing common or rare.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Classes {
    mask: usize,
    /// The bit that is flipped when an odd number of stones is split, or 0.
    flip: usize,
    /// The parity of what splitting moves take, where there is a flip.
    parity: usize,
}

impl Classes {
    /// The choice that leaves the fewest rare heaps in `table`, whose values are below `bound`, a
    /// power of two.
    pub(super) fn choose(rules: &Rules, table: &[u32], bound: usize) -> Self {
        let mut surplus = vec![0_i64; 2 * bound];
        for (heap, &value) in table.iter().enumerate() {
            surplus[heap % 2 * bound + value as usize] += 1;
        }
        walsh_hadamard(&mut surplus);
        // For each mask, rare heaps less common ones: as they are, and with odd heaps flipped.
        let (plain, flipped) = surplus.split_at(bound);
        let plain = (1..bound).map(|mask| (plain[mask], Self { mask, ..Self::default() }));
        let flipped = rules.splitting_parity().into_iter().flat_map(|parity| {
            let sign = if parity == 0 { 1 } else { -1 };
            let choice = move |mask: usize| Self { mask, flip: 1 << mask.trailing_zeros(), parity };
            (1..bound).map(move |mask| (sign * flipped[mask], choice(mask)))
        });
        let heaps = table.len() as i64;
        let best = plain.chain(flipped).min_by_key(|&(surplus, _)| surplus);
        best.filter(|(surplus, _)| (heaps + surplus) / 2 * SPARSE <= heaps)
            .map_or_else(Self::default, |(_, classes)| classes)
    }

    /// The label of a split of `rest` stones that has this value. It also turns labels back.
    #[inline(always)]
    pub(super) fn split_label(&self, rest: usize, value: usize) -> usize {
        value ^ (self.flip * (rest % 2))
    }

    /// The label of a heap that has this value, and of its splits that do.
    #[inline(always)]
    pub(super) fn label(&self, heap: usize, value: usize) -> usize {
        self.split_label(heap + self.parity, value)
    }

    #[inline(always)]
    pub(super) fn is_common(&self, label: usize) -> bool {
        (label & self.mask).count_ones() % 2 == 1
    }

    #[inline(always)]
    pub(super) fn is_rare(&self, heap: usize, value: usize) -> bool {
        self.mask != 0 && !self.is_common(self.label(heap, value))
    }
}

/// Replaces entry `m` by the sum of all entries, negating those at an odd number of `m`'s bits.
fn walsh_hadamard(counts: &mut [i64]) {
    for level in 0..counts.len().ilog2() {
        for group in counts.chunks_exact_mut(2 << level) {
            let (low, high) = group.split_at_mut(1 << level);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
}
