//! Exact integer arithmetic in vectors of `f64`.
//!
//! A fused multiply-add gives the rounding error of a product exactly, so the remainder of a
//! 100-bit product takes six vector instructions.

use fearless_simd::{ExtractToken, f64x8, i64x8, prelude::*, u64x8};

/// The integers in one [`Lanes`].
pub(in crate::sequences) const LANES: usize = 8;

/// A vector of `f64` of any width.
pub(in crate::sequences) trait Floats:
    SimdFloat<Self::Simd, Element = f64>
{
    type Simd: Simd;
}

impl<S: Simd, V: ExtractToken<S = S> + SimdFloat<S, Element = f64>> Floats for V {
    type Simd = S;
}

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

    /// The integers in one register, from a lane that [`registers`] gave.
    #[inline(always)]
    pub(crate) fn register<S: Simd>(&self, simd: S, lane: usize) -> S::f64s {
        S::f64s::from_slice(simd, &self.0[lane..][..S::f64s::LEN])
    }

    #[inline(always)]
    pub(crate) fn set_register<V: Floats>(&mut self, lane: usize, vector: V) {
        vector.store_slice(&mut self.0[lane..][..V::LEN]);
    }
}

/// The first lane of each register in a [`Lanes`]. A kernel that holds many values at once takes
/// one register of each at a time, since whole ones would not fit narrow processors.
#[inline(always)]
pub(in crate::sequences) fn registers<S: Simd>() -> impl Iterator<Item = usize> {
    (0..LANES / S::f64s::LEN).map(|register| register * S::f64s::LEN)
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
pub(in crate::sequences) struct Divisor<V> {
    value: V,
    reciprocal: V,
}

impl<V: Floats> Divisor<V> {
    #[inline(always)]
    pub(crate) fn new(simd: V::Simd, value: u64) -> Self {
        let value = value as f64;
        Self { value: V::splat(simd, value), reciprocal: V::splat(simd, value.recip()) }
    }

    /// The quotient and remainder of `a·b`. Two roundings enter the quotient, so the remainder is
    /// at most `m/2 + |a·b|/2^52` in size.
    #[inline(always)]
    pub(crate) fn split_product(self, a: V, b: V) -> (V, V) {
        if !has_fused_multiply_add(a.token()) {
            return self.split_by_halves(a, b);
        }
        let rounded = a * b;
        let (quotient, remainder) = self.split(rounded);
        (quotient, remainder + a.mul_sub(b, rounded))
    }

    /// [`Self::split_product`] where there is no fused multiply-add, for factors of at most 2^52.
    /// Products of halves are exact, and so is each sum of them: the terms of one column are
    /// multiples of one power of two, and the columns cancel from the top down.
    #[inline(always)]
    fn split_by_halves(self, a: V, b: V) -> (V, V) {
        let estimate = a * b * self.reciprocal + ROUNDER - ROUNDER;
        let ((a_high, a_low), (b_high, b_low)) = (Self::halves(a), Self::halves(b));
        let ((q_high, q_low), (m_high, m_low)) = (Self::halves(estimate), Self::halves(self.value));
        let high = a_high * b_high - q_high * m_high;
        let middle = (a_high * b_low + a_low * b_high) - (q_high * m_low + q_low * m_high);
        let low = a_low * b_low - q_low * m_low;
        let (correction, remainder) = self.split(high + middle + low);
        (estimate + correction, remainder)
    }

    /// The multiple of 2^26 nearest to `a`, and the rest.
    #[inline(always)]
    fn halves(a: V) -> (V, V) {
        const COARSE_ROUNDER: f64 = ROUNDER * (1 << 26) as f64;
        let high = a + COARSE_ROUNDER - COARSE_ROUNDER;
        (high, a - high)
    }

    /// The quotient and remainder of `a`. Without a fused multiply-add, `a` must be below 2^52.
    #[inline(always)]
    pub(crate) fn split(self, a: V) -> (V, V) {
        let quotient = a.mul_add(self.reciprocal, ROUNDER) - ROUNDER;
        (quotient, quotient.mul_add(-self.value, a))
    }

    #[inline(always)]
    pub(crate) fn mul(self, a: V, b: V) -> V {
        self.split_product(a, b).1
    }

    #[inline(always)]
    pub(crate) fn reduce(self, a: V) -> V {
        self.split(a).1
    }
}

/// Whether `mul_add` rounds only once on this level.
#[inline(always)]
fn has_fused_multiply_add<S: Simd>(_simd: S) -> bool {
    cfg_select! {
        any(target_arch = "x86", target_arch = "x86_64") => _simd.level().as_avx2().is_some(),
        target_arch = "aarch64" => _simd.level().as_neon().is_some(),
        _ => cfg!(all(target_feature = "relaxed-simd", feature = "fused-wasm")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd;
    use fearless_simd::dispatch;

    #[test]
    fn products_split_exactly_up_to_the_largest_factors() {
        let mut random = fastrand::Rng::with_seed(7);
        simd::on_each_level(|| {
            for _ in 0..20_000 {
                let m = random.i64(1 << 45..=1 << 50) >> [0, random.u32(..40)][random.usize(..2)];
                let a = [1 << 52, random.i64(-1 << 52..=1 << 52)][random.usize(..2)];
                let b = [m / 2 - 1, random.i64(1 - m / 2..m / 2)][random.usize(..2)];
                let (quotient, remainder) = dispatch!(simd::level(), simd => {
                    let [a, b] = [a, b].map(|factor| f64x8::splat(simd, factor as f64));
                    let (quotient, remainder) = Divisor::new(simd, m as u64).split_product(a, b);
                    (quotient[0] as i128, remainder[0] as i128)
                });
                let product = i128::from(a) * i128::from(b);
                assert_eq!(quotient * i128::from(m) + remainder, product, "{a} {b} {m}");
                assert!(remainder.abs() <= i128::from(m / 2) + (product.abs() >> 52) + 1);
            }
        });
    }
}
