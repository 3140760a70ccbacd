//! Huge terms against the definition, and against their residues.

use fastrand::Rng;

use super::limbs::{Limbs, Radix};
use super::squaring::Combinations;
use super::*;
use crate::sequences::convolution::{Convolution, LANES, Lanes};
use crate::sequences::tests::{by_definition, modulus, residue};
use crate::sequences::{Recurrence, Rule};
use crate::simd::on_each_level;

fn value(number: &Limbs) -> IBig {
    if number.radix.base == 2 { number.to_integer() } else { to_decimal(number).parse().unwrap() }
}

#[test]
fn limbs_keep_their_value_in_every_radix() {
    for radix in Radix::all(2).chain(Radix::all(10)) {
        for limbs in [0, 1, 7, 8, 9, 16] {
            let power = IBig::from(radix.value()).pow(limbs);
            for number in [&power - 1, -&power, &power / 2 + 1, -&power / 7, power] {
                let mut limbs = Limbs::new(&number, radix);
                assert_eq!(value(&limbs), number);
                let addend = limbs.vectors.clone();
                limbs.multiply_add(crate::simd::level(), -(MAX_FACTOR as i64), &addend);
                assert_eq!(value(&limbs), &number - &number * MAX_FACTOR);
            }
        }
    }
}

/// Every limb is half the radix, so the middle of the square meets the bound on coefficients.
/// The factors carry that across each step in the number of primes.
#[test]
fn squares_that_meet_the_bound_are_exact() {
    let budget = &Budget::default();
    for radix in [Radix { base: 2, digits: 50 }, Radix { base: 10, digits: 9 }] {
        let vectors = vec![Lanes([(radix.value() / 2) as f64; LANES]); 16];
        let number = Limbs { radix, vectors };
        let square = IBig::from(value(&number).sqr());
        on_each_level(|| {
            let mut convolution = Convolution::new(0, budget);
            for bits in 0..280 {
                let factor = [-(IBig::from(255) << bits) / 128];
                let mut result = vec![number.clone()];
                let step = Combinations::new(1, [&factor[..]].into_iter());
                step.apply(&mut convolution, &mut result).unwrap();
                assert_eq!(value(&result[0]), &square * &factor[0], "{radix:?} {bits}");
            }
        });
    }
}

#[test]
fn factors_on_both_sides_of_small_combine_exactly() {
    let (mut rng, budget, radix) = (Rng::with_seed(2), &Budget::default(), WIDEST);
    let digits = |_| (0..9000).map(|_| rng.digit(10)).collect::<String>().parse().unwrap();
    let [a, b]: [IBig; 2] = std::array::from_fn(digits);
    on_each_level(|| {
        for factor in -9..=9 {
            let factors = [factor; 3].map(IBig::from);
            let mut result = vec![Limbs::new(&a, radix), Limbs::new(&b, radix)];
            let step = Combinations::new(2, [&factors[..]].into_iter());
            step.apply(&mut Convolution::new(0, budget), &mut result).unwrap();
            assert!(value(&result[0]) == IBig::from((&a + &b).sqr()) * factor, "{factor}");
        }
    });
}

#[test]
fn large_terms_follow_the_rule() {
    let (mut rng, budget) = (Rng::with_seed(1), &Budget::default());
    // The last rows are past the primes, and past squaring point by point.
    for (order, bits, count) in
        [(1, 9, 4000), (2, 7, 5000), (3, 30, 1500), (9, 9, 4000), (2, 400, 200), (140, 5, 1500)]
    {
        let mut random = || ((IBig::from(rng.i8(..) | 1) << bits) >> 7) + 2;
        let rule = Rule::new((0..order).map(|_| random())).unwrap().with_constant(order % 2);
        let recurrence = Recurrence::new(rule, (0..order).map(|_| random())).unwrap();
        let terms = by_definition(&recurrence, count + order + 9);
        on_each_level(|| {
            let at = count + rng.usize(..4);
            let index = &IBig::from(at);
            assert_eq!(recurrence.term(index, budget).unwrap(), terms[at], "{order} {bits}");
            let later = recurrence.terms_from_decimal(index, budget).unwrap().take(order + 5);
            assert!(later.eq(terms[at..][..order + 5].iter().map(IBig::to_string)));
        });
    }
}

#[test]
fn huge_terms_and_counts_have_the_right_residues() {
    let (budget, m) = (&Budget::default(), u64::MAX - 58);
    let rules = ["f(n) = f(n-1) + f(n-2)", "a(n) = -3a(n-1) + a(n-2) - a(n-3) + 7"];
    for (rule, index) in rules.into_iter().zip([5_000_001, -700_000]) {
        let recurrence = Recurrence::parse(rule, [0, 1, 1]).unwrap();
        let index = &IBig::from(index);
        let term = recurrence.term(index, budget).unwrap();
        assert_eq!(Ok(residue(&term, m)), recurrence.term_mod(index, modulus(m), budget));
        assert!(recurrence.term_decimal(index, budget).ok() == decimal(&term, budget).ok());
    }
    let (rule, index) = (Rule::new([1, 0, 1]).unwrap(), &IBig::from(200_000));
    let exact = rule.calls_decimal(index, 0, budget).unwrap().base_hits;
    let residues: Vec<_> = exact.iter().map(|hits| residue(&hits.parse().unwrap(), m)).collect();
    assert_eq!(residues, rule.calls_mod(index, 0, modulus(m), budget).unwrap().base_hits);
}

#[test]
fn only_terms_that_are_huge_are_refused() {
    let (budget, far) = (&Budget::default(), &IBig::from(10).pow(400));
    let term =
        |rule, start: &[i32]| Recurrence::parse(rule, start.to_vec()).unwrap().term(far, budget);
    assert_eq!(term("a(n) = 3a(n-1) - 3a(n-2) + a(n-3)", &[0, 1, 4]), Ok(far * far));
    assert_eq!(term("a(n) = a(n-1) - a(n-2)", &[2, 1]), Ok(IBig::NEG_ONE));
    assert_eq!(term("a(n) = 2a(n-1) - 1", &[1]), Ok(IBig::ONE));
    assert_eq!(term("a(n) = 2a(n-1)", &[0]), Ok(IBig::ZERO));
    assert_eq!(term("a(n) = 3a(n-1) - 2a(n-1000)", &[7; 1000]), Ok(7.into()));
    let cycle: Vec<i32> = (0..200).map(|at| at * at % 100).collect();
    assert_eq!(term("a(n) = 3a(n-100) - 2a(n-200)", &cycle), Ok(IBig::from((far * far) % 100_i32)));
    for rule in ["a(n) = a(n-1) + a(n-2)", "a(n) = 2a(n-2)", "a(n) = a(n-199) + a(n-200)"] {
        let refusal = term(rule, &[1; 200]).unwrap_err();
        assert!(matches!(refusal, SequenceError::Stopped(Stopped::Memory { .. })), "{rule}");
    }
}

#[test]
fn the_budget_stops_a_huge_term() {
    let early = |progress: Progress| progress.done < 20;
    let stopped = |budget| Recurrence::fibonacci().term(&100_000_000.into(), &budget).unwrap_err();
    let cancelled = Stopped::Cancelled(Progress::new(Unit::Steps, 20).of(27));
    assert_eq!(stopped(Budget::default().with_monitor(&early)), cancelled.into());
    let refusal = stopped(Budget::default().with_memory(50 << 20));
    assert!(matches!(refusal, SequenceError::Stopped(it) if it.progress().done == 0));
}
