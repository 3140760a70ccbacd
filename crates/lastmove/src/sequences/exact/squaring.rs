//! Squares a polynomial with huge coefficients and takes small combinations of the result.
//!
//! That is one doubling of the index, and also the last step, from weights to terms. Combining is
//! linear, so it is done between the transforms: a step costs one transform for each coefficient
//! that goes in or comes out, for each prime.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::limbs::{Limbs, Radix};
use crate::Stopped;
use crate::sequences::convolution::{
    Convolution, Divisor, LANES, LONGEST, Lanes, TILE, bytes_for, length_for, primes_for,
};
use crate::sequences::ring::Ring;

/// For each result, the degrees of the square that enter it, with their factors.
pub(super) struct Combinations {
    rows: Vec<Vec<(usize, IBig)>>,
    /// The most products of two coefficients, factors counted, that a result sums.
    products: UBig,
}

impl Combinations {
    /// `rows[result][degree]`, for the square of a polynomial of `size` coefficients.
    pub(super) fn new<'a>(size: usize, rows: impl Iterator<Item = &'a [IBig]>) -> Self {
        let sparse = |row: &[IBig]| -> Vec<_> {
            row[..2 * size - 1]
                .iter()
                .cloned()
                .enumerate()
                .filter(|(_, it)| !it.is_zero())
                .collect()
        };
        let rows: Vec<_> = rows.map(sparse).collect();
        let products = |(degree, factor): &(usize, IBig)| {
            factor.unsigned_abs() * (degree + 1).min(2 * size - 1 - degree)
        };
        let products = rows.iter().map(|row| row.iter().map(products).sum()).max();
        Self { products: products.unwrap_or_default(), rows }
    }

    /// The primes for coefficients of `limbs` limbs.
    fn primes(&self, radix: Radix, limbs: u64) -> Option<&'static [u64]> {
        primes_for(&(radix.bound(limbs) * &self.products))
    }

    /// Replaces `polynomial` by the combinations of its square. The radix must come from a
    /// [`Plan`] for these combinations.
    pub(super) fn apply(
        &self,
        convolution: &mut Convolution,
        polynomial: &mut Vec<Limbs>,
    ) -> Result<(), Stopped> {
        let (size, results, radix) = (polynomial.len(), self.rows.len(), polynomial[0].radix);
        let vectors = polynomial.iter().map(|it| it.vectors.len()).max().unwrap_or(0);
        let primes = self.primes(radix, (vectors * LANES) as u64).expect("the plan allows for it");
        convolution.prepare(primes, size.max(results), length_for(2 * vectors * LANES))?;
        convolution
            .forward(0..size, &|_, slot, buffer| buffer.extend(&polynomial[slot].vectors))?;
        let level = convolution.level;
        convolution.pointwise(&|_, prime, slots| {
            dispatch!(level, simd => square_points(simd, prime, size, &self.rows, slots));
        })?;
        convolution.inverse(results)?;
        polynomial.resize(results, Limbs::zero(radix));
        let jobs = polynomial.iter_mut().enumerate();
        convolution.workers().run(jobs, |(slot, it)| it.recover(convolution, slot, 2 * vectors))
    }
}

/// The radix in which a run of squarings is cheapest, and the shape of the last and largest.
pub(super) struct Plan {
    pub(super) radix: Radix,
    pub(super) length: u64,
    primes: usize,
}

impl Plan {
    /// For `steps` that end in results of about `bits` bits. A larger radix may need another
    /// prime, and a smaller one a transform twice as long. `None` if the factors are too large
    /// for all the primes together.
    pub(super) fn new(base: u64, bits: f64, steps: &[&Combinations]) -> Option<Self> {
        let widest = steps.iter().max_by_key(|step| &step.products)?;
        let plan = |radix: Radix| {
            widest.primes(radix, LONGEST)?;
            let limbs = bits / (radix.value() as f64).log2() + (2 * LANES) as f64;
            let length = (limbs as u64).min(2 * LONGEST).next_power_of_two();
            Some(Self {
                radix,
                length,
                primes: widest.primes(radix, limbs as u64 / 2 % LONGEST)?.len(),
            })
        };
        Radix::all(base).filter_map(plan).min_by_key(|plan| plan.length * plan.primes as u64)
    }

    pub(super) fn bytes(&self, slots: usize) -> u64 {
        bytes_for(self.primes, slots, self.length)
    }
}

/// A coefficient of a square is at most 1.5 times the prime. Times this, it is still below 2^52.
const SMALL_FACTOR: f64 = 4.0;

#[simd]
fn square_points<S: Simd>(
    simd: S,
    ring: Ring,
    size: usize,
    rows: &[Vec<(usize, IBig)>],
    slots: &mut [&mut [Lanes]],
) {
    let reduce =
        |(degree, factor): &(usize, IBig)| (*degree, ring.centred(ring.residue(factor)) as f64);
    let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(reduce).collect()).collect();
    let (prime, zeros) = (Divisor::new(simd, ring.modulus()), [f64x8::splat(simd, 0.0); TILE]);
    let mut square = vec![zeros; 2 * size - 1];
    for start in (0..slots[0].len()).step_by(TILE) {
        square.fill(zeros);
        for i in 0..size {
            let mut twice = zeros;
            for (at, own) in slots[i][start..][..TILE].iter().enumerate() {
                let own = own.get(simd);
                square[2 * i][at] += prime.mul(own, own);
                twice[at] = prime.reduce(own + own);
            }
            for (sums, other) in square[2 * i + 1..].iter_mut().zip(&slots[i + 1..size]) {
                for (at, other) in other[start..][..TILE].iter().enumerate() {
                    sums[at] = prime.reduce(sums[at] + prime.mul(twice[at], other.get(simd)));
                }
            }
        }
        for (row, slot) in rows.iter().zip(&mut *slots) {
            let mut sums = zeros;
            for &(degree, factor) in row {
                let (is_small, factor) = (factor.abs() <= SMALL_FACTOR, f64x8::splat(simd, factor));
                for (sum, &value) in sums.iter_mut().zip(&square[degree]) {
                    let product = if is_small { value * factor } else { prime.mul(value, factor) };
                    *sum = prime.reduce(*sum + product);
                }
            }
            for (result, sum) in slot[start..][..TILE].iter_mut().zip(sums) {
                result.set(sum);
            }
        }
    }
}
