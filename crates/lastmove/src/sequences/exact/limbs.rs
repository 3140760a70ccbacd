//! Huge integers in a radix of our choice, so that a decimal answer is never converted.
//!
//! Limbs are signed and at most a little over half the radix in size. So there is no sign to
//! track, products are a quarter the size, and carrying need not be sequential: moving each carry
//! one place, twice, restores the invariant.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use crate::sequences::convolution::{Convolution, Divisor, LANES, Lanes, integer};

/// A power of 2 or of 10, from 10^9 to 2^50.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Radix {
    pub(super) base: u64,
    pub(super) digits: usize,
}

impl Radix {
    /// Every radix that is a power of `base`, the largest first.
    pub(super) fn all(base: u64) -> impl Iterator<Item = Self> {
        let digits = if base == 2 { 30..=50 } else { 9..=15 };
        digits.rev().map(move |digits| Self { base, digits })
    }

    pub(super) fn value(self) -> u64 {
        self.base.pow(self.digits as u32)
    }

    /// A bound on the sum of `count` products of two limbs. The last carry into a limb is below
    /// `2^51/radix`.
    pub(super) fn bound(self, count: u64) -> UBig {
        UBig::from(self.value() / 2 + (1 << 51) / self.value()).sqr() * count
    }
}

/// The largest factor of [`Limbs::multiply_add`].
pub(super) const MAX_FACTOR: u64 = 1 << 49;

/// An integer, from its lowest limb up. The last vector is not zero.
#[derive(Clone)]
pub(super) struct Limbs {
    pub(super) radix: Radix,
    pub(super) vectors: Vec<Lanes>,
}

impl Limbs {
    pub(super) fn zero(radix: Radix) -> Self {
        Self { radix, vectors: Vec::new() }
    }

    /// Linear in a binary radix. In a decimal one it suits small numbers only.
    pub(super) fn new(value: &IBig, radix: Radix) -> Self {
        if radix.base == 10 {
            return Self::parse(&value.to_string(), radix);
        }
        let size = value.unsigned_abs();
        let bytes = [&size.to_le_bytes()[..], &[0; 8]].concat();
        let limbs = (0..size.bit_len()).step_by(radix.digits).map(|bit| {
            let word = bytes[bit / 8..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word));
            word >> (bit % 8) & (radix.value() - 1)
        });
        Self::balance(value.sign(), limbs, radix)
    }

    /// Reads what [`to_decimal`](super::text::to_decimal) writes.
    pub(super) fn parse(text: &str, radix: Radix) -> Self {
        let sign = if text.starts_with('-') { Sign::Negative } else { Sign::Positive };
        let limb =
            |digits: &[u8]| digits.iter().fold(0, |limb, &it| 10 * limb + u64::from(it - b'0'));
        Self::balance(
            sign,
            text.trim_start_matches('-').as_bytes().rchunks(radix.digits).map(limb),
            radix,
        )
    }

    fn balance(sign: Sign, limbs: impl ExactSizeIterator<Item = u64>, radix: Radix) -> Self {
        let mut vectors = vec![Lanes::default(); limbs.len() / LANES + 1];
        let (whole, mut carry) = (radix.value() as i64, 0);
        let sign = if sign == Sign::Negative { -1 } else { 1 };
        for (lane, limb) in vectors.iter_mut().flat_map(|it| &mut it.0).zip(limbs.chain([0])) {
            let limb = limb as i64 + carry;
            carry = i64::from(limb > whole / 2);
            *lane = (sign * (limb - carry * whole)) as f64;
        }
        Self { radix, vectors }.trimmed()
    }

    pub(super) fn trimmed(mut self) -> Self {
        self.trim();
        self
    }

    fn trim(&mut self) {
        let last = self.vectors.iter().rposition(|vector| *vector != Lanes::default());
        self.vectors.truncate(last.map_or(0, |last| last + 1));
    }

    /// Becomes `self·factor + addend`, where the limbs of `addend` are below 2^50 in size.
    pub(super) fn multiply_add(&mut self, level: Level, factor: i64, addend: &[Lanes]) {
        debug_assert!(factor.unsigned_abs() <= MAX_FACTOR);
        self.vectors.resize(self.vectors.len().max(addend.len()) + 1, Lanes::default());
        let (radix, limbs) = (self.radix.value(), &mut self.vectors);
        dispatch!(level, simd => multiply_add(simd, radix, limbs, factor as f64, addend));
        self.trim();
    }

    /// Becomes the integer whose uncarried limbs are the first `vectors` in a slot.
    pub(super) fn recover(&mut self, convolution: &Convolution, slot: usize, vectors: usize) {
        self.vectors.clear();
        self.vectors.reserve(vectors + 3);
        for (prime, digits) in convolution.digits(slot).rev() {
            self.multiply_add(convolution.level, prime as i64, &digits[..vectors]);
        }
    }

    pub(super) fn sign(&self) -> i64 {
        sign(&self.vectors)
    }

    /// The ordinary limbs of the absolute value, from vector `from` on.
    pub(super) fn magnitude(&self, from: usize) -> impl Iterator<Item = u64> {
        let (sign, whole) = (self.sign(), self.radix.value() as i64);
        let mut borrow = i64::from(self::sign(&self.vectors[..from]) == -sign);
        self.vectors[from..].iter().flat_map(|vector| vector.0).map(move |lane| {
            let limb = sign * integer(lane) - borrow;
            borrow = i64::from(limb < 0);
            (limb + borrow * whole) as u64
        })
    }

    /// The radix must be binary.
    pub(super) fn to_integer(&self) -> IBig {
        let mut bytes = vec![0; self.vectors.len() * self.radix.digits + 8];
        let (mut bit, mut pending) = (0, 0);
        self.magnitude(0).for_each(|limb| {
            let (byte, word) = (bit / 8, pending | limb << (bit % 8));
            bytes[byte..][..8].copy_from_slice(&word.to_le_bytes());
            bit += self.radix.digits;
            pending = word >> (8 * (bit / 8 - byte));
        });
        IBig::from_parts(Sign::from(self.sign() < 0), UBig::from_le_bytes(&bytes))
    }
}

/// The highest limb that is not zero outweighs all below it.
fn sign(vectors: &[Lanes]) -> i64 {
    let top = vectors.iter().flat_map(|vector| vector.0).rfind(|&lane| lane != 0.0);
    top.map_or(0, |lane| integer(lane).signum())
}

#[simd]
fn multiply_add<S: Simd>(simd: S, radix: u64, limbs: &mut [Lanes], factor: f64, addend: &[Lanes]) {
    let (radix, factor) = (Divisor::new(simd, radix), f64x8::splat(simd, factor));
    let zero = f64x8::splat(simd, 0.0);
    let (mut last_high, mut last_carry) = (zero, zero);
    for (at, vector) in limbs.iter_mut().enumerate() {
        let (high, low) = radix.split_product(vector.get(simd), factor);
        let added = if at < addend.len() { addend[at].get(simd) } else { zero };
        let (carry, limb) = radix.split(low + added + last_high.slide::<{ LANES - 1 }>(high));
        vector.set(limb + last_carry.slide::<{ LANES - 1 }>(carry));
        (last_high, last_carry) = (high, carry);
    }
}
