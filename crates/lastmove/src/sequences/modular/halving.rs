//! One term of a recurrence, by Bostan and Mori's halving of the index.
//!
//! The terms are the coefficients of a fraction `P(x)/Q(x)` with `Q(0) = 1`. Multiplying above
//! and below by `Q(-x)` leaves only even powers below, so only the half of the numerator with the
//! index's parity matters: a fraction of the same size, with half the index. Each of the log n
//! steps costs O(d²) at small orders and six transforms of length d beyond, or four where the
//! modulus itself has the roots of unity.

use std::hint::select_unpredictable;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::polynomials::{Polynomials, SCHOOLBOOK, coefficient};
use crate::sequences::convolution::{Divisor, Lanes, length_for};
use crate::sequences::ring::Ring;
use crate::{Budget, Progress, Stopped, Unit};

/// The coefficient of `x^index` in the series that begins with `first` and has this denominator.
pub(super) fn term(
    ring: Ring,
    first: &[u64],
    mut denominator: Vec<u64>,
    index: &UBig,
    budget: &Budget,
) -> Result<u64, Stopped> {
    let mut polynomials = Polynomials::new(ring, denominator.len(), budget);
    let mut numerator = polynomials.multiply(first, &denominator, first.len())?;
    let steps = index.bit_len();
    let progress = |done: usize| Progress::new(Unit::Steps, done as u64).of(steps as u64);
    let mut done = 0;
    let length = length_for(2 * denominator.len());
    if polynomials.is_direct() && steps > length.ilog2() as usize {
        polynomials.prepare(SLOTS, length)?;
        polynomials.forward::<1>(&[&numerator, &denominator])?;
        while steps - done >= length.ilog2() as usize {
            polynomials.convolution.report(progress(done))?;
            polynomials.convolution.halve(index.bit(done), done == 0)?;
            done += 1;
        }
        polynomials.inverse([&mut numerator, &mut denominator])?;
    }
    let first_split = done;
    while done < steps && denominator.len() > SCHOOLBOOK {
        polynomials.convolution.report(progress(done))?;
        // Coefficients past the index cannot affect it, so the last steps shrink.
        let needed = if steps - done < 31 { usize::try_from(index >> done).ok() } else { None };
        for polynomial in [&mut numerator, &mut denominator] {
            polynomial.truncate(needed.map_or(usize::MAX, |index| index + 1));
        }
        let fraction = [&mut numerator[..], &mut denominator[..]];
        halve_by_transforms(&mut polynomials, fraction, index.bit(done), done == first_split)?;
        done += 1;
    }
    let mut mirrored = denominator.clone();
    for done in done..steps {
        if done % 64 == 0 {
            budget.check(progress(done))?;
        }
        halve_schoolbook(ring, [&mut numerator, &mut denominator, &mut mirrored], index.bit(done));
    }
    Ok(numerator[0])
}

/// [`term`] of `a(n) = c₁·a(n-1) + c₂·a(n-2)`, in four independent products a step. It takes a
/// few nanoseconds a bit, so it needs no budget.
pub(super) fn term_of_order_two(
    ring: Ring,
    first: [u64; 2],
    [c1, c2]: [u64; 2],
    index: &UBig,
) -> u64 {
    let wide = ring.widened();
    // The fraction is (p0 + p1·x)/(1 - trace·x + norm·x²).
    let (mut trace, mut norm) = (c1, wide.neg(c2));
    let (mut p0, mut p1) = (first[0], wide.sub(first[1], wide.mul(first[0], c1)));
    for bit in 0..index.bit_len() {
        let odd = index.bit(bit);
        let (for_p0, for_p1) = select_unpredictable(odd, (trace, norm), (norm, trace));
        let (from_p0, from_p1) = (wide.mul(p0, for_p0), wide.mul(p1, for_p1));
        let sum = wide.add(from_p0, select_unpredictable(odd, p1, from_p1));
        (p0, p1) = select_unpredictable(odd, (sum, from_p1), (p0, sum));
        (trace, norm) =
            (wide.sub(wide.mul(trace, trace), wide.add(norm, norm)), wide.mul(norm, norm));
    }
    ring.reduce(p0.into())
}

/// One step on `P` and `Q`, with room for `Q(-x)`.
fn halve_schoolbook(ring: Ring, [p, q, mirrored]: [&mut [u64]; 3], odd: bool) {
    for (degree, (entry, &own)) in mirrored.iter_mut().zip(&*q).enumerate() {
        *entry = if degree % 2 == 1 { ring.neg(own) } else { own };
    }
    let mut half = [0; SCHOOLBOOK];
    for (polynomial, parity) in [(p, usize::from(odd)), (q, 0)] {
        let half = &mut half[..polynomial.len()];
        for (degree, entry) in half.iter_mut().enumerate() {
            *entry = coefficient(ring, polynomial, mirrored, 2 * degree + parity);
        }
        polynomial.copy_from_slice(half);
    }
}

/// The slot that holds the transform of `x`. That of a shorter length is a prefix of it.
const X: usize = 4;
const SLOTS: usize = 5;

/// One step. Splitting both polynomials into even and odd parts halves the length of transforms.
fn halve_by_transforms(
    polynomials: &mut Polynomials,
    fraction: [&mut [u64]; 2],
    odd: bool,
    is_first: bool,
) -> Result<(), Stopped> {
    let [p, q] = &fraction;
    polynomials.prepare(SLOTS, q.len())?;
    polynomials.forward::<2>(&[p, &p[1..], q, &q[1..]])?;
    let convolution = &mut polynomials.convolution;
    if is_first {
        let x = Lanes([0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        convolution.forward(X..X + 1, &|_, _, buffer| buffer.push(x))?;
    }
    let level = convolution.level;
    convolution.pointwise(&|_, prime, slots| {
        dispatch!(level, simd => halve_points(simd, prime.modulus(), odd, slots));
    })?;
    polynomials.inverse(fraction)
}

/// Leaves the new numerator in slot 0 and the new denominator in slot 1.
#[simd]
fn halve_points<S: Simd>(simd: S, prime: u64, odd: bool, slots: &mut [&mut [Lanes]]) {
    let [first, second, q_even, q_odd, x] = slots else { unreachable!("there are five slots") };
    let prime = Divisor::new(simd, prime);
    for at in 0..x.len() {
        let (p_even, p_odd) = (first[at].get(simd), second[at].get(simd));
        let (q_even, q_odd) = (q_even[at].get(simd), q_odd[at].get(simd));
        let shifted = prime.mul(q_odd, x[at].get(simd));
        let [a, b, c] = if odd { [p_odd, p_even, q_odd] } else { [p_even, p_odd, shifted] };
        first[at].set(prime.reduce(prime.mul(a, q_even) - prime.mul(b, c)));
        second[at].set(prime.reduce(prime.mul(q_even, q_even) - prime.mul(q_odd, shifted)));
    }
}
