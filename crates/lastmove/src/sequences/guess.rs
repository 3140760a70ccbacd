//! The shortest rule that fits given terms.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::modular::shortest_rule;
use super::ring::Ring;
use super::rule::nonzero;
use super::{Recurrence, Rule, SequenceError};
use crate::{Budget, Progress, Stopped, Unit};

/// What given terms reveal of their rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The least order of a rule without a constant that fits, fractions allowed.
    pub order: usize,
    /// The terms beyond the `2 * order` that pin such a rule down. Each one confirms it, and
    /// with none the rule is no evidence of anything.
    pub spare: usize,
    /// The rule with its starting terms, unless its coefficients are not whole or the terms are
    /// too few to pin them down.
    pub recurrence: Option<Recurrence>,
}

impl Guess {
    fn new(terms: &[IBig], order: usize, coefficients: Option<Vec<IBig>>) -> Self {
        let pinned = coefficients.filter(|_| 2 * order <= terms.len());
        let start = terms[..order].iter().cloned();
        let recurrence = pinned.and_then(|it| Recurrence::new(Rule::homogeneous(it), start).ok());
        Self { order, spare: terms.len().saturating_sub(2 * order), recurrence }
    }
}

/// The shortest rule that fits `terms` modulo a prime, by Berlekamp and Massey's method.
/// Costs O(k·log² k) for `k` terms, and O(k) where the rule is short.
pub fn guess_mod(
    terms: &[IBig],
    prime: NonZeroU64,
    budget: &Budget,
) -> Result<Guess, SequenceError> {
    let ring = Ring::new(prime);
    if !ring.is_field() {
        return Err(SequenceError::NotPrime(prime.get()));
    }
    let rule = shortest_rule(ring, &ring.residues(terms), budget)?;
    Ok(Guess::new(terms, rule.len(), Some(rule.into_iter().map(IBig::from).collect())))
}

/// The shortest rule that fits `terms` over the integers.
///
/// It is found modulo one prime for each 64 bits of its coefficients, at the cost of
/// [`guess_mod`] each, and then checked exactly against every term.
///
/// ```
/// # use lastmove::{Budget, IBig, sequences::guess};
/// let found = guess(&[0, 1, 2, 5, 12, 29].map(IBig::from), &Budget::default())?;
/// assert_eq!(found.spare, 2);
/// assert_eq!(found.recurrence.unwrap().rule().to_string(), "a(n) = 2a(n-1) + a(n-2)");
/// # Ok::<(), lastmove::Stopped>(())
/// ```
pub fn guess(terms: &[IBig], budget: &Budget) -> Result<Guess, Stopped> {
    let row_bits = terms.iter().map(IBig::bit_len).max().unwrap_or(0) + terms.len().bit_len() + 1;
    // A prime that divides a determinant of the terms gives another order, so orders lift apart.
    let mut lifts = BTreeMap::new();
    let rings = (1..=u64::MAX).rev().filter_map(NonZeroU64::new).map(Ring::new);
    for ring in rings.filter(|ring| ring.is_field()) {
        let rule = shortest_rule(ring, &ring.residues(terms), budget)?;
        let order = rule.len();
        let lift = lifts.entry(order).or_insert_with(|| Lift::new(order));
        let settled = lift.include(ring, &rule);
        if settled && fits(&lift.coefficients, terms, budget)? {
            return Ok(Guess::new(terms, order, Some(std::mem::take(&mut lift.coefficients))));
        }
        // Whole coefficients are quotients of determinants, which Hadamard's bound limits. A rule
        // that nothing could confirm is not worth that long a search.
        let rows = if 2 * order < terms.len() { order + 1 } else { 2 };
        if lift.modulus.bit_len() > rows.saturating_mul(row_bits).saturating_add(128) {
            return Ok(Guess::new(terms, order, None));
        }
    }
    unreachable!("the primes below 2^64 multiply to more than any bound that fits in memory")
}

/// The integers nearest to zero that have given residues.
struct Lift {
    coefficients: Vec<IBig>,
    modulus: IBig,
}

impl Lift {
    fn new(order: usize) -> Self {
        Self { coefficients: vec![IBig::ZERO; order], modulus: IBig::ONE }
    }

    /// Takes in the residues modulo one more prime, and says whether they changed nothing.
    fn include(&mut self, ring: Ring, residues: &[u64]) -> bool {
        let inverse = ring.inverse(ring.residue(&self.modulus)).expect("the primes differ");
        let mut settled = true;
        for (coefficient, &residue) in self.coefficients.iter_mut().zip(residues) {
            let digit = ring.mul(ring.sub(residue, ring.residue(coefficient)), inverse);
            *coefficient += &self.modulus * ring.centred(digit);
            settled &= digit == 0;
        }
        self.modulus *= ring.modulus();
        settled
    }
}

fn fits(coefficients: &[IBig], terms: &[IBig], budget: &Budget) -> Result<bool, Stopped> {
    for at in coefficients.len()..terms.len() {
        budget.check(Progress::new(Unit::Terms, at as u64).of(terms.len() as u64))?;
        if nonzero(coefficients).map(|(lag, c)| c * &terms[at - lag]).sum::<IBig>() != terms[at] {
            return Ok(false);
        }
    }
    Ok(true)
}
