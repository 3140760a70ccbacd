//! Halves a fraction `P(x)/Q(x)` without leaving the transform.
//!
//! Neighbouring vectors of a transform are values at `w` and `-w`, so they give the value at `w²`
//! of the even or odd part of `P(x)·Q(-x)`. Those values fill the first half of the next
//! transform. The second half costs one transform back and one forward, both of half the length.

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::{Convolution, Divisor, LANES, Lanes, TILE, inverse_of_length, transform};
use crate::Stopped;

/// The slots after `P` and `Q`: room for the next two, then the transform of `1/2x`.
const NEXT: usize = 2;
const HALF_OVER_X: usize = 4;

impl Convolution<'_> {
    /// Replaces the transforms of `P` and `Q`, in the first two of five slots, by those of the
    /// odd or even part of `P(x)·Q(-x)` and the even part of `Q(x)·Q(-x)`. Both must fill at most
    /// half the length. Nothing is carried, so there must be one prime: the caller's modulus.
    pub(in crate::sequences) fn halve(&mut self, odd: bool, is_first: bool) -> Result<(), Stopped> {
        let (level, vectors, workers) = (self.level, self.vectors, self.workers());
        if is_first {
            self.forward(HALF_OVER_X..HALF_OVER_X + 1, &|ring, _, buffer| {
                buffer.resize(vectors, Lanes::default());
                buffer[vectors - 1].0[LANES - 1] = inverse_of_length(ring.modulus(), 2);
            })?;
        }
        let field = &mut self.fields[0];
        let (prime, (fraction, rest)) = (field.ring.modulus(), field.slots.split_at_mut(NEXT));
        let (next, half_over_x) = rest.split_at_mut(HALF_OVER_X - NEXT);
        let jobs = next.iter_mut().zip(&*fraction).zip([odd.then_some(&*half_over_x[0]), None]);
        workers.run(jobs, |((next, own), half_over_x)| {
            next.resize(vectors, Lanes::default());
            let (low, high) = next.split_at_mut(vectors / 2);
            let factors = [&own[..], &fraction[1]];
            dispatch!(level, simd => take_part(simd, prime, factors, half_over_x, [low, high]));
            dispatch!(level, simd => transform::inverse(simd, prime, &field.inverse, high));
            dispatch!(level, simd => transform::forward(simd, prime, &field.forward, 1, high));
        })?;
        fraction.swap_with_slice(next);
        Ok(())
    }
}

/// Writes the values of the even part of `a(x)·b(-x)` to `low`, or given `half_over_x` those of
/// the odd part, and to `high` the same divided by their number.
#[simd]
fn take_part<S: Simd>(
    simd: S,
    prime: u64,
    [a, b]: [&[Lanes]; 2],
    half_over_x: Option<&[Lanes]>,
    [low, high]: [&mut [Lanes]; 2],
) {
    let half = f64x8::splat(simd, inverse_of_length(prime, 2));
    let scale = f64x8::splat(simd, inverse_of_length(prime, low.len() * LANES));
    let prime = Divisor::new(simd, prime);
    for tile in (0..low.len()).step_by(TILE) {
        for pair in 0..TILE / 2 {
            let mut parts = [half; 2];
            for (leaf, part) in parts.iter_mut().enumerate() {
                let at = 2 * (tile + pair) + leaf * TILE;
                let at_root = prime.mul(a[at].get(simd), b[at + 1].get(simd));
                let opposite = prime.mul(a[at + 1].get(simd), b[at].get(simd));
                *part = match half_over_x {
                    Some(factors) => prime.mul(at_root - opposite, factors[at].get(simd)),
                    None => prime.mul(at_root + opposite, half),
                };
            }
            // Two leaves fold into one, and lanes run over the nodes three levels up.
            let (first, second) = parts[0].deinterleave(parts[1]);
            for (at, values) in [(tile + pair, first), (tile + pair + TILE / 2, second)] {
                low[at].set(values);
                high[at].set(prime.mul(values, scale));
            }
        }
    }
}
