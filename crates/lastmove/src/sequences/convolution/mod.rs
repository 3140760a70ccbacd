//! Exact convolution, for huge integers and for polynomials alike.
//!
//! Operands are transformed modulo several primes, combined point by point in any way the caller
//! likes, and transformed back. The caller bounds the coefficients of its result, and
//! [`primes_for`] derives from that how many primes recover them. Buffers are kept from one
//! convolution to the next, since fresh pages cost as much as the arithmetic.

mod lanes;
mod mirror;
mod roots;
mod transform;

use std::num::NonZeroU64;
use std::ops::Range;

use dashu_int::UBig;
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

pub(super) use lanes::{Divisor, LANES, Lanes, from_signed, integer, to_unsigned};
use roots::{Roots, root_of_unity};

use super::ring::Ring;
use crate::{Budget, Progress, Stopped, Unit, memory, parallel};

/// The largest primes below 2^49 that are 1 modulo [`LONGEST`].
const PRIMES: [u64; 8] = [
    0x1_fffe_0000_0001,
    0x1_fffc_0000_0001,
    0x1_ffe7_0000_0001,
    0x1_ffe1_0000_0001,
    0x1_ffcf_0000_0001,
    0x1_ffbd_0000_0001,
    0x1_ff96_0000_0001,
    0x1_ff92_0000_0001,
];

/// The most points in a transform.
pub(super) const LONGEST: u64 = 1 << 32;

/// The fewest vectors in a transform. Every run of points given to a kernel is a multiple of it.
pub(super) const TILE: usize = 8;

/// The vectors in all buffers together from which threads pay.
const THREADED: usize = 1 << 13;

/// The vectors of a buffer in one job of point-by-point work.
const STRIP: usize = 1 << 11;

/// The fewest primes that recover every integer of size at most `bound`.
///
/// The digits that [`Convolution::inverse`] leaves are below 0.6 of their primes in size, so
/// they stand for less than 3/4 of the product of the primes. An integer that is congruent to
/// theirs, and at most 1/4 of the product, is less than the product away, so the two are equal.
pub(super) fn primes_for(bound: &UBig) -> Option<&'static [u64]> {
    let (needed, mut product) = (bound << 2, UBig::ONE);
    let last = PRIMES.iter().position(|&prime| {
        product *= prime;
        product >= needed
    })?;
    Some(&PRIMES[..=last])
}

/// Whether transforms of `length` points work modulo the ring's own modulus.
pub(super) fn transforms_directly(ring: Ring, length: usize) -> bool {
    ring.modulus() <= PRIMES[0] && root_of_unity(ring, length).is_some()
}

/// The points in the shortest transform that holds `coefficients`.
pub(super) fn length_for(coefficients: usize) -> usize {
    coefficients.next_power_of_two().max(TILE * LANES)
}

/// About how many bytes a convolution holds, with its operands and results.
pub(super) fn bytes_for(primes: usize, slots: usize, length: u64) -> u64 {
    let points = (primes * slots + primes / 4 + slots.div_ceil(2) + 1) as u64;
    if length > LONGEST { u64::MAX } else { points * length * size_of::<f64>() as u64 }
}

/// A length divides `p - 1`, so its inverse is `-(p - 1)/length`.
fn inverse_of_length(prime: u64, length: usize) -> f64 {
    -(((prime - 1) / length as u64) as f64)
}

/// One prime, with a buffer for each slot.
struct Field {
    ring: Ring,
    forward: Roots,
    inverse: Roots,
    /// The inverse of each earlier prime.
    earlier_inverses: Vec<f64>,
    slots: Vec<Vec<Lanes>>,
}

impl Field {
    fn new(prime: u64, earlier: &[u64], length: usize) -> Self {
        let ring = Ring::new(NonZeroU64::new(prime).expect("a prime is not 0"));
        let invert = |unit: u64| ring.inverse(unit % prime).expect("it is coprime to the prime");
        let root = root_of_unity(ring, length).expect("the prime was chosen to have one");
        Self {
            ring,
            forward: Roots::new(ring, root, length),
            inverse: Roots::new(ring, invert(root), length),
            earlier_inverses: earlier.iter().map(|&it| ring.centred(invert(it)) as f64).collect(),
            slots: Vec::new(),
        }
    }
}

