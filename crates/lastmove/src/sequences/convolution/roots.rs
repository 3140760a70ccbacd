//! The roots of unity that a transform multiplies by.
//!
//! A transform splits `x^n - 1` down a binary tree. Node `k` of any level splits into
//! `x^h - w[k]` (node `2k`) and `x^h + w[k]` (node `2k + 1`). Where `a` and `b` share no bit,
//! `w[a + b] = w[a]·w[b]`, so the last three levels, which would be seven eighths of the table,
//! are multiplied out as they are needed. The tables of one length serve every shorter one.

use super::{LANES, Lanes};
use crate::sequences::ring::Ring;

/// The depth and place of each node in a tree of three levels.
pub(super) const SUBTREE: [(usize, usize); 7] =
    [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (2, 3)];

/// `w` for one direction, as the residues nearest to zero.
pub(super) struct Roots {
    /// `w[k]`, down to nodes of two vectors.
    pub(super) shallow: Vec<f64>,
    /// `w[k << (3 + depth)]` for each leaf `k` of eight vectors.
    pub(super) deep: [Vec<f64>; 3],
    /// `w[(lane << depth) + place]` for each node of the [`SUBTREE`].
    pub(super) by_lane: [Lanes; 7],
}

impl Roots {
    /// The tables for `length` points, where `root` has exactly that order.
    pub(super) fn new(ring: Ring, root: u64, length: usize) -> Self {
        let squares = std::iter::successors(Some(root), |&root| Some(ring.mul(root, root)));
        let mut by_bit: Vec<u64> = squares.take(length.ilog2() as usize - 1).collect();
        by_bit.reverse();
        let table = |shift: usize, count: usize| -> Vec<f64> {
            let mut table = Vec::with_capacity(count);
            table.push(1);
            for &factor in &by_bit[shift..][..count.ilog2() as usize] {
                (0..table.len()).for_each(|k| table.push(ring.mul(table[k], factor)));
            }
            table.into_iter().map(|root| ring.centred(root) as f64).collect()
        };
        let shallow = table(0, (length / (2 * LANES)).max(4 * LANES));
        let in_lanes = |(depth, place): (usize, usize)| {
            Lanes(std::array::from_fn(|lane| shallow[(lane << depth) + place]))
        };
        let deep = [3, 4, 5].map(|shift| table(shift, length / (LANES * LANES)));
        Self { by_lane: SUBTREE.map(in_lanes), deep, shallow }
    }
}

/// A root of unity of order `length`, a power of two, if one is quickly found. The modulus need
/// not be prime: a root whose `length / 2`-th power is -1 is all that a transform asks for.
pub(super) fn root_of_unity(ring: Ring, length: usize) -> Option<u64> {
    let (minus_one, length) = (ring.modulus() - 1, length as u64);
    if minus_one < length || !minus_one.is_multiple_of(length) {
        return None;
    }
    let mut candidates = (3..64).map(|base| ring.pow(base, minus_one / length));
    candidates.find(|&root| ring.pow(root, length / 2) == minus_one)
}

#[cfg(all(test, target_pointer_width = "64"))]
#[test]
fn every_prime_has_the_roots_of_the_longest_transform() {
    for prime in super::PRIMES {
        let ring = Ring::new(prime.try_into().unwrap());
        assert!(prime < 1 << 49 && ring.is_field());
        assert!(root_of_unity(ring, super::LONGEST as usize).is_some());
    }
}
