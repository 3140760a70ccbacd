//! Exact terms, as big integers or straight away in decimal.

mod doubling;
mod growth;
mod limbs;
mod squaring;
#[cfg(test)]
mod tests;
mod text;

use std::collections::VecDeque;
use std::num::NonZeroU64;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use doubling::{Goal, Numbers, POINTWISE_ORDER, reach};
use limbs::{Limbs, MAX_FACTOR, Radix};
pub use text::decimal;
use text::to_decimal;

use super::engine::{Endless, Engine, Run};
use super::modular::{Modular, shortest_rule};
use super::ring::Ring;
use super::rule::nonzero;
use super::{SequenceError, guess};
use crate::{Budget, Progress, Stopped, Unit};

/// The largest order at which a shorter rule is sought before a term is refused.
const SHORTENED_ORDER: usize = 100_000;

/// The decimal radix for work that needs no transform.
const WIDEST: Radix = Radix { base: 10, digits: 15 };

/// Arithmetic on big integers.
#[derive(Clone, Copy)]
pub(super) struct Exact<'a>(pub(super) &'a Budget<'a>);

impl Engine for Exact<'_> {
    type Value = IBig;

    fn value(self, integer: &IBig) -> IBig {
        integer.clone()
    }

    fn subtract(self, from: IBig, amount: IBig) -> IBig {
        from - amount
    }

    fn inverse(self, coefficient: &IBig) -> Result<IBig, SequenceError> {
        let is_unit = coefficient.unsigned_abs().is_one();
        is_unit.then(|| coefficient.clone()).ok_or(SequenceError::NotReversible)
    }

    fn window(self, run: &Run, index: &UBig, count: usize) -> Result<Vec<IBig>, Stopped> {
        window(run, index, count, 2, self.0).map(integers)
    }

    fn weights(self, coefficients: &[IBig], index: &UBig) -> Result<Vec<IBig>, Stopped> {
        reach(coefficients, index, &Goal::Weights, 2, self.0).map(integers)
    }

    fn unroll(self, coefficients: &[IBig], window: Vec<IBig>) -> Endless<IBig> {
        Box::new(unroll(coefficients, window))
    }
}

/// Arithmetic whose values are decimal digits.
#[derive(Clone, Copy)]
pub(super) struct Decimal<'a>(pub(super) &'a Budget<'a>);

impl Decimal<'_> {
    fn texts(self, numbers: Numbers) -> Result<Vec<String>, Stopped> {
        match numbers {
            Numbers::Integers(values) => values.iter().map(|it| decimal(it, self.0)).collect(),
            Numbers::Limbs(values) => Ok(values.into_iter().map(|it| to_decimal(&it)).collect()),
        }
    }
}

impl Engine for Decimal<'_> {
    type Value = String;

    fn value(self, integer: &IBig) -> String {
        integer.to_string()
    }

    fn subtract(self, from: String, amount: String) -> String {
        let [from, mut difference] = [from, amount].map(|text| Limbs::parse(&text, WIDEST));
        difference.multiply_add(crate::simd::level(), -1, &from.vectors);
        to_decimal(&difference)
    }

    fn inverse(self, coefficient: &IBig) -> Result<IBig, SequenceError> {
        Exact(self.0).inverse(coefficient)
    }

    fn window(self, run: &Run, index: &UBig, count: usize) -> Result<Vec<String>, Stopped> {
        self.texts(window(run, index, count, 10, self.0)?)
    }

    fn weights(self, coefficients: &[IBig], index: &UBig) -> Result<Vec<String>, Stopped> {
        self.texts(reach(coefficients, index, &Goal::Weights, 10, self.0)?)
    }

    fn unroll(self, coefficients: &[IBig], window: Vec<String>) -> Endless<String> {
        let small = |c: &IBig| i64::try_from(c).ok().filter(|c| c.unsigned_abs() <= MAX_FACTOR);
        let rule = nonzero(coefficients).map(|(lag, c)| Some((lag, small(c)?))).collect();
        let Some(rule): Option<Vec<_>> = rule else {
            let window = window.iter().map(|text| text.parse().expect("we wrote it")).collect();
            return Box::new(unroll(coefficients, window).map(|term| term.to_string()));
        };
        let level = crate::simd::level();
        let window = window.iter().map(|text| Limbs::parse(text, WIDEST)).collect();
        let next = move |window: &VecDeque<Limbs>| {
            rule.iter().fold(Limbs::zero(WIDEST), |sum, &(lag, c)| {
                let mut term = window[window.len() - lag].clone();
                term.multiply_add(level, c, &sum.vectors);
                term
            })
        };
        Box::new(slide(window, next, to_decimal))
    }
}

