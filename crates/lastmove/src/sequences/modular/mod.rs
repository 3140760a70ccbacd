//! Terms modulo a number.

mod ring;
mod shortest;

use std::num::NonZeroU64;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

pub(super) use ring::Ring;
pub(super) use shortest::shortest_rule;

use super::SequenceError;
use super::engine::{Endless, Engine, Run};
use crate::{Budget, Progress, Stopped, Unit};

#[derive(Clone, Copy)]
pub(super) struct Modular<'a> {
    pub(super) ring: Ring,
    budget: &'a Budget<'a>,
}

impl<'a> Modular<'a> {
    pub(super) fn new(modulus: NonZeroU64, budget: &'a Budget<'a>) -> Self {
        Self { ring: Ring::new(modulus), budget }
    }
}

impl Engine for Modular<'_> {
    type Value = u64;

    fn value(self, integer: &IBig) -> u64 {
        self.ring.residue(integer)
    }

    fn inverse(self, coefficient: &IBig) -> Result<IBig, SequenceError> {
        let inverse = self.ring.inverse(self.value(coefficient));
        inverse.map(IBig::from).ok_or(SequenceError::NotReversibleModulo(self.ring.modulus()))
    }

    fn window(self, run: &Run, index: &UBig, count: usize) -> Result<Vec<u64>, Stopped> {
        let weights = self.weights(&run.coefficients, index)?;
        let terms = self.unroll(&run.coefficients, self.ring.residues(&run.first));
        let terms: Vec<_> = terms.take(weights.len() + count).collect();
        let term = |at| self.ring.dot(weights.iter().copied().zip(terms[at..].iter().copied()));
        Ok((0..count).map(term).collect())
    }

    fn weights(self, coefficients: &[IBig], index: &UBig) -> Result<Vec<u64>, Stopped> {
        let (ring, order) = (self.ring, coefficients.len());
        let coefficients = ring.residues(coefficients);
        let mut weights = vec![0; order];
        weights[0] = ring.one();
        for (done, bit) in (0..).zip((0..index.bit_len()).rev()) {
            self.budget.check(Progress::new(Unit::Steps, done))?;
            let mut square = vec![0; 2 * order];
            let add = |to: &mut u64, a, b| *to = ring.sub(*to, ring.neg(ring.mul(a, b)));
            for (i, &a) in (usize::from(index.bit(bit))..).zip(&weights) {
                (i..).zip(&weights).for_each(|(at, &b)| add(&mut square[at], a, b));
            }
            for top in (order..2 * order).rev() {
                let a = square[top];
                (1..).zip(&coefficients).for_each(|(lag, &c)| add(&mut square[top - lag], a, c));
            }
            weights.copy_from_slice(&square[..order]);
        }
        Ok(weights)
    }

    fn unroll(self, coefficients: &[IBig], window: Vec<u64>) -> Endless<u64> {
        let (ring, coefficients) = (self.ring, self.ring.residues(coefficients));
        let mut window = std::collections::VecDeque::from(window);
        Box::new(std::iter::from_fn(move || {
            let pairs = coefficients.iter().copied().zip(window.iter().rev().copied());
            window.push_back(ring.dot(pairs));
            window.pop_front()
        }))
    }
}
