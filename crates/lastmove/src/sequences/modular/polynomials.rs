//! Polynomials modulo a number, as their coefficients from the constant up.

use dashu_int::UBig;
use fearless_simd::{dispatch, f64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use crate::sequences::convolution::{
    Convolution, Divisor, LANES, Lanes, from_signed, integer, length_for, primes_for, to_unsigned,
    transforms_directly,
};
use crate::sequences::ring::Ring;
use crate::{Budget, Stopped};

/// The most coefficients for which products term by term beat transforms.
pub(super) const SCHOOLBOOK: usize = 32;

/// The largest modulus whose arithmetic fits the lanes of a vector.
const NARROW: u64 = 1 << 49;

/// Multiplies polynomials up to some size, on one set of buffers.
pub(super) struct Polynomials<'a> {
    pub(super) ring: Ring,
    pub(super) convolution: Convolution<'a>,
    primes: Vec<u64>,
}

impl<'a> Polynomials<'a> {
    /// For factors of at most `size` coefficients.
    pub(super) fn new(ring: Ring, size: usize, budget: &'a Budget<'a>) -> Self {
        let capacity = length_for(2 * size);
        let primes = if size <= SCHOOLBOOK {
            Vec::new()
        } else if transforms_directly(ring, capacity) {
            vec![ring.modulus()]
        } else {
            // A coefficient is a sum of at most `size` products of centred residues.
            let bound = UBig::from(ring.modulus() / 2).sqr() * size;
            primes_for(&bound).expect("it is below 2^190").to_vec()
        };
        Self { ring, convolution: Convolution::new(capacity, budget), primes }
    }

    /// The first `count` coefficients of `a·b`.
    pub(super) fn multiply(
        &mut self,
        a: &[u64],
        b: &[u64],
        count: usize,
    ) -> Result<Vec<u64>, Stopped> {
        let [a, b] = [a, b].map(|factor| &factor[..factor.len().min(count)]);
        if a.len().min(b.len()) <= SCHOOLBOOK {
            return Ok((0..count).map(|degree| coefficient(self.ring, a, b, degree)).collect());
        }
        self.prepare(2, a.len() + b.len() - 1)?;
        self.forward::<1>(&[a, b])?;
        self.convolution.multiply()?;
        let mut product = vec![0; count];
        self.recover(0, &mut product);
        Ok(product)
    }

    /// The first `count` coefficients of `1/series`, whose constant is 1, by Newton's iteration.
    pub(super) fn invert(&mut self, series: &[u64], count: usize) -> Result<Vec<u64>, Stopped> {
        let mut inverse = vec![self.ring.one()];
        while inverse.len() < count {
            let (known, wanted) = (inverse.len(), count.min(2 * inverse.len()));
            let excess = self.multiply(series, &inverse, wanted)?;
            let correction = self.multiply(&excess[known..], &inverse, wanted - known)?;
            inverse.extend(correction.into_iter().map(|entry| self.ring.neg(entry)));
        }
        Ok(inverse)
    }

    /// Whether transforms work modulo the ring's own modulus.
    pub(super) fn is_direct(&self) -> bool {
        self.primes == [self.ring.modulus()]
    }

    pub(super) fn prepare(&mut self, slots: usize, coefficients: usize) -> Result<(), Stopped> {
        self.convolution.prepare(&self.primes, slots, length_for(coefficients))
    }

    /// Transforms every `STRIDE`-th coefficient of each operand, into the first slots.
    pub(super) fn forward<const STRIDE: usize>(
        &mut self,
        operands: &[&[u64]],
    ) -> Result<(), Stopped> {
        let (ring, level) = (self.ring, self.convolution.level);
        self.convolution.forward(0..operands.len(), &|prime, slot, buffer| {
            dispatch!(level, simd => load::<_, STRIDE>(simd, ring, prime, operands[slot], buffer));
        })
    }

    /// Transforms the first two slots back, and reads their first coefficients.
    pub(super) fn inverse(&mut self, results: [&mut [u64]; 2]) -> Result<(), Stopped> {
        self.convolution.inverse(results.len())?;
        let jobs = results.into_iter().enumerate();
        self.convolution.workers().run(jobs, |(slot, result)| self.recover(slot, result))
    }

