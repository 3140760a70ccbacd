//! Marks a block from each member of a plane, where those are fewer than the moves.
//!
//! The marks are the sums of a member and a move, so the two can swap parts: the moves as bits,
//! shifted by every member. The planes of all Grundy values hold one member a heap between them.
//! Together they thus cost one vector load a heap for each 512 of the largest move, however many
//! values there are.

use std::collections::VecDeque;

use fearless_simd::Simd;

use super::pull::{BLOCK_BYTES, Marks};

/// The heaps whose bits are set in `rows`, counted from the first row, ascending.
pub(super) fn heaps_in(rows: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    rows.enumerate().flat_map(|(index, mut row)| {
        std::iter::from_fn(move || {
            let bit = (row != 0).then(|| row.trailing_zeros())?;
            row &= row - 1;
            Some(64 * index + bit as usize)
        })
    })
}

/// The heaps that some moves reach, as bits, from each of the 8 places in a byte.
pub(super) struct Successors {
    /// Each list has a block of zeros at both ends.
    by_place: Vec<u8>,
    /// The bytes that a move can span.
    reach: usize,
}

impl Successors {
    /// Takes a byte for each stone of the largest of `amounts`, which are below `bound`.
    pub(super) fn new(amounts: impl Iterator<Item = usize>, bound: usize) -> Self {
        let reach = bound / 8 + 1;
        let len = reach + 2 * BLOCK_BYTES;
        let mut by_place = vec![0; 8 * len];
        for amount in amounts {
            for (place, bit) in (amount..amount + 8).enumerate() {
                by_place[place * len + BLOCK_BYTES + bit / 8] |= 1 << (bit % 8);
            }
        }
        Self { by_place, reach }
    }

    /// Marks the block at byte `at` from the heap `member`, which is neither past it nor out of
    /// reach.
    #[inline(always)]
    pub(super) fn mark<S: Simd>(&self, simd: S, member: usize, at: usize, marks: &mut Marks<S>) {
        let list = member % 8 * (self.reach + 2 * BLOCK_BYTES);
        marks.add(simd, &self.by_place[list + BLOCK_BYTES + at - member / 8..]);
    }
}

/// The members of a plane that a move can still reach, ascending.
pub(super) struct Members<'a> {
    pub(super) successors: &'a Successors,
    pub(super) heaps: VecDeque<usize>,
}

impl Members<'_> {
    /// Marks the block at byte `at`, which follows all members.
    #[inline(always)]
    pub(super) fn mark<S: Simd>(&mut self, simd: S, at: usize, marks: &mut Marks<S>) {
        while self.heaps.pop_front_if(|member| *member / 8 + self.successors.reach < at).is_some() {
        }
        let (older, newer) = self.heaps.as_slices();
        for heaps in [older, newer] {
            for &member in heaps {
                self.successors.mark(simd, member, at, marks);
            }
        }
    }
}
