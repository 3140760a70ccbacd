//! Grundy values below 64, each held as `1 << value`.
//!
//! The OR of a heap's options is then the set of their values, and its lowest clear bit is the
//! heap's own. Moves of at least [`LANES`] reach only earlier heaps than the next [`LANES`], so
//! they are ORed in for all of those at once; shorter moves follow heap by heap. The cost is one
//! vector load for each move and 8 heaps.

use fearless_simd::{dispatch, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::{BLOCK_HEAPS, BLOCK_ROWS, GrundyRow, Meter};
use crate::Stopped;

/// The least value that does not fit.
pub(super) const VALUES: u32 = u64::BITS;
pub(super) const LANES: usize = 32;

/// Computes the blocks of `rows[known..]` up to the first with a value that does not fit, and
/// returns how many rows are then known.
pub(super) fn extend(
    amounts: &[u64],
    rows: &mut [GrundyRow],
    known: usize,
    meter: Meter,
) -> Result<usize, Stopped> {
    let level = crate::simd::level();
    let amounts: Vec<usize> = amounts.iter().map(|&amount| amount as usize).collect();
    let mut sets = Vec::with_capacity(LANES + rows.as_flattened().len());
    // Before heap 0 there are no options.
    sets.resize(LANES, 0);
    sets.extend(rows[..known].as_flattened().iter().map(|value| 1 << value));
    for (index, block) in rows[known..].chunks_mut(BLOCK_ROWS).enumerate() {
        if index % 16 == 0 {
            meter.check((index * BLOCK_HEAPS) as u64)?;
        }
        let values = block.as_flattened_mut();
        if !dispatch!(level, simd => solve_block(simd, &amounts, &mut sets, values)) {
            values.fill(0);
            return Ok(known + index * BLOCK_ROWS);
        }
    }
    Ok(rows.len())
}

/// Appends a block to `sets`, writes its `values`, and returns whether they all fit.
#[simd]
fn solve_block<S: Simd>(
    simd: S,
    amounts: &[usize],
    sets: &mut Vec<u64>,
    values: &mut [u32],
) -> bool {
    let start = sets.len();
    sets.resize(start + values.len(), 0);
    let sets = &mut sets[..];
    let (near, far) = amounts.split_at(amounts.partition_point(|&amount| amount < LANES));
    let mut usable = far.partition_point(|&amount| amount < start);
    for at in (start..sets.len()).step_by(LANES) {
        while far.get(usable).is_some_and(|&amount| amount < at) {
            usable += 1;
        }
        let mut options = [u64x8::splat(simd, 0); LANES / 8];
        // The shortest moves come last, as they wait for the latest heaps.
        for amount in far[..usable].iter().rev() {
            let reached = sets[at - amount..at - amount + LANES].as_chunks().0;
            for (options, reached) in options.iter_mut().zip(reached) {
                *options |= u64x8::load_array_ref(simd, reached);
            }
        }
        let recent: &mut [_; 2 * LANES] =
            sets[at - LANES..].first_chunk_mut().expect("whole lanes");
        for (options, out) in options.into_iter().zip(recent[LANES..].as_chunks_mut().0) {
            if near.is_empty() { !options & (options + 1) } else { options }.store_array(out);
        }
        if !near.is_empty() {
            add_near_moves(near, recent);
        }
    }
    let mut largest = 0;
    for (value, set) in values.iter_mut().zip(&sets[start..]) {
        *value = set.trailing_zeros();
        largest = largest.max(*value);
    }
    largest < VALUES
}

/// Turns the second half of `recent` from the options by far moves into the heaps' own sets.
#[inline(always)]
fn add_near_moves(near: &[usize], recent: &mut [u64; 2 * LANES]) {
    for heap in LANES..2 * LANES {
        let mut options = recent[heap];
        for amount in near.iter().rev() {
            options |= recent[heap - amount % LANES];
        }
        recent[heap] = !options & options.wrapping_add(1);
    }
}