    fn recover(&self, slot: usize, coefficients: &mut [u64]) {
        let ring = self.ring;
        let mut weight = ring.one();
        let weigh = |(prime, digits)| {
            let next = ring.mul(weight, prime);
            (ring.centred(std::mem::replace(&mut weight, next)), digits)
        };
        let digits: Vec<(i64, &[Lanes])> = self.convolution.digits(slot).map(weigh).collect();
        let count = coefficients.len().min(digits[0].1.len() * LANES);
        let coefficients = &mut coefficients[..count];
        if ring.modulus() <= NARROW {
            let level = self.convolution.level;
            return dispatch!(level, simd => weigh_narrow(simd, ring, &digits, coefficients));
        }
        // A multiple of the modulus that outweighs every sum of digits.
        let offset = i128::from(ring.modulus()) << 52;
        for (at, coefficient) in coefficients.iter_mut().enumerate() {
            let terms = digits.iter().map(|&(weight, digits)| {
                i128::from(weight) * i128::from(integer(digits[at / LANES].0[at % LANES]))
            });
            *coefficient = ring.reduce((offset + terms.sum::<i128>()) as u128);
        }
    }
}

/// The coefficient of `x^degree` in `a·b`.
#[inline(always)]
pub(super) fn coefficient(ring: Ring, a: &[u64], b: &[u64], degree: usize) -> u64 {
    let from = (degree + 1).saturating_sub(b.len()).min(a.len());
    let b = &b[..b.len().min(degree + 1)];
    ring.dot(a[from..].iter().copied().zip(b.iter().rev().copied()))
}

/// Sums the digits of each coefficient, times their weights.
#[simd]
fn weigh_narrow<S: Simd>(simd: S, ring: Ring, digits: &[(i64, &[Lanes])], residues: &mut [u64]) {
    let (modulus, zero) = (Divisor::new(simd, ring.modulus()), f64x8::splat(simd, 0.0));
    for (at, run) in residues.chunks_mut(LANES).enumerate() {
        let mut sum = zero;
        for &(weight, digits) in digits {
            sum += modulus.mul(digits[at].get(simd), f64x8::splat(simd, weight as f64));
        }
        let centred = modulus.reduce(sum);
        let whole =
            to_unsigned(centred.simd_lt(zero).select(centred + ring.modulus() as f64, centred));
        match <&mut [u64; LANES]>::try_from(&mut *run) {
            Ok(full) => whole.store_array(full),
            Err(_) => run.copy_from_slice(&whole.as_slice()[..run.len()]),
        }
    }
}

/// Pushes the integers nearest to zero with these residues, reduced modulo `prime`.
#[simd]
fn load<S: Simd, const STRIDE: usize>(
    simd: S,
    ring: Ring,
    prime: Ring,
    residues: &[u64],
    buffer: &mut Vec<Lanes>,
) {
    let (prime, modulus) = (Divisor::new(simd, prime.modulus()), ring.modulus());
    let (shift, wrap) = (f64x8::splat(simd, (1_u64 << 32) as f64), u64x8::splat(simd, modulus));
    let runs = residues.chunks_exact(STRIDE * LANES);
    let mut last = [0; 2 * LANES];
    last[..runs.remainder().len()].copy_from_slice(runs.remainder());
    for run in runs.chain([&last[..]]).take(residues.len().div_ceil(STRIDE * LANES)) {
        let mut residues = u64x8::from_slice(simd, &run[..LANES]);
        if STRIDE == 2 {
            residues = residues.unzip_low(u64x8::from_slice(simd, &run[LANES..]));
        }
        let centred = residues.simd_gt(modulus / 2).select(residues - wrap, residues).cast_signed();
        let mut lanes = Lanes::default();
        lanes.set(if modulus <= NARROW {
            from_signed(centred)
        } else {
            prime.mul(from_signed(centred >> 32), shift) + from_signed(centred & 0xffff_ffff)
        });
        buffer.push(lanes);
    }
}
