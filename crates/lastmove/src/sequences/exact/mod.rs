//! Exact terms.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::SequenceError;
use super::engine::{Endless, Engine, Run};
use super::rule::nonzero;
use crate::{Budget, Progress, Stopped, Unit};

/// The decimal digits of `value`, in O(b·log² b) for `b` bits.
pub fn decimal(value: &IBig, budget: &Budget) -> Result<String, Stopped> {
    budget.check(Progress::new(Unit::Steps, 0))?;
    Ok(value.to_string())
}

#[derive(Clone, Copy)]
pub(super) struct Exact<'a>(pub(super) &'a Budget<'a>);

impl Exact<'_> {
    pub(super) fn term_decimal(self, run: &Run, index: &UBig) -> Result<String, Stopped> {
        decimal(&self.window(run, index, 1)?[0], self.0)
    }
}

impl Engine for Exact<'_> {
    type Value = IBig;

    fn value(self, integer: &IBig) -> IBig {
        integer.clone()
    }

    fn inverse(self, coefficient: &IBig) -> Result<IBig, SequenceError> {
        let is_unit = coefficient.unsigned_abs().is_one();
        is_unit.then(|| coefficient.clone()).ok_or(SequenceError::NotReversible)
    }

    fn window(self, run: &Run, index: &UBig, count: usize) -> Result<Vec<IBig>, Stopped> {
        let weights = self.weights(&run.coefficients, index)?;
        let terms = self.unroll(&run.coefficients, run.first.to_vec());
        let terms: Vec<_> = terms.take(weights.len() + count).collect();
        let term = |at| weights.iter().zip(&terms[at..]).map(|(a, b)| a * b).sum();
        Ok((0..count).map(term).collect())
    }

    fn weights(self, coefficients: &[IBig], index: &UBig) -> Result<Vec<IBig>, Stopped> {
        let order = coefficients.len();
        let mut weights = vec![IBig::ZERO; order];
        weights[0] = IBig::ONE;
        for (done, bit) in (0..).zip((0..index.bit_len()).rev()) {
            let progress = Progress::new(Unit::Steps, done);
            self.0.check(progress)?;
            self.0.fit(weights.iter().map(|weight| weight.bit_len() as u64).sum(), progress)?;
            let mut square = vec![IBig::ZERO; 2 * order];
            for (i, a) in (usize::from(index.bit(bit))..).zip(&weights) {
                (i..).zip(&weights).for_each(|(at, b)| square[at] += a * b);
            }
            for top in (order..2 * order).rev() {
                let a = square.remove(top);
                nonzero(coefficients).for_each(|(lag, c)| square[top - lag] += &a * c);
            }
            weights = square;
        }
        Ok(weights)
    }

    fn unroll(self, coefficients: &[IBig], window: Vec<IBig>) -> Endless<IBig> {
        let rule: Vec<_> = nonzero(coefficients).map(|(lag, c)| (lag, c.clone())).collect();
        let mut window = std::collections::VecDeque::from(window);
        Box::new(std::iter::from_fn(move || {
            window.push_back(rule.iter().map(|(lag, c)| c * &window[window.len() - lag]).sum());
            window.pop_front()
        }))
    }
}
