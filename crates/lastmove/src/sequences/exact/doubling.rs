//! Reaches an index by doubling (Fiduccia's method).
//!
//! The term at `m` is a combination of the first terms, with the coefficients of `x^m` modulo the
//! characteristic polynomial as weights. Squaring that remainder doubles `m`. Small weights are
//! ordinary big integers; once their growth is known, the rest is done in [`Limbs`].

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::growth::{Growth, least_rate};
use super::limbs::Limbs;
use super::squaring::{Combinations, Plan};
use crate::sequences::convolution::{Convolution, Lanes};
use crate::sequences::rule::nonzero;
use crate::{Budget, Progress, Stopped, Unit};

/// The largest order at which squaring point by point, in O(d²), beats one long product.
pub(super) const POINTWISE_ORDER: usize = 128;

/// The bits in a result from which transforms pay.
const TRANSFORM_BITS: f64 = 20_000.0;

/// Results, as they were computed.
pub(super) enum Numbers {
    Integers(Vec<IBig>),
    Limbs(Vec<Limbs>),
}

/// What is wanted at the index.
pub(super) enum Goal<'a> {
    Weights,
    /// This many terms, of the sequence whose first `2d + count` terms the function gives.
    Terms(usize, &'a dyn Fn() -> Result<Vec<IBig>, Stopped>),
}

/// Huge results come in a radix that is a power of `base`.
pub(super) fn reach(
    coefficients: &[IBig],
    index: &UBig,
    goal: &Goal,
    base: u64,
    budget: &Budget,
) -> Result<Numbers, Stopped> {
    let (order, steps, target) = (coefficients.len(), index.bit_len(), index.to_f64().value());
    let progress = |left| progress(index, left);
    // Squaring takes about a byte for each bit of the weights.
    let fit = |bits: f64| budget.fit((bits * order as f64) as u64, progress(steps));
    fit(least_rate(coefficients) * target / 2.0)?;

    let mut weights = vec![IBig::ZERO; order];
    weights[0] = IBig::ONE;
    let mut growth = Some(Growth::default());
    for left in (1..=steps).rev() {
        budget.check(progress(left))?;
        // No weights that fit in memory grow exponentially for longer than this.
        let watched = growth.as_mut().filter(|_| steps - left < 64);
        let expected =
            watched.and_then(|it| it.observe((index >> left).to_f64().value(), &weights, target));
        if let Some(bits) = expected {
            growth = None;
            if let Some(rest) = Steps::new(coefficients, index, goal, base, bits)? {
                budget.fit(rest.plan.bytes(order), progress(steps))?;
                return rest.finish(&weights, index, left, budget).map(Numbers::Limbs);
            }
            fit(bits)?;
        }
        weights = square(&weights, budget, progress(left))?;
        weights.insert(if index.bit(left - 1) { 0 } else { weights.len() }, IBig::ZERO);
        if left > 1 || matches!(goal, Goal::Weights) {
            reduce(&mut weights, coefficients, budget, progress(left))?;
        }
    }
    let Goal::Terms(count, terms) = goal else { return Ok(Numbers::Integers(weights)) };
    let terms = terms()?;
    let term = |at: usize| {
        budget.check(progress(0))?;
        let used = weights.iter().zip(&terms[at..]).filter(|(weight, _)| !weight.is_zero());
        Ok(used.map(|(weight, term)| weight * term).sum())
    };
    (0..*count).map(term).collect::<Result<_, _>>().map(Numbers::Integers)
}

/// The steps in limbs.
struct Steps {
    /// From `m` to `2m`, and to `2m + 1`.
    doublings: [Combinations; 2],
    /// From `m` to the terms at the index.
    to_terms: Option<Combinations>,
    plan: Plan,
}

impl Steps {
    /// `None` where limbs would not pay for results of `bits` bits, or the primes do not suffice.
    fn new(
        coefficients: &[IBig],
        index: &UBig,
        goal: &Goal,
        base: u64,
        bits: f64,
    ) -> Result<Option<Self>, Stopped> {
        let order = coefficients.len();
        if order > POINTWISE_ORDER || bits < TRANSFORM_BITS {
            return Ok(None);
        }
        // Weight `k` of `x^m` is term `m` of the sequence whose only first term is a 1 at `k`.
        let unit = |k: usize| -> Vec<IBig> {
            let first = (0..order).map(|at| IBig::from(at == k)).collect();
            super::unroll(coefficients, first).take(2 * order).collect()
        };
        let units: Vec<_> = (0..order).map(unit).collect();
        let doublings =
            [0, 1].map(|odd| Combinations::new(order, units.iter().map(|it| &it[odd..])));
        let to_terms = match goal {
            Goal::Weights => None,
            Goal::Terms(count, terms) => {
                let (terms, odd) = (terms()?, usize::from(index.bit(0)));
                Some(Combinations::new(order, (0..*count).map(|at| &terms[at + odd..])))
            }
        };
        let plan = Plan::new(base, bits, &doublings.iter().chain(&to_terms).collect::<Vec<_>>());
        Ok(plan.map(|plan| Self { doublings, to_terms, plan }))
    }

