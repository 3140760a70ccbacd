//! Berlekamp and Massey's method: the shortest rule that fits terms modulo a prime.
//!
//! It keeps two polynomials. The product of the terms' series with `current` vanishes from its
//! order up to the term at hand, where that with `spare` is 1, so `spare` mends any miss. Each step
//! is linear in the pair and looks only at those two products. So a run of steps is a 2×2 matrix of
//! polynomials, and splitting runs in halves costs O(k log² k) for `k` terms.

use super::polynomials::{Polynomials, SCHOOLBOOK};
use crate::sequences::ring::Ring;
use crate::{Budget, Progress, Stopped, Unit};

/// The new `current` and `spare`, each as its multiples of the old two.
type Matrix = [[Vec<u64>; 2]; 2];

/// The coefficients of a shortest rule. `ring` must be a field.
pub(in crate::sequences) fn shortest_rule(
    ring: Ring,
    terms: &[u64],
    budget: &Budget,
) -> Result<Vec<u64>, Stopped> {
    let polynomials = Polynomials::new(ring, terms.len() + 1, budget);
    let mut search = Search { polynomials, order: 0, done: 0, total: terms.len() as u64 };
    // A short rule shows in a short prefix, and one product checks it against the rest.
    let mut count = terms.len().min(SCHOOLBOOK);
    loop {
        (search.order, search.done) = (0, 0);
        // At first `current` is 1 and `spare` is x, as if a term of 1 came before all others.
        let shifted = [&[1], &terms[..count]].concat();
        let [first_row, _] = search.steps([&terms[..count], &shifted[..count]])?;
        let current = search.combine(&first_row, [&[1], &[0, 1]], search.order + 1)?;
        let product = search.polynomials.multiply(&current, terms, terms.len())?;
        let Some(miss) = (count..terms.len()).find(|&at| product[at] != 0) else {
            return Ok(current[1..].iter().map(|&entry| ring.neg(entry)).collect());
        };
        count = terms.len().min(4 * miss);
    }
}

struct Search<'a> {
    polynomials: Polynomials<'a>,
    /// The order of `current`, which fits the first `done` terms.
    order: usize,
    done: usize,
    total: u64,
}

impl Search<'_> {
    /// One step for each coefficient of `products`, which begin at the term at hand.
    fn steps(&mut self, products: [&[u64]; 2]) -> Result<Matrix, Stopped> {
        let count = products[0].len();
        if count <= SCHOOLBOOK {
            let progress = Progress::new(Unit::Terms, self.done as u64).of(self.total);
            self.polynomials.convolution.report(progress)?;
            return Ok(self.single_steps(products));
        }
        let half = count / 2;
        let early = self.steps(products.map(|product| &product[..half]))?;
        let current = self.combine(&early[0], products, count)?;
        let spare = self.combine(&early[1], products, count)?;
        let late = self.steps([&current[half..], &spare[half..]])?;
        let mut both = Matrix::default();
        for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let entry =
                self.combine(&late[row], [&early[0][column], &early[1][column]], count + 1)?;
            both[row][column] = trimmed(entry);
        }
        Ok(both)
    }

    fn single_steps(&mut self, products: [&[u64]; 2]) -> Matrix {
        let ring = self.polynomials.ring;
        // Each row is a polynomial's two multiples and its product, which all change alike.
        let mut current = [vec![1], vec![], products[0].to_vec()];
        let mut spare = [vec![], vec![1], products[1].to_vec()];
        for at in 0..products[0].len() {
            let miss = current[2][at];
            if miss != 0 {
                let outgrown = (2 * self.order <= self.done).then(|| current.clone());
                for (own, other) in current.iter_mut().zip(&spare) {
                    own.resize(own.len().max(other.len()), 0);
                    own.iter_mut()
                        .zip(other)
                        .for_each(|(a, &b)| *a = ring.sub(*a, ring.mul(miss, b)));
                }
                if let Some(outgrown) = outgrown {
                    let inverse = ring.inverse(miss).expect("the modulus is prime");
                    (spare, self.order) = (outgrown, self.done + 1 - self.order);
                    spare.iter_mut().flatten().for_each(|entry| *entry = ring.mul(*entry, inverse));
                }
            }
            spare.iter_mut().for_each(|polynomial| polynomial.insert(0, 0));
            spare[2].pop();
            self.done += 1;
        }
        [current, spare].map(|[first, second, _]| [first, second].map(trimmed))
    }

    /// The first `count` coefficients of the sum of products of `row` and `column`.
    fn combine(
        &mut self,
        row: &[Vec<u64>; 2],
        column: [&[u64]; 2],
        count: usize,
    ) -> Result<Vec<u64>, Stopped> {
        let first = self.polynomials.multiply(&row[0], column[0], count)?;
        let second = self.polynomials.multiply(&row[1], column[1], count)?;
        Ok(first.into_iter().zip(second).map(|(a, b)| self.polynomials.ring.add(a, b)).collect())
    }
}

fn trimmed(mut polynomial: Vec<u64>) -> Vec<u64> {
    polynomial
        .truncate(polynomial.iter().rposition(|&entry| entry != 0).map_or(0, |last| last + 1));
    polynomial
}