/// Numbered slots of integers, each held modulo several primes.
pub(super) struct Convolution<'a> {
    /// The level that every kernel on these slots runs on.
    pub(super) level: Level,
    progress: Progress,
    budget: &'a Budget<'a>,
    /// The length that tables and buffers are made for.
    capacity: usize,
    fields: Vec<Field>,
    primes: usize,
    slots: usize,
    vectors: usize,
}

impl<'a> Convolution<'a> {
    /// Allocates nothing yet. `capacity` is the longest transform expected.
    pub(super) fn new(capacity: usize, budget: &'a Budget<'a>) -> Self {
        let (level, progress) = (crate::simd::level(), Progress::new(Unit::Steps, 0));
        Self { level, progress, budget, capacity, fields: vec![], primes: 0, slots: 0, vectors: 0 }
    }

    /// Checks the budget. Long stages check it again, with the same `progress`.
    pub(super) fn report(&mut self, progress: Progress) -> Result<(), Stopped> {
        self.progress = progress;
        self.budget.check(progress)
    }

    /// Sets the shape of the next convolution, which is cyclic, with a length from
    /// [`length_for`]. `primes` must agree with earlier calls as far as both go.
    pub(super) fn prepare(
        &mut self,
        primes: &[u64],
        slots: usize,
        length: usize,
    ) -> Result<(), Stopped> {
        self.budget.fit(bytes_for(primes.len(), slots, length as u64), self.progress)?;
        if length > self.capacity {
            self.capacity = length;
            self.fields.clear();
        }
        (self.primes, self.slots, self.vectors) = (primes.len(), slots, length / LANES);
        for new in self.fields.len()..primes.len() {
            self.fields.push(Field::new(primes[new], &primes[..new], self.capacity));
        }
        for field in &mut self.fields[..primes.len()] {
            while field.slots.len() < slots {
                memory::reserve(field.slots.push_mut(Vec::new()), self.capacity / LANES);
            }
        }
        Ok(())
    }

    /// Transforms what `load` writes for each prime and slot. It is given an empty buffer, and
    /// pushes residues of at most 1.9 times the prime in size; zeros follow them.
    pub(super) fn forward(
        &mut self,
        slots: Range<usize>,
        load: &(dyn Fn(Ring, usize, &mut Vec<Lanes>) + Sync),
    ) -> Result<(), Stopped> {
        let (level, vectors, workers) = (self.level, self.vectors, self.workers());
        let jobs = self.fields[..self.primes].iter_mut().flat_map(|field| {
            let buffers = slots.clone().zip(&mut field.slots[slots.clone()]);
            buffers.map(|(slot, buffer)| (field.ring, &field.forward, slot, buffer))
        });
        workers.run(jobs, |(ring, roots, slot, buffer)| {
            buffer.clear();
            load(ring, slot, buffer);
            debug_assert!(buffer.len() <= vectors);
            buffer.resize(vectors, Lanes::default());
            dispatch!(level, simd => transform::forward(simd, ring.modulus(), roots, 0, buffer));
        })
    }

    /// Calls `kernel` with the number and ring of a prime, and the same run of points from every
    /// slot, until all are done. What it leaves must be at most 1.4 times the prime in size.
    pub(super) fn pointwise(&mut self, kernel: &Kernel) -> Result<(), Stopped> {
        let (vectors, workers) = (self.vectors, self.workers());
        let jobs = self.fields[..self.primes].iter_mut().enumerate().flat_map(|(number, field)| {
            let (ring, slots) = (field.ring, &mut field.slots[..self.slots]);
            slots.iter_mut().for_each(|it| it.resize(vectors.max(it.len()), Lanes::default()));
            strips(slots.iter_mut(), vectors).map(move |strip| (number, ring, strip))
        });
        workers.run(jobs, |(number, ring, mut strip)| kernel(number, ring, &mut strip))
    }

