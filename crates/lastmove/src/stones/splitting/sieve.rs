//! The sieve, which finds values of splits for a block of 504 rests at once.
//!
//! Fix one part of a split. The rests that then reach label `w` are those whose other part has
//! label `w ^ part`: one shifted line of that label's plane. The OR of such lines gives
//!
//! - for a common `w`, with every rare part, all the rests that reach it;
//! - for any other `w`, with a few *witnesses* that pair with frequent labels, nearly all.
//!
//! A bit that is set always stands for a real split. The sieve misses those whose other part had no
//! value yet: it lies in the block itself or, where other cores sift one block ahead of the solver,
//! in the block before. The lines are chosen once for a stage, and each costs two cycles a block.

use super::classes::Classes;
use super::forecast::Forecast;
use super::layout::Layout;
use super::marks::Part;
use super::planes::{BLOCK, Line, Planes, Union, transpose};
use crate::parallel;
use fearless_simd::{Level, dispatch, prelude::*, u64x8};

/// A common label that a smaller share of heaps ask about is left to those heaps to settle.
const LEAST_DEMAND: f32 = 0.005;

/// With more common labels than this, a mark for each rare part is quicker than a line for each.
const MOST_COMPLETE: usize = 175;

/// Fewer lines than this are read before another thread could wake.
const LINES_WORTH_A_THREAD: usize = if cfg!(test) { 5000 } else { 60_000 };

/// The labels that a thread takes on at a time.
const SHARE: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Sieve {
    classes: Classes,
    first_rest: usize,
    planes: Planes,
    /// The first heap that is not in the planes.
    next_heap: usize,
    /// For each label, the lines that show which rests reach it.
    unions: Vec<Union>,
    /// For each label, the rests of the latest block read that reach it.
    by_label: Vec<Line>,
}

/// What the sieve found in one block, and what it is sure to find in any.
#[derive(Clone, Debug)]
pub(super) struct Sifted {
    /// For each label, whether it is common and sifted with every rare part in the window.
    pub(super) complete: Vec<bool>,
    /// How many heaps before a block the sieve does not see.
    pub(super) lag: usize,
    /// The values that each rest reaches, with 64 values in each square.
    squares: Vec<[Line; 64]>,
}

impl Sifted {
    /// The values found for the rest at `place` in the block: one bit a value, 64 to a word.
    #[inline(always)]
    pub(super) fn values(&self, place: usize) -> impl Iterator<Item = u64> {
        self.squares.iter().map(move |square| square[place % 64][place / 64])
    }
}

impl Sieve {
    /// A sieve for the stage after `table`, given all its `rare` heaps.
    pub(super) fn new(
        layout: &Layout,
        classes: Classes,
        table: &[u32],
        rare: &[Part],
    ) -> (Self, Sifted) {
        let Layout { bound, first_rest, end, window, .. } = *layout;
        let label_of = |heap: usize| classes.label(heap, table[heap] as usize);
        let forecast = Forecast::new(layout, classes, table);

        let is_asked = |label| classes.is_common(label) && forecast.demand(label) > LEAST_DEMAND;
        let affordable = (0..bound).filter(|&label| is_asked(label)).count() <= MOST_COMPLETE;
        let complete: Vec<bool> = (0..bound).map(|label| affordable && is_asked(label)).collect();

        let mut planes = Planes::new(bound, first_rest - window..end);
        let (mut unions, mut lines) = (vec![Union::default(); bound], 0);
        for (label, union) in unions.iter_mut().enumerate() {
            let add = |part| {
                planes.include(union, label ^ label_of(part), first_rest - part);
                lines += 1;
            };
            if complete[label] {
                rare.iter()
                    .map(|part| part.heap as usize)
                    .take_while(|&heap| heap < window)
                    .for_each(add);
            } else if !classes.is_common(label) {
                forecast.witnesses(label, add);
            }
        }

        let lag = if lines >= LINES_WORTH_A_THREAD && parallel::threads() > 1 { BLOCK } else { 0 };
        let sifted = Sifted { complete, lag, squares: vec![[Line::default(); 64]; bound / 64] };
        let (next_heap, by_label) = ((first_rest - window).max(1), vec![Line::default(); bound]);
        (Self { classes, first_rest, planes, next_heap, unions, by_label }, sifted)
    }

    /// Fills `sifted` for the block that starts at `rest`. With a lag, every block but the first
    /// must have been read by [`Self::read_ahead`].
    pub(super) fn sift(&mut self, level: Level, table: &[u32], rest: usize, sifted: &mut Sifted) {
        for (heap, &value) in table.iter().enumerate().skip(self.next_heap) {
            self.planes.set(self.classes.label(heap, value as usize), heap);
        }
        self.next_heap = table.len();
        if sifted.lag == 0 || rest == self.first_rest {
            read(level, &self.planes, &self.unions, rest - self.first_rest, &mut self.by_label);
        }
        dispatch!(level, simd => self.turn(simd, rest, &mut sifted.squares));
    }

    /// Reads the block that starts at `rest` on all cores, one of which first runs `meanwhile`.
    pub(super) fn read_ahead(
        &mut self,
        level: Level,
        rest: usize,
        meanwhile: impl FnOnce() + Send,
    ) {
        enum Job<F, T> {
            Other(F),
            Read(T),
        }
        let shares = self.unions.chunks(SHARE).zip(self.by_label.chunks_mut(SHARE));
        let jobs = std::iter::once(Job::Other(meanwhile)).chain(shares.map(Job::Read));
        parallel::for_each(jobs, |job| match job {
            Job::Other(work) => work(),
            Job::Read((unions, found)) => {
                read(level, &self.planes, unions, rest - self.first_rest, found)
            }
        });
    }

    /// Turns the rests of each label into the values of each rest.
    #[inline(always)]
    fn turn<S: Simd>(&self, simd: S, rest: usize, squares: &mut [[Line; 64]]) {
        const EVEN_PLACES: u64 = u64::MAX / 3;
        for (square, first) in squares.iter_mut().zip((0..).step_by(64)) {
            for (line, value) in square.iter_mut().zip(first..) {
                let found = |rest| {
                    u64x8::load_array(simd, self.by_label[self.classes.split_label(rest, value)])
                };
                *line = *((found(rest) & EVEN_PLACES) | (found(rest + 1) & !EVEN_PLACES));
            }
            transpose(simd, square);
        }
    }
}

fn read(level: Level, planes: &Planes, unions: &[Union], moved: usize, found: &mut [Line]) {
    dispatch!(level, simd => for (union, found) in unions.iter().zip(found) {
        *found = planes.read(simd, union, moved);
    });
}
