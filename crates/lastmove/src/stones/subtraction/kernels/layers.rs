//! Grundy values, one value at a time.
//!
//! The heaps of value 0 are the losing heaps. Exclude them, and the heaps of value 1 are the losing
//! heaps of what is left; and so on. Each value is thus one [`Plane`], at a cost of one bit for each
//! heap and move.
//!
//! A layer needs the layer below only on the heaps that it is solving. So layers run on different
//! threads, one behind another, each locking the next segment before it lets go of the last.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};

use fearless_simd::{dispatch, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::plane::{Plan, Plane};
use super::pull::Block;
use super::{BLOCK_ROWS, GrundyRow, Meter};
use crate::{Stopped, parallel};

struct Segment<'a> {
    rows: &'a mut [GrundyRow],
    /// The heaps that have their value.
    solved: Vec<Block>,
}

impl Segment<'_> {
    /// Gives `value` to the members of its plane, and returns how many they are.
    fn solve(&mut self, plane: &mut Plane, value: u32, members: &mut Vec<Block>) -> usize {
        members.clone_from(&self.solved);
        plane.advance(members, 1);
        let mut count = 0;
        let rows = self.rows.iter_mut().zip(self.solved.as_flattened_mut());
        for ((row, solved), mut members) in rows.zip(members.as_flattened().iter().copied()) {
            *solved |= members;
            while members != 0 {
                row[members.trailing_zeros() as usize] = value;
                members &= members - 1;
                count += 1;
            }
        }
        count
    }
}

pub(super) fn extend(
    plan: &Plan,
    rows: &mut [GrundyRow],
    known: usize,
    meter: Meter,
) -> Result<(), Stopped> {
    let level = crate::simd::level();
    let (history, new) = rows.split_at_mut(known);
    let (new_rows, heaps) = (new.len(), new.as_flattened().len());
    let blocks_each = (new_rows / BLOCK_ROWS / 8).clamp(1, plan.stretch());
    let segments: Vec<_> = new
        .chunks_mut(blocks_each * BLOCK_ROWS)
        .map(|rows| Segment { solved: vec![[0; BLOCK_ROWS]; rows.len() / BLOCK_ROWS], rows })
        .map(Mutex::new)
        .collect();
    let lock = |index: usize| segments[index].lock().expect("no layer panics");
    let (solved, stopped) = (AtomicUsize::new(0), OnceLock::new());

    // Layers are handed out in order, each with the first lock, so none can overtake.
    let layers = (0..)
        .take_while(|_| solved.load(Relaxed) < heaps && stopped.get().is_none())
        .map(|value| (value, lock(0)));
    let solve = |(value, first): (u32, MutexGuard<'_, _>)| {
        let mut segment: MutexGuard<Segment> = first;
        let history = dispatch!(level, simd => heaps_of_value(simd, history, value));
        let (mut plane, mut members) = (Plane::new(plan, level, &history, new_rows), Vec::new());
        for index in 0..segments.len() {
            if index > 0 {
                segment = lock(index);
            }
            if let Err(reason) = meter.check(solved.load(Relaxed) as u64) {
                stopped.get_or_init(|| reason);
                return;
            }
            solved.fetch_add(segment.solve(&mut plane, value, &mut members), Relaxed);
        }
    };
    // A short layer is over before another thread could wake.
    if heaps.saturating_mul(plan.len + 100) < 1 << 25 {
        layers.for_each(solve);
    } else {
        parallel::for_each(layers, solve);
    }
    stopped.into_inner().map_or(Ok(()), Err)
}

#[simd]
fn heaps_of_value<S: Simd>(simd: S, rows: &[GrundyRow], value: u32) -> Vec<u64> {
    let mut words = vec![0; rows.len()];
    for (word, row) in words.iter_mut().zip(rows) {
        for (index, values) in row.as_chunks().0.iter().enumerate() {
            *word |=
                u32x16::load_array_ref(simd, values).simd_eq(value).to_bitmask() << (16 * index);
        }
    }
    words
}
