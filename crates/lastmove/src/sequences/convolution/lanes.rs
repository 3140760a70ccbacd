//! Exact integer arithmetic in vectors of `f64`.
//!
//! A fused multiply-add gives the rounding error of a product exactly, so the remainder of a
//! 100-bit product takes six vector instructions.

use fearless_simd::{f64x8, i64x8, prelude::*, u64x8};

/// The integers in one [`Lanes`].
pub(in crate::sequences) const LANES: usize = 8;

/// Eight integers, in one cache line.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(in crate::sequences) struct Lanes(pub [f64; LANES]);

impl Lanes {
    #[inline(always)]
    pub(crate) fn get<S: Simd>(&self, simd: S) -> f64x8<S> {
        f64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn set<S: Simd>(&mut self, vector: f64x8<S>) {
        vector.store_array(&mut self.0);
    }
}

/// Added to a number below 2^51 in size, this rounds it to an integer, held in the low bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The integer in a lane, which must be below 2^51 in size.
#[inline(always)]
pub(in crate::sequences) fn integer(lane: f64) -> i64 {
    (lane + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// [`integer`] of each lane, none of which is negative.
#[inline(always)]
pub(in crate::sequences) fn to_unsigned<S: Simd>(lanes: f64x8<S>) -> u64x8<S> {
    (lanes + ROUNDER).to_bits() - ROUNDER.to_bits()
}

/// The lanes that hold these integers, which must be below 2^51 in size.
#[inline(always)]
pub(in crate::sequences) fn from_signed<S: Simd>(integers: i64x8<S>) -> f64x8<S> {
    f64x8::from_bits(integers.cast_unsigned() + ROUNDER.to_bits()) - ROUNDER
}

/// Division by one number `m` of at most 2^50, rounded to nearest. Quotients must be below 2^51
/// in size.
#[derive(Clone, Copy)]
pub(in crate::sequences) struct Divisor<S: Simd> {
    value: f64x8<S>,
    reciprocal: f64x8<S>,
}

impl<S: Simd> Divisor<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, value: u64) -> Self {
        let value = value as f64;
        Self { value: f64x8::splat(simd, value), reciprocal: f64x8::splat(simd, value.recip()) }
    }

    /// The quotient and remainder of `a·b`. Two roundings enter the quotient, so the remainder is
    /// at most `m/2 + |a·b|/2^52` in size.
    #[inline(always)]
    pub(crate) fn split_product(self, a: f64x8<S>, b: f64x8<S>) -> (f64x8<S>, f64x8<S>) {
        let simd = a.simd;
        if !has_fused_multiply_add(simd) {
            let [quotient, remainder] = split_in_integers(&a, &b, self.value[0]);
            return (quotient.get(simd), remainder.get(simd));
        }
        let rounded = a * b;
        let (quotient, remainder) = self.split(rounded);
        (quotient, remainder + a.mul_sub(b, rounded))
    }

    /// The quotient and remainder of `a`. Without a fused multiply-add, `a` must be below 2^52.
    #[inline(always)]
    pub(crate) fn split(self, a: f64x8<S>) -> (f64x8<S>, f64x8<S>) {
        let quotient = a.mul_add(self.reciprocal, ROUNDER) - ROUNDER;
        (quotient, quotient.mul_add(-self.value, a))
    }

    #[inline(always)]
    pub(crate) fn mul(self, a: f64x8<S>, b: f64x8<S>) -> f64x8<S> {
        self.split_product(a, b).1
    }

    #[inline(always)]
    pub(crate) fn reduce(self, a: f64x8<S>) -> f64x8<S> {
        self.split(a).1
    }
}

/// Whether `mul_add` rounds only once on this level.
#[inline(always)]
fn has_fused_multiply_add<S: Simd>(_simd: S) -> bool {
    cfg_select! {
        any(target_arch = "x86", target_arch = "x86_64") => _simd.level().as_avx2().is_some(),
        target_arch = "aarch64" => _simd.level().as_neon().is_some(),
        _ => false,
    }
}

/// [`Divisor::split_product`] where there is no fused multiply-add. The remainder is small, so
/// the low 64 bits of the products give it.
#[inline(never)]
fn split_in_integers(a: &[f64; LANES], b: &[f64; LANES], divisor: f64) -> [Lanes; 2] {
    let [mut quotients, mut remainders] = [Lanes::default(); 2];
    let (reciprocal, divisor) = (divisor.recip(), integer(divisor));
    for lane in 0..LANES {
        let estimate = integer(a[lane] * b[lane] * reciprocal);
        let product = (a[lane] as i64).wrapping_mul(b[lane] as i64);
        let rest = product.wrapping_sub(estimate.wrapping_mul(divisor));
        let correction = integer(rest as f64 * reciprocal);
        quotients.0[lane] = (estimate + correction) as f64;
        remainders.0[lane] = (rest - correction * divisor) as f64;
    }
    [quotients, remainders]
}
