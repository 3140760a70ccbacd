//! Rows: for each number of stones that a move leaves to be split, a set of its splits' values.
//!
//! A row is made once, and serves every splitting move that leaves that *rest*. It holds only real
//! values. It holds every value whose label is complete in the sieve, since the rare parts that the
//! sieve misses are marked one by one: those so small that their other part was too recent for it,
//! and those beyond its window.

use super::layout::Layout;
use super::marks::{GROUP, Marks, Part};
use super::rules::Rules;
use super::sieve::Sifted;
use fearless_simd::prelude::*;

/// The first splits that are marked in a row, for each value that rows leave to be searched for.
const MARKS_PER_SEARCH: usize = 40;

/// The rows over which that is averaged.
const MEMORY: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Rows {
    pub(super) sifted: Sifted,
    /// The rare heaps, ascending.
    pub(super) rare: Vec<Part>,
    /// How many of them are too small to be marked for a group, how many the sieve has, and how
    /// many were known when the latest group began.
    tiny: usize,
    in_sieve: usize,
    grouped: usize,
    /// How many of them the sieve misses for that group.
    near: usize,
    marks: Marks,
    /// The place of the latest row, whose set of marks is empty again.
    latest: usize,
    /// A running mean of the first splits worth marking, times [`MEMORY`].
    effort: usize,
    /// The latest rows, in a ring whose length is a power of two.
    ring: Vec<u64>,
    words: usize,
}

impl Rows {
    pub(super) fn new(rules: &Rules, layout: &Layout, sifted: Sifted, rare: Vec<Part>) -> Self {
        let window = if sifted.complete.contains(&true) { layout.window } else { GROUP };
        let [tiny, in_sieve] =
            [GROUP, window].map(|end| rare.partition_point(|part| (part.heap as usize) < end));
        let words = layout.bound / 64;
        let ring = vec![0; (rules.reach + 1).next_power_of_two() * words];
        Self {
            sifted,
            rare,
            tiny,
            in_sieve,
            grouped: in_sieve,
            near: 0,
            marks: Marks::new(),
            latest: 0,
            effort: 0,
            ring,
            words,
        }
    }

    /// Makes the row of `table.len()` stones, which is at `place` in the sifted block.
    #[inline(always)]
    pub(super) fn make<S: Simd>(&mut self, simd: S, table: &[u32], place: usize) {
        let rest = table.len();
        if place.is_multiple_of(GROUP) {
            self.mark_group(table, place);
        }
        let newest =
            self.rare[self.grouped..].iter().take_while(|part| (part.heap as usize) < rest).count();
        self.marks.with_parts(place, table, &self.rare[..self.tiny]);
        self.marks.with_parts(place, table, &self.rare[self.grouped..][..newest]);

        let first = self.effort / MEMORY;
        self.effort -= first;
        if first > MARKS_PER_SEARCH {
            self.marks.first_splits(place, table, first.min(rest / 2));
        }

        let start = self.start(rest);
        let row = &mut self.ring[start..start + self.words];
        row.iter_mut().zip(self.sifted.values(place)).for_each(|(word, found)| *word = found);
        self.marks.drain(simd, place, row);
        self.latest = place;
    }

    #[inline(always)]
    fn mark_group(&mut self, table: &[u32], place: usize) {
        let count_below = |from: usize, end: usize| {
            from + self.rare[from..].iter().take_while(|part| (part.heap as usize) < end).count()
        };
        let from = if place == 0 { self.tiny } else { self.near };
        self.near = count_below(from, place + GROUP + self.sifted.lag).min(self.in_sieve);
        self.grouped = count_below(self.grouped, table.len());
        self.marks.group_with_parts(table, &self.rare[self.tiny..self.near]);
        self.marks.group_with_parts(table, &self.rare[self.in_sieve..self.grouped]);
    }

    /// Takes note that the rows left `values` to be searched for, and marks more splits if many.
    #[inline(always)]
    pub(super) fn left_open(&mut self, values: usize) {
        self.effort += values * MARKS_PER_SEARCH;
    }

    /// Sets `options` to the values in the rows of all that `heap` may leave to be split.
    #[inline(always)]
    pub(super) fn gather(&self, rules: &Rules, heap: usize, options: &mut [u64]) {
        for (word, options) in options.iter_mut().enumerate() {
            let rows =
                rules.leaving_two.iter().map(|take| self.ring[self.start(heap - take) + word]);
            *options = rows.fold(0, |all, row| all | row);
        }
    }

    /// Whether the rows hold every split that has this common label.
    #[inline(always)]
    pub(super) fn is_complete(&self, label: usize) -> bool {
        self.in_sieve == self.tiny || self.sifted.complete[label]
    }

    /// Adds to the `options` of the heap after `table` all the common values that the rows lack.
    #[inline(always)]
    pub(super) fn complete<S: Simd>(
        &mut self,
        simd: S,
        rules: &Rules,
        table: &[u32],
        options: &mut [u64],
    ) {
        for take in &rules.leaving_two {
            self.marks.with_parts(
                self.latest,
                &table[..table.len() - take],
                &self.rare[..self.in_sieve],
            );
        }
        self.marks.drain(simd, self.latest, options);
    }

    #[inline(always)]
    fn start(&self, rest: usize) -> usize {
        rest.wrapping_mul(self.words) & (self.ring.len() - 1)
    }
}
