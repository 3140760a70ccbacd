//! Rows: for each number of stones that a move leaves to be split, a set of its splits' values.
//!
//! A row is made once, and serves every splitting move that leaves that *rest*. It holds only real
//! values. It holds every value whose label is complete in the sieve, since the rare parts that the
//! sieve misses are marked one by one: those so small that their other part lies in the block, and
//! those beyond its window.

use super::classes::Classes;
use super::layout::Layout;
use super::marks::{Marks, Part};
use super::planes::BLOCK;
use super::rules::Rules;
use super::sieve::Sieve;
use fearless_simd::prelude::*;

/// The first splits that are marked in a row, for each value that rows leave to be searched for.
const MARKS_PER_SEARCH: usize = 40;

/// The rows over which that is averaged.
const MEMORY: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Rows {
    classes: Classes,
    /// The first rest that has no row yet.
    next: usize,
    /// Its place in its block.
    place: usize,
    sieve: Sieve,
    /// The rare heaps, ascending.
    rare: Vec<Part>,
    /// How many of them the sieve has, and how many of those it misses for the latest rest.
    sifted: usize,
    near: usize,
    marks: Marks,
    /// A running mean of the first splits worth marking, times [`MEMORY`].
    effort: usize,
    /// The latest rows, in a ring whose length is a power of two.
    ring: Vec<u64>,
    words: usize,
}

impl Rows {
    /// The rows of the stage after `table`.
    pub(super) fn new(layout: &Layout, classes: Classes, table: &[u32]) -> Self {
        let Layout { bound, first_rest, window, .. } = *layout;
        let parts = (0..).zip(table).skip(1).map(|(heap, &value)| Part { heap, value });
        let rare: Vec<Part> =
            parts.filter(|part| classes.is_rare(part.heap as usize, part.value as usize)).collect();
        let mut sifted = rare.partition_point(|part| (part.heap as usize) < window);
        let sieve = Sieve::new(layout, classes, table, &rare[..sifted]);
        if !(0..bound).any(|label| sieve.is_complete(label)) {
            sifted = 0;
        }
        let words = bound / 64;
        let ring = vec![0; (table.len() + 1 - first_rest).next_power_of_two() * words];
        Self {
            classes,
            next: first_rest,
            place: 0,
            sieve,
            rare,
            sifted,
            near: 0,
            marks: Marks::new(),
            effort: 0,
            ring,
            words,
        }
    }

    /// Records the value of a new heap.
    #[inline(always)]
    pub(super) fn push(&mut self, heap: usize, value: usize) {
        self.sieve.push(heap, value);
        if self.classes.is_rare(heap, value) {
            self.rare.push(Part { heap: heap as u32, value: value as u32 });
        }
    }

    /// Takes note that the rows left `values` to be searched for, and marks more splits if many.
    #[inline(always)]
    pub(super) fn left_open(&mut self, values: usize) {
        self.effort += values * MARKS_PER_SEARCH;
    }

    /// Sets `options` to values that splits of the heap after `table` are known to have.
    #[inline(always)]
    pub(super) fn gather<S: Simd>(
        &mut self,
        simd: S,
        rules: &Rules,
        table: &[u32],
        options: &mut [u64],
    ) {
        while self.next <= table.len() {
            self.make_row(simd, &table[..self.next]);
        }
        for (word, options) in options.iter_mut().enumerate() {
            let rows =
                rules.leaving_two.iter().map(|take| self.ring[self.row(table.len() - take) + word]);
            *options = rows.fold(0, |all, row| all | row);
        }
    }

    /// Whether `gather` finds every split that has this common label.
    #[inline(always)]
    pub(super) fn is_complete(&self, label: usize) -> bool {
        self.sifted == 0 || self.sieve.is_complete(label)
    }

    /// Adds to `options` all the common values that `gather` may have missed.
    #[inline(always)]
    pub(super) fn complete<S: Simd>(
        &mut self,
        simd: S,
        rules: &Rules,
        table: &[u32],
        options: &mut [u64],
    ) {
        for take in &rules.leaving_two {
            self.marks.with_parts(&table[..table.len() - take], &self.rare[..self.sifted]);
        }
        self.marks.drain_into(simd, options);
    }

    #[inline(always)]
    fn row(&self, rest: usize) -> usize {
        rest.wrapping_mul(self.words) & (self.ring.len() - 1)
    }

    /// Makes the row of `table.len()` stones.
    #[inline(always)]
    fn make_row<S: Simd>(&mut self, simd: S, table: &[u32]) {
        let rest = table.len();
        if self.place == 0 {
            self.sieve.sift(simd, rest);
            self.near = 0;
        }
        let (sifted, unsifted) = self.rare.split_at(self.sifted);
        self.near +=
            usize::from(sifted.get(self.near).is_some_and(|part| part.heap as usize == self.place));
        self.marks.with_parts(table, &sifted[..self.near]);
        let fitting = unsifted
            .iter()
            .rposition(|part| (part.heap as usize) < rest)
            .map_or(0, |last| last + 1);
        self.marks.with_parts(table, &unsifted[..fitting]);
        let first = self.effort / MEMORY;
        self.effort -= first;
        if first > MARKS_PER_SEARCH {
            self.marks.first_splits(table, first.min(rest / 2));
        }

        let start = self.row(rest);
        let row = &mut self.ring[start..start + self.words];
        row.iter_mut().zip(self.sieve.values(self.place)).for_each(|(word, found)| *word = found);
        self.marks.drain_into(simd, row);
        self.next += 1;
        self.place = if self.place + 1 == BLOCK { 0 } else { self.place + 1 };
    }
}
