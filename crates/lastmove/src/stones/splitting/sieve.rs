//! The sieve, which finds values of splits for a block of 504 rests at once.
//!
//! Fix one part of a split. The rests that then reach label `w` are those whose other part has
//! label `w ^ part`: one shifted line of that label's plane. The OR of such lines gives
//!
//! - for a common `w`, with every rare part, all the rests that reach it;
//! - for any other `w`, with a few *witnesses* that pair with frequent labels, nearly all.
//!
//! A bit that is set always stands for a real split. The sieve misses those whose other part lies
//! in the block itself and has no value yet. The lines are chosen once for a stage, and each costs
//! about two cycles a block.

use super::classes::Classes;
use super::forecast::Forecast;
use super::layout::Layout;
use super::marks::Part;
use super::planes::{BLOCK, Line, Planes, Union, transpose};
use fearless_simd::{prelude::*, u64x8};

/// A common label that a smaller share of heaps ask about is left to those heaps to settle.
const LEAST_DEMAND: f32 = 0.005;

/// With more common labels than this, a mark for each rare part is quicker than a line for each.
const MOST_COMPLETE: usize = 180;

#[derive(Clone, Debug)]
pub(super) struct Sieve {
    classes: Classes,
    first_rest: usize,
    planes: Planes,
    /// For each label, the lines that show which rests reach it.
    unions: Vec<Union>,
    /// For each label, whether it is common and sifted with every rare part.
    complete: Vec<bool>,
    /// For each label, the rests of the block that reach it.
    by_label: Vec<Line>,
    /// The same by value and transposed, with 64 values in each square.
    by_rest: Vec<[Line; 64]>,
}

impl Sieve {
    /// A sieve for the stage after `table`, given the `rare` heaps within its window.
    pub(super) fn new(layout: &Layout, classes: Classes, table: &[u32], rare: &[Part]) -> Self {
        let Layout { bound, first_rest, end, window, .. } = *layout;
        let label_of = |heap: usize| classes.label(heap, table[heap] as usize);
        let forecast = Forecast::new(layout, classes, table);

        let is_asked = |label| classes.is_common(label) && forecast.demand(label) > LEAST_DEMAND;
        let affordable = (0..bound).filter(|&label| is_asked(label)).count() <= MOST_COMPLETE;
        let complete: Vec<bool> = (0..bound).map(|label| affordable && is_asked(label)).collect();

        let first_heap = first_rest - window;
        let mut planes = Planes::new(bound, first_heap..end);
        let mut unions = vec![Union::default(); bound];
        for (label, union) in unions.iter_mut().enumerate() {
            let mut add = |part| planes.include(union, label ^ label_of(part), first_rest - part);
            if complete[label] {
                rare.iter().for_each(|part| add(part.heap as usize));
            } else if !classes.is_common(label) {
                forecast.witnesses(label, add);
            }
        }
        (first_heap.max(1)..table.len()).for_each(|heap| planes.set(label_of(heap), heap));

        let by_label = vec![Line::default(); bound];
        let by_rest = vec![[Line::default(); 64]; bound / 64];
        Self { classes, first_rest, planes, unions, complete, by_label, by_rest }
    }

    /// Records the value of a new heap.
    #[inline(always)]
    pub(super) fn push(&mut self, heap: usize, value: usize) {
        self.planes.set(self.classes.label(heap, value), heap);
    }

    /// Whether `label` is common and sifted with every rare part.
    #[inline(always)]
    pub(super) fn is_complete(&self, label: usize) -> bool {
        self.complete[label]
    }

    /// The values found for the rest at `place` in the block: one bit a value, 64 to a word.
    #[inline(always)]
    pub(super) fn values(&self, place: usize) -> impl Iterator<Item = u64> {
        self.by_rest.iter().map(move |square| square[place % 64][place / 64])
    }

    /// Sifts the block that starts at `rest`, once every smaller heap has been pushed.
    #[inline(always)]
    pub(super) fn sift<S: Simd>(&mut self, simd: S, rest: usize) {
        const EVEN_PLACES: u64 = u64::MAX / 3;
        for (union, found) in self.unions.iter().zip(&mut self.by_label) {
            *found = self.planes.read(simd, union, (rest - self.first_rest) / BLOCK);
        }
        for (square, first) in self.by_rest.iter_mut().zip((0..).step_by(64)) {
            for (line, value) in square.iter_mut().zip(first..) {
                let even =
                    u64x8::load_array(simd, self.by_label[self.classes.split_label(rest, value)]);
                let odd = u64x8::load_array(
                    simd,
                    self.by_label[self.classes.split_label(rest + 1, value)],
                );
                *line = *((even & EVEN_PLACES) | (odd & !EVEN_PLACES));
            }
            transpose(simd, square);
        }
    }
}
