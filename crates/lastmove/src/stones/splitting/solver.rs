//! The value of one heap after another.
//!
//! A heap's value is the least that no move reaches. The [`Rows`] show most of the smaller values
//! to be reached, and settle the common ones exactly. The first common value that they lack is the
//! answer, unless the [`Search`] fails to find one of the others below it.

use super::classes::Classes;
use super::layout::Layout;
use super::marks::Part;
use super::rows::Rows;
use super::rules::Rules;
use super::search::Search;
use super::sieve::Sifted;
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use std::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct Solver {
    /// A power of two above every value so far, and so above every option.
    bound: usize,
    classes: Classes,
    /// The common values of even heaps and of odd ones, one bit a value.
    common: [Vec<u64>; 2],
    rows: Rows,
    search: Search,
    /// The options of the heap in hand, one bit a value.
    options: Vec<u64>,
}

impl Solver {
    pub(super) fn new(layout: &Layout, classes: Classes, table: &[u32], rows: Rows) -> Self {
        let Layout { bound, end, .. } = *layout;
        let common = [0, 1].map(|heap| {
            let bit = |value: usize| {
                u64::from(classes.is_common(classes.label(heap, value))) << (value % 64)
            };
            (0..bound).step_by(64).map(|first| (first..first + 64).map(bit).sum()).collect()
        });
        let (search, options) = (Search::new(table, end), vec![0; bound / 64]);
        Self { bound, classes, common, rows, search, options }
    }

    /// Where the sieve puts what it finds in a block.
    pub(super) fn sifted(&mut self) -> &mut Sifted {
        &mut self.rows.sifted
    }

    /// Makes the rows of `rests`, which start at `place` in the sifted block, and adds those of
    /// them that `table` lacks to it. It stops after a value that reaches the bound.
    pub(super) fn solve(
        &mut self,
        level: Level,
        rules: &Rules,
        table: &mut Vec<u32>,
        rests: Range<usize>,
        place: usize,
    ) {
        dispatch!(level, simd => solve(simd, self, rules, table, rests, place));
    }

    #[inline(always)]
    fn next_value<S: Simd>(&mut self, simd: S, rules: &Rules, table: &[u32]) -> usize {
        let heap = table.len();
        self.rows.gather(rules, heap, &mut self.options);
        for take in &rules.leaving_one {
            let value = table[heap - take] as usize;
            self.options[value / 64] |= 1 << (value % 64);
        }
        let mut ceiling = self.first_common_missing(heap);
        if ceiling < self.bound && !self.rows.is_complete(self.classes.label(heap, ceiling)) {
            self.rows.complete(simd, rules, table, &mut self.options);
            ceiling = self.first_common_missing(heap);
        }
        if rules.unequal && heap.is_multiple_of(2) {
            // The rows may have counted the split into equal parts, whose value is 0.
            self.options[0] &= !1;
        }
        let mut open = Missing::new(&self.options, ceiling).peekable();
        if open.peek().is_none() {
            return ceiling;
        }
        let mut searched = 0;
        let absent = self.search.first_absent(simd, rules, heap, open.inspect(|_| searched += 1));
        self.rows.left_open(searched);
        absent.unwrap_or(ceiling)
    }

    /// The least common value that is not among the options, or else `bound`.
    #[inline(always)]
    fn first_common_missing(&self, heap: usize) -> usize {
        let missing =
            self.options.iter().zip(&self.common[heap % 2]).map(|(known, common)| common & !known);
        let first = missing.enumerate().find(|&(_, bits)| bits != 0);
        first.map_or(self.bound, |(word, bits)| 64 * word + bits.trailing_zeros() as usize)
    }
}

#[simd]
fn solve<S: Simd>(
    simd: S,
    solver: &mut Solver,
    rules: &Rules,
    table: &mut Vec<u32>,
    rests: Range<usize>,
    place: usize,
) {
    for (heap, place) in rests.zip(place..) {
        solver.rows.make(simd, &table[..heap], place);
        if heap < table.len() {
            continue;
        }
        let value = solver.next_value(simd, rules, table);
        table.push(value as u32);
        if value == solver.bound {
            return;
        }
        solver.search.push(heap, value);
        if solver.classes.is_rare(heap, value) {
            solver.rows.rare.push(Part { heap: heap as u32, value: value as u32 });
        }
    }
}

/// The values below a ceiling that a set lacks, ascending.
struct Missing<'a> {
    set: &'a [u64],
    ceiling: usize,
    word: usize,
    bits: u64,
}

impl<'a> Missing<'a> {
    #[inline(always)]
    fn new(set: &'a [u64], ceiling: usize) -> Self {
        Self { set, ceiling, word: 0, bits: !set[0] }
    }
}

impl Iterator for Missing<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = !*self.set.get(self.word)?;
        }
        let value = 64 * self.word + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        (value < self.ceiling).then_some(value)
    }
}
