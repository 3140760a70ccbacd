//! Whole windows of terms, by arithmetic modulo the characteristic polynomial (Fiduccia).
//!
//! The characteristic polynomial is the denominator `Q` of the series read backwards, so one
//! inverse of `Q` serves both to divide by it and to extend a window.

use std::sync::LazyLock;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::polynomials::Polynomials;
use crate::sequences::ring::Ring;
use crate::{Budget, Progress, Stopped, Unit};

pub(super) struct Quotient<'a> {
    polynomials: Polynomials<'a>,
    denominator: Vec<u64>,
    /// As many coefficients of `1/Q` as the order.
    inverse: Vec<u64>,
}

impl<'a> Quotient<'a> {
    pub(super) fn new(
        ring: Ring,
        denominator: Vec<u64>,
        budget: &'a Budget,
    ) -> Result<Self, Stopped> {
        let mut polynomials = Polynomials::new(ring, denominator.len(), budget);
        let inverse = polynomials.invert(&denominator, denominator.len() - 1)?;
        Ok(Self { polynomials, denominator, inverse })
    }

    /// `x^index` modulo the characteristic polynomial, in three products for each bit.
    pub(super) fn power_of_x(&mut self, index: &UBig) -> Result<Vec<u64>, Stopped> {
        let (ring, order, steps) = (self.polynomials.ring, self.inverse.len(), index.bit_len());
        // Held from the top coefficient down, which turns division into a product of series.
        let mut power = vec![0; order];
        power[order - 1] = ring.one();
        for (done, bit) in (0..).zip((0..steps).rev()) {
            self.polynomials
                .convolution
                .report(Progress::new(Unit::Steps, done).of(steps as u64))?;
            let mut square = self.polynomials.multiply(&power, &power, 2 * order)?;
            if !index.bit(bit) {
                square.rotate_right(1);
            }
            let quotient = self.polynomials.multiply(&square, &self.inverse, order)?;
            let multiple = self.polynomials.multiply(&quotient, &self.denominator, 2 * order)?;
            for (at, entry) in (order..).zip(&mut power) {
                *entry = ring.sub(square[at], multiple[at]);
            }
        }
        power.reverse();
        Ok(power)
    }

    /// The window at `index` of the sequence whose first window is `first`.
    pub(super) fn window_at(&mut self, first: &[u64], index: &UBig) -> Result<Vec<u64>, Stopped> {
        let (ring, order) = (self.polynomials.ring, first.len());
        let mut weights = self.power_of_x(index)?;
        weights.reverse();
        let second = self.next_window(first)?;
        let early = self.polynomials.multiply(&weights, first, 2 * order)?;
        let late = self.polynomials.multiply(&weights, &second, order - 1)?;
        let late = [0].into_iter().chain(late);
        Ok(early[order - 1..].iter().zip(late).map(|(&a, b)| ring.add(a, b)).collect())
    }

    /// The window after `window`: what cancels the part of `window·Q` that spills past it.
    fn next_window(&mut self, window: &[u64]) -> Result<Vec<u64>, Stopped> {
        let (ring, order) = (self.polynomials.ring, window.len());
        let product = self.polynomials.multiply(window, &self.denominator, 2 * order)?;
        let negated = self.polynomials.multiply(&product[order..], &self.inverse, order)?;
        Ok(negated.into_iter().map(|term| ring.neg(term)).collect())
    }
}

/// The terms of `window` and all that follow, at O(log d) each.
pub(super) fn unroll(
    ring: Ring,
    denominator: Vec<u64>,
    window: Vec<u64>,
) -> impl Iterator<Item = u64> {
    static UNBOUNDED: LazyLock<Budget> = LazyLock::new(|| Budget::default().with_memory(u64::MAX));
    let mut quotient = Quotient::new(ring, denominator, &UNBOUNDED).expect("nothing stops it");
    std::iter::successors(Some(window), move |window| quotient.next_window(window).ok()).flatten()
}