fn integers(numbers: Numbers) -> Vec<IBig> {
    match numbers {
        Numbers::Integers(values) => values,
        Numbers::Limbs(values) => values.into_iter().map(|it| it.to_integer()).collect(),
    }
}

/// `count` terms from `index` on. Huge ones come in a radix that is a power of `base`.
fn window(
    run: &Run,
    index: &UBig,
    count: usize,
    base: u64,
    budget: &Budget,
) -> Result<Numbers, Stopped> {
    let order = run.first.len();
    if let Some(near) = usize::try_from(index).ok().filter(|&index| is_near(run, index)) {
        return step_to(run, near, count, budget).map(Numbers::Integers);
    }
    let goal = Goal::Terms(count, &|| step_to(run, 0, 2 * order + count, budget));
    let outcome = reach(&run.coefficients, index, &goal, base, budget);
    // The rule may grow where these terms do not: `a(n) = 2a(n-1) - 1` stays at 1.
    if matches!(outcome, Err(Stopped::Memory { .. })) && may_shorten(run, budget) {
        let shortest = guess(&step_to(run, 0, 2 * order + 1, budget)?, budget)?;
        if let Some(shorter) = shortest.recurrence.filter(|it| it.rule().order() < order) {
            let run =
                Run::new(shorter.rule().coefficients(), shorter.rule().constant(), shorter.start());
            return window(&run, index, count, base, budget);
        }
    }
    outcome
}

/// Whether a shorter rule fits the terms modulo a prime, as one that fits them exactly must. That
/// is far quicker to learn, since the exact terms of a long rule are huge.
fn may_shorten(run: &Run, budget: &Budget) -> bool {
    const PRIME: NonZeroU64 = NonZeroU64::new(998_244_353).unwrap();
    let (order, ring) = (run.first.len(), Ring::new(PRIME));
    order <= SHORTENED_ORDER && {
        let terms =
            Modular::new(PRIME, budget).unroll(&run.coefficients, ring.residues(&run.first));
        let terms: Vec<u64> = terms.take(2 * order).collect();
        shortest_rule(ring, &terms, budget).is_ok_and(|rule| rule.len() < order)
    }
}

/// Whether applying the rule term by term beats doubling. One doubling of a long rule costs about
/// as much as 128 additions for each of its coefficients.
fn is_near(run: &Run, index: usize) -> bool {
    let order = run.first.len();
    let calls = || nonzero(&run.coefficients).count().max(1);
    index <= 4 * order + 32 || order > POINTWISE_ORDER && index <= 128 * order / calls()
}

/// `count` terms from `index` on, by applying the rule.
fn step_to(run: &Run, index: usize, count: usize, budget: &Budget) -> Result<Vec<IBig>, Stopped> {
    let (total, mut terms) = (index + count, Vec::with_capacity(count));
    for (done, term) in (0..total).zip(unroll(&run.coefficients, run.first.to_vec())) {
        let progress = Progress::new(Unit::Terms, done as u64).of(total as u64);
        let held = done.saturating_sub(run.first.len()).min(run.first.len()) + terms.len();
        budget.fit(term.bit_len() as u64 / 8 * held as u64, progress)?;
        budget.check(progress)?;
        terms.extend((done >= index).then_some(term));
    }
    Ok(terms)
}

fn unroll(coefficients: &[IBig], window: Vec<IBig>) -> impl Iterator<Item = IBig> + use<> {
    let rule: Vec<_> = nonzero(coefficients).map(|(lag, c)| (lag, c.clone())).collect();
    let next = move |window: &VecDeque<IBig>| {
        let mut sum = IBig::ZERO;
        rule.iter().for_each(|(lag, c)| add_multiple(&mut sum, c, &window[window.len() - lag]));
        sum
    };
    slide(window.into(), next, IBig::clone)
}

/// What `show` makes of each term of `window`, and then of each `next` one. None is computed
/// before it is asked for, since a single one may be costly.
fn slide<T, U>(
    mut window: VecDeque<T>,
    next: impl Fn(&VecDeque<T>) -> T,
    show: fn(&T) -> U,
) -> impl Iterator<Item = U> {
    let mut shown = 0;
    std::iter::from_fn(move || {
        if shown == window.len() {
            let term = next(&window);
            window.pop_front();
            window.push_back(term);
        } else {
            shown += 1;
        }
        Some(show(&window[shown - 1]))
    })
}

fn add_multiple(sum: &mut IBig, factor: &IBig, value: &IBig) {
    if factor.is_one() {
        *sum += value;
    } else {
        *sum += factor * value;
    }
}
