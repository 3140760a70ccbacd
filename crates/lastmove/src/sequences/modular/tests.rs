//! The transforms against schoolbook arithmetic, on every level.

use fastrand::Rng;

use super::polynomials::Polynomials;
use crate::sequences::ring::Ring;
use crate::sequences::tests::{MODULI, modulus};
use crate::sequences::{Recurrence, Rule};
use crate::simd::on_each_level;
use crate::{Budget, IBig};

/// `sum + a·b` modulo `m`.
fn add_product(sum: u64, a: u64, b: u64, m: u64) -> u64 {
    ((u128::from(sum) + u128::from(a) * u128::from(b)) % u128::from(m)) as u64
}

#[test]
fn the_ring_agrees_with_division() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let m = (rng.u64(..) >> rng.u32(0..64)).max(1);
        let mut residue = || if rng.bool() { m - 1 } else { rng.u64(..m) };
        let pairs = [(); 5].map(|()| (residue(), residue()));
        let expected = pairs.iter().fold(0, |sum, &(a, b)| add_product(sum, a, b, m));
        assert_eq!(Ring::new(modulus(m)).dot(pairs.into_iter()), expected);
    }
}

#[test]
fn terms_of_long_rules_follow_the_rule() {
    let (mut rng, budget) = (Rng::with_seed(2), &Budget::default());
    for order in [8, 30, 31, 32, 33, 63, 64, 65, 127, 128, 300] {
        for m in MODULI {
            let mut random = || (0..order).map(|_| rng.u64(..m)).collect::<Vec<_>>();
            let (coefficients, mut terms) = (random(), random());
            let rule = Rule::new(coefficients.clone()).unwrap();
            let recurrence = Recurrence::new(rule, terms.clone()).unwrap();
            while terms.len() < 9 * order {
                let pairs = coefficients.iter().zip(terms.iter().rev());
                terms.push(pairs.fold(0, |sum, (&c, &term)| add_product(sum, c, term, m)));
            }
            on_each_level(|| {
                let at = rng.usize(order..6 * order);
                let (index, m) = (&IBig::from(at), modulus(m));
                assert_eq!(recurrence.term_mod(index, m, budget), Ok(terms[at]), "{order} {m}");
                let later = recurrence.terms_from_mod(index, m, budget).unwrap();
                assert_eq!(later.take(terms.len() - at).collect::<Vec<_>>(), terms[at..]);
            });
        }
    }
}

#[test]
fn halving_and_powering_agree_at_huge_indices() {
    let (mut rng, budget) = (Rng::with_seed(3), &Budget::default());
    for (order, digits) in [(1, 99), (2, 99), (3, 99), (6, 99), (100, 30), (5000, 9)] {
        for m in [998_244_353, u64::MAX].map(modulus) {
            let rule = Rule::new((0..order).map(|_| rng.i64(..))).unwrap();
            let recurrence = Recurrence::new(rule, (0..order).map(|_| rng.i64(..))).unwrap();
            let index = IBig::from(10).pow(digits) + rng.u16(..);
            let powered = recurrence.terms_from_mod(&index, m, budget).unwrap().nth(2);
            on_each_level(|| {
                assert_eq!(recurrence.term_mod(&(&index + 2), m, budget).ok(), powered)
            });
        }
    }
}

/// Every coefficient is the residue furthest from zero, so the middle of the square meets the
/// bound that the primes were chosen by. The moduli lie either side of each step in their number.
#[test]
fn squares_that_meet_the_bound_are_exact() {
    let (size, budget) = (1 << 10, &Budget::default());
    let edges = [19, 20, 21, 43, 44, 45, 64].map(|bits| (u64::MAX >> (64 - bits)) / 1000 * 999);
    for m in edges.into_iter().chain([(1 << 49) - (2 << 32) + 1, u64::MAX]) {
        let (ring, factor) = (Ring::new(modulus(m)), vec![m / 2; size]);
        let pairs = (1..2 * size).map(|degree| degree.min(2 * size - degree) as u64);
        let unit = add_product(0, m / 2, m / 2, m);
        let expected: Vec<_> = pairs.map(|pairs| add_product(0, pairs, unit, m)).collect();
        on_each_level(|| {
            let square =
                Polynomials::new(ring, size, budget).multiply(&factor, &factor, 2 * size - 1);
            assert_eq!(square.unwrap(), expected, "{m}");
        });
    }
}

/// The least order of a rule that fits, by the textbook's steps.
fn least_order(terms: &[u64], ring: Ring) -> usize {
    let (mut current, mut spare, mut order) = (vec![1], vec![1], 0);
    for at in 0..terms.len() {
        spare.insert(0, 0);
        let miss = ring.dot(current.iter().copied().zip(terms[..=at].iter().rev().copied()));
        let before = current.clone();
        current.resize(at + 2, 0);
        current.iter_mut().zip(&spare).for_each(|(a, &b)| *a = ring.sub(*a, ring.mul(miss, b)));
        if let Some(inverse) = ring.inverse(miss).filter(|_| 2 * order <= at) {
            spare = before.iter().map(|&entry| ring.mul(entry, inverse)).collect();
            order = at + 1 - order;
        }
    }
    order
}

#[test]
fn shortest_rules_fit_and_are_shortest() {
    let (mut rng, budget) = (Rng::with_seed(4), &Budget::default());
    for _ in 0..200 {
        let ring = Ring::new(modulus(rng.choice([2, 3, 998_244_353, u64::MAX - 58]).unwrap()));
        let (period, count) = (rng.usize(1..200), rng.usize(1..600));
        let block: Vec<_> = (0..period).map(|_| rng.u64(..ring.modulus()) * rng.u64(..2)).collect();
        let mut terms: Vec<_> = block.into_iter().cycle().take(count).collect();
        terms[rng.usize(..count)] *= rng.u64(..2);
        let rule = super::shortest_rule(ring, &terms, budget).unwrap();
        assert_eq!(rule.len(), least_order(&terms, ring));
        for at in rule.len()..count {
            let earlier = terms[..at].iter().rev().copied();
            assert_eq!(ring.dot(rule.iter().copied().zip(earlier)), terms[at]);
        }
    }
}