    /// Takes `weights` through the last `left` bits of the index.
    fn finish(
        &self,
        weights: &[IBig],
        index: &UBig,
        left: usize,
        budget: &Budget,
    ) -> Result<Vec<Limbs>, Stopped> {
        let mut convolution = Convolution::new(self.plan.length as usize, budget);
        let mut weights = weights.iter().map(|it| Limbs::new(it, self.plan.radix)).collect();
        for bit in (0..left).rev() {
            convolution.report(progress(index, bit + 1))?;
            let doubling = &self.doublings[usize::from(index.bit(bit))];
            let step = self.to_terms.as_ref().filter(|_| bit == 0).unwrap_or(doubling);
            step.apply(&mut convolution, &mut weights)?;
        }
        Ok(weights)
    }
}

/// How far the work is when `left` bits of the index remain.
fn progress(index: &UBig, left: usize) -> Progress {
    Progress::new(Unit::Steps, (index.bit_len() - left) as u64).of(index.bit_len() as u64)
}

/// The `2d - 1` coefficients of a square.
fn square(polynomial: &[IBig], budget: &Budget, progress: Progress) -> Result<Vec<IBig>, Stopped> {
    let mut square = vec![IBig::ZERO; 2 * polynomial.len() - 1];
    let used = || polynomial.iter().enumerate().filter(|(_, it)| !it.is_zero());
    let bits = polynomial.iter().map(IBig::bit_len).max().unwrap_or(0);
    if used().count() <= 32 && (bits as f64) < TRANSFORM_BITS {
        for (i, a) in used() {
            square[2 * i] += IBig::from(a.sqr());
            used().filter(|&(j, _)| j > i).for_each(|(j, b)| square[i + j] += (a * b) << 1);
        }
        return Ok(square);
    }
    // Laid end to end, with room for their products, the coefficients are one long integer
    // (Kronecker's substitution). Signed limbs keep each carry inside its own stretch.
    let itself = Combinations::new(1, [&[IBig::ONE][..]].into_iter());
    let total = (2 * bits + 512) as f64 * square.len() as f64;
    let plan = Plan::new(2, total, &[&itself]).expect("a plain square needs three primes at most");
    budget.fit(plan.bytes(1), progress)?;
    let radix = plan.radix;
    let room = (2 * bits + polynomial.len().bit_len() + 2).div_ceil(8 * radix.digits);
    let mut long = vec![Limbs::zero(radix)];
    for (at, coefficient) in used() {
        long[0].vectors.resize(at * room, Lanes::default());
        long[0].vectors.extend(Limbs::new(coefficient, radix).vectors);
    }
    let mut convolution = Convolution::new(0, budget);
    convolution.report(progress)?;
    itself.apply(&mut convolution, &mut long)?;
    for (coefficient, stretch) in square.iter_mut().zip(long[0].vectors.chunks(room)) {
        *coefficient = Limbs { radix, vectors: stretch.to_vec() }.trimmed().to_integer();
    }
    Ok(square)
}

/// Takes `polynomial` modulo the characteristic polynomial, by applying the rule from the top.
fn reduce(
    polynomial: &mut Vec<IBig>,
    coefficients: &[IBig],
    budget: &Budget,
    progress: Progress,
) -> Result<(), Stopped> {
    let rule: Vec<_> = nonzero(coefficients).collect();
    for degree in (coefficients.len()..polynomial.len()).rev() {
        let top = polynomial.remove(degree);
        if !top.is_zero() {
            budget.check(progress)?;
            budget.fit(top.bit_len() as u64 / 8 * rule.len() as u64, progress)?;
            rule.iter()
                .for_each(|&(lag, c)| super::add_multiple(&mut polynomial[degree - lag], c, &top));
        }
    }
    Ok(())
}
