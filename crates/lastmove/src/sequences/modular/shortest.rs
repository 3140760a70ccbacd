//! Berlekamp and Massey's method: the shortest rule that fits terms modulo a prime.

use crate::sequences::ring::Ring;
use crate::{Budget, Progress, Stopped, Unit};

/// The coefficients of a shortest rule. `ring` must be a field.
pub(in crate::sequences) fn shortest_rule(
    ring: Ring,
    terms: &[u64],
    budget: &Budget,
) -> Result<Vec<u64>, Stopped> {
    // `current` annuls the terms so far. `spare` did until `gap` terms ago, when it missed.
    let (mut current, mut spare) = (vec![1], vec![1]);
    let (mut gap, mut spare_miss_inverse) = (0, 1);
    for at in 0..terms.len() {
        budget.check(Progress::new(Unit::Terms, at as u64).of(terms.len() as u64))?;
        gap += 1;
        let miss = ring.dot(current.iter().copied().zip(terms[..=at].iter().rev().copied()));
        if miss == 0 {
            continue;
        }
        let outgrown = (gap + spare.len() > current.len()).then(|| current.clone());
        current.resize(current.len().max(gap + spare.len()), 0);
        let scale = ring.mul(miss, spare_miss_inverse);
        for (entry, &other) in current[gap..].iter_mut().zip(&spare) {
            *entry = ring.sub(*entry, ring.mul(scale, other));
        }
        if let Some(outgrown) = outgrown {
            (spare, gap) = (outgrown, 0);
            spare_miss_inverse = ring.inverse(miss).expect("the modulus is prime");
        }
    }
    Ok(current[1..].iter().map(|&entry| ring.neg(entry)).collect())
}