    /// Transforms the first `slots` slots back, into [`digits`](Self::digits).
    pub(super) fn inverse(&mut self, slots: usize) -> Result<(), Stopped> {
        let (level, vectors, workers) = (self.level, self.vectors, self.workers());
        let fields = &mut self.fields[..self.primes];
        let jobs = fields.iter_mut().flat_map(|field| {
            let buffers = field.slots[..slots].iter_mut();
            buffers.map(|buffer| (field.ring.modulus(), &field.inverse, &mut buffer[..vectors]))
        });
        workers.run(jobs, |(prime, roots, buffer)| {
            dispatch!(level, simd => transform::inverse(simd, prime, roots, buffer));
        })?;

        let mut by_slot: Vec<Vec<_>> = (0..slots).map(|_| Vec::new()).collect();
        let mut by_prime = Vec::new();
        for field in fields {
            by_slot.iter_mut().zip(&mut field.slots).for_each(|(all, buffer)| all.push(buffer));
            by_prime.push((field.ring.modulus(), &field.earlier_inverses[..]));
        }
        let jobs = by_slot.into_iter().flat_map(|buffers| strips(buffers.into_iter(), vectors));
        workers.run(jobs, |mut strip| {
            dispatch!(level, simd => to_digits(simd, &by_prime, vectors * LANES, &mut strip));
        })
    }

    /// Each prime `pᵢ` with its digits `tᵢ`: the coefficients are `t₀ + p₀·(t₁ + p₁·(t₂ + …))`.
    pub(super) fn digits(&self, slot: usize) -> impl DoubleEndedIterator<Item = (u64, &[Lanes])> {
        let fields = self.fields[..self.primes].iter();
        fields.map(move |field| (field.ring.modulus(), &field.slots[slot][..self.vectors]))
    }

    /// Multiplies slot 0 by slot 1, and transforms it back.
    pub(super) fn multiply(&mut self) -> Result<(), Stopped> {
        let level = self.level;
        self.pointwise(&|_, ring, slots| {
            dispatch!(level, simd => multiply(simd, ring.modulus(), slots));
        })?;
        self.inverse(1)
    }

    pub(super) fn workers(&self) -> Workers<'a> {
        let threaded = self.primes * self.slots * self.vectors >= THREADED;
        Workers { threaded, budget: self.budget, progress: self.progress }
    }
}

/// See [`Convolution::pointwise`].
type Kernel<'a> = dyn Fn(usize, Ring, &mut [&mut [Lanes]]) + Sync + 'a;

/// Runs the jobs of one stage, on all cores where they are large enough.
#[derive(Clone, Copy)]
pub(super) struct Workers<'a> {
    threaded: bool,
    budget: &'a Budget<'a>,
    progress: Progress,
}

impl Workers<'_> {
    pub(super) fn run<T>(
        self,
        jobs: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) -> Result<(), Stopped> {
        if !self.threaded {
            jobs.for_each(work);
            return Ok(());
        }
        let mut outcome = Ok(());
        let wanted = jobs.take_while(|_| {
            outcome = outcome.and_then(|()| self.budget.check(self.progress));
            outcome.is_ok()
        });
        parallel::for_each(wanted, work);
        outcome
    }
}

/// The first `vectors` of all `buffers`, side by side, a strip at a time.
fn strips<'b>(
    buffers: impl Iterator<Item = &'b mut Vec<Lanes>>,
    vectors: usize,
) -> impl Iterator<Item = Vec<&'b mut [Lanes]>> {
    let mut cursors: Vec<_> = buffers.map(|buffer| buffer[..vectors].chunks_mut(STRIP)).collect();
    std::iter::from_fn(move || cursors.iter_mut().map(Iterator::next).collect())
}

#[simd]
fn multiply<S: Simd>(simd: S, prime: u64, slots: &mut [&mut [Lanes]]) {
    let (prime, (products, others)) = (Divisor::new(simd, prime), slots.split_at_mut(1));
    for (product, other) in products[0].iter_mut().zip(&*others[0]) {
        product.set(prime.mul(product.get(simd), other.get(simd)));
    }
}

/// Divides by the length, and turns the residues modulo each prime into digits (Garner's method).
#[simd]
fn to_digits<S: Simd>(
    simd: S,
    primes: &[(u64, &[f64])],
    length: usize,
    strip: &mut [&mut [Lanes]],
) {
    for (number, &(prime, earlier_inverses)) in primes.iter().enumerate() {
        let (earlier, later) = strip.split_at_mut(number);
        let scale = f64x8::splat(simd, inverse_of_length(prime, length));
        let prime = Divisor::new(simd, prime);
        for (at, residue) in later[0].iter_mut().enumerate() {
            let mut digit = prime.mul(residue.get(simd), scale);
            for (digits, &inverse) in earlier.iter().zip(earlier_inverses) {
                digit = prime.mul(digit - digits[at].get(simd), f64x8::splat(simd, inverse));
            }
            residue.set(digit);
        }
    }
}
