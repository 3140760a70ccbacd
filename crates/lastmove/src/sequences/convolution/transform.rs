//! The number-theoretic transform modulo an odd `p < 2^49`, in O(n log n).
//!
//! The tree of [`Roots`] is walked depth first, two levels a pass, so all but the top passes stay
//! in cache. A leaf is eight vectors: three levels across them, a transposition, and three more.
//! Values come out in that scrambled order, which products do not mind and the inverse undoes.
//!
//! Residues are signed and only loosely reduced. In units of `p`, a product `a·w` needs
//! `|a·w| < 4` and is at most `1/2 + |a·w|/8`, and a root is at most 0.54. With one reduction a
//! butterfly, it follows that values of at most 1.9 stay so going forward, and values of at most
//! 1.4 stay so going back. A product of two transformed values is thus in range, and below 1.

use fearless_simd::{f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::lanes::{Floats, registers};
use super::roots::{Roots, SUBTREE};
use super::{Divisor, LANES, Lanes};

/// Replaces a polynomial by its values at the roots under `node`, which is 0 for a whole
/// transform. `data` is a power of two of vectors, at least eight.
#[simd]
pub(super) fn forward<S: Simd>(
    simd: S,
    prime: u64,
    roots: &Roots,
    node: usize,
    data: &mut [Lanes],
) {
    let (prime, leaves) = (Divisor::new(simd, prime), data.len() / LANES);
    if leaves.ilog2() % 2 == 1 {
        halves(simd, prime, roots.shallow[node], data);
    }
    for (place, leaf) in (0..leaves).zip(node * leaves..) {
        for level in (1..=(place | leaves).trailing_zeros() / 2).rev() {
            let block = &mut data[place * LANES..][..LANES << (2 * level)];
            quarters::<S, true>(simd, prime, roots, leaf >> (2 * level), block);
        }
        let block = &mut data[place * LANES..][..LANES];
        let w = shallow_roots(simd, roots, leaf);
        for lane in registers::<S>() {
            store(split_eight(prime, load(simd, block, lane), w), block, lane);
        }
        transpose(simd, block);
        for lane in registers::<S>() {
            let w = deep_roots(simd, prime, roots, leaf, lane);
            store(split_eight(prime, load(simd, block, lane), w), block, lane);
        }
    }
}

/// Undoes a whole [`forward`], given the inverse roots, but leaves a factor of the length.
#[simd]
pub(super) fn inverse<S: Simd>(simd: S, prime: u64, roots: &Roots, data: &mut [Lanes]) {
    let (prime, leaves) = (Divisor::new(simd, prime), data.len() / LANES);
    for leaf in 0..leaves {
        let end = (leaf + 1) * LANES;
        let block = &mut data[leaf * LANES..end];
        for lane in registers::<S>() {
            let w = deep_roots(simd, prime, roots, leaf, lane);
            store(join_eight(prime, load(simd, block, lane), w), block, lane);
        }
        transpose(simd, block);
        let w = shallow_roots(simd, roots, leaf);
        for lane in registers::<S>() {
            store(join_eight(prime, load(simd, block, lane), w), block, lane);
        }
        for level in 1..=(leaf + 1).trailing_zeros() / 2 {
            let block = &mut data[end - (LANES << (2 * level))..end];
            quarters::<S, false>(simd, prime, roots, leaf >> (2 * level), block);
        }
    }
    if leaves.ilog2() % 2 == 1 {
        halves(simd, prime, 1.0, data);
    }
}

/// The top level alone. With a root of 1 it is the same in both directions.
#[inline(always)]
fn halves<S: Simd>(simd: S, prime: Divisor<S::f64s>, root: f64, data: &mut [Lanes]) {
    let (root, (low, high)) = (S::f64s::splat(simd, root), data.split_at_mut(data.len() / 2));
    for (low, high) in low.iter_mut().zip(high) {
        for lane in registers::<S>() {
            let [a, b] = [low.register(simd, lane), high.register(simd, lane)];
            let [a, b] = split_two(prime, prime.reduce(a), b, root);
            low.set_register(lane, a);
            high.set_register(lane, b);
        }
    }
}

/// Two levels from `node` down, over the whole of its `block`.
#[inline(always)]
fn quarters<S: Simd, const FORWARD: bool>(
    simd: S,
    prime: Divisor<S::f64s>,
    roots: &Roots,
    node: usize,
    block: &mut [Lanes],
) {
    let w = [
        S::f64s::splat(simd, roots.shallow[node]),
        S::f64s::splat(simd, roots.shallow[2 * node]),
        S::f64s::splat(simd, roots.shallow[2 * node + 1]),
    ];
    let quarter = block.len() / 4;
    let (low, high) = block.split_at_mut(2 * quarter);
    let ((a, b), (c, d)) = (low.split_at_mut(quarter), high.split_at_mut(quarter));
    for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
        for lane in registers::<S>() {
            let x = [
                a.register(simd, lane),
                b.register(simd, lane),
                c.register(simd, lane),
                d.register(simd, lane),
            ];
            let y = if FORWARD { split_four(prime, x, w) } else { join_four(prime, x, w) };
            a.set_register(lane, y[0]);
            b.set_register(lane, y[1]);
            c.set_register(lane, y[2]);
            d.set_register(lane, y[3]);
        }
    }
}

#[inline(always)]
fn split_two<V: Floats>(prime: Divisor<V>, a: V, b: V, w: V) -> [V; 2] {
    let product = prime.mul(b, w);
    [a + product, a - product]
}

#[inline(always)]
fn join_two<V: Floats>(prime: Divisor<V>, a: V, b: V, w: V) -> [V; 2] {
    [a + b, prime.mul(a - b, w)]
}

#[inline(always)]
fn split_four<V: Floats>(prime: Divisor<V>, x: [V; 4], w: [V; 3]) -> [V; 4] {
    let [a, c] = split_two(prime, prime.reduce(x[0]), x[2], w[0]);
    let [b, d] = split_two(prime, x[1], x[3], w[0]);
    let ([a, b], [c, d]) = (split_two(prime, a, b, w[1]), split_two(prime, c, d, w[2]));
    [a, b, c, d]
}

#[inline(always)]
fn join_four<V: Floats>(prime: Divisor<V>, x: [V; 4], w: [V; 3]) -> [V; 4] {
    let ([a, b], [c, d]) = (join_two(prime, x[0], x[1], w[1]), join_two(prime, x[2], x[3], w[2]));
    let ([a, c], [b, d]) = (join_two(prime, a, c, w[0]), join_two(prime, b, d, w[0]));
    [prime.reduce(a), b, c, d]
}

/// Only the first vector of each half is reduced, by [`split_four`]. The others reach 3.2, but
/// are then multiplied by a root.
#[inline(always)]
fn split_eight<V: Floats>(prime: Divisor<V>, mut x: [V; 8], w: [V; 7]) -> [V; 8] {
    for i in 0..4 {
        [x[i], x[i + 4]] = split_two(prime, x[i], x[i + 4], w[0]);
    }
    let [a, b, c, d] = split_four(prime, [x[0], x[1], x[2], x[3]], [w[1], w[3], w[4]]);
    let [e, f, g, h] = split_four(prime, [x[4], x[5], x[6], x[7]], [w[2], w[5], w[6]]);
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
fn join_eight<V: Floats>(prime: Divisor<V>, x: [V; 8], w: [V; 7]) -> [V; 8] {
    let [a, b, c, d] = join_four(prime, [x[0], x[1], x[2], x[3]], [w[1], w[3], w[4]]);
    let [e, f, g, h] = join_four(prime, [x[4], x[5], x[6], x[7]], [w[2], w[5], w[6]]);
    let mut x = [a, b, c, d, e, f, g, h];
    for i in 0..4 {
        let [sum, product] = join_two(prime, x[i], x[i + 4], w[0]);
        [x[i], x[i + 4]] = [prime.reduce(sum), product];
    }
    x
}

#[inline(always)]
fn shallow_roots<S: Simd>(simd: S, roots: &Roots, leaf: usize) -> [S::f64s; 7] {
    let mut w = [S::f64s::splat(simd, 0.0); 7];
    for (w, &(depth, place)) in w.iter_mut().zip(&SUBTREE) {
        *w = S::f64s::splat(simd, roots.shallow[(leaf << depth) + place]);
    }
    w
}

#[inline(always)]
fn deep_roots<S: Simd>(
    simd: S,
    prime: Divisor<S::f64s>,
    roots: &Roots,
    leaf: usize,
    lane: usize,
) -> [S::f64s; 7] {
    let mut w = [S::f64s::splat(simd, 0.0); 7];
    for node in 0..7 {
        let of_leaf = S::f64s::splat(simd, roots.deep[SUBTREE[node].0][leaf]);
        w[node] = prime.mul(roots.by_lane[node].register(simd, lane), of_leaf);
    }
    w
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, block: &mut [Lanes]) {
    let mut x = [f64x8::splat(simd, 0.0); 8];
    for i in 0..8 {
        x[i] = block[i].get(simd);
    }
    let x = riffle(riffle(riffle(x)));
    for i in 0..8 {
        block[i].set(x[i]);
    }
}

#[inline(always)]
fn riffle<S: Simd>(x: [f64x8<S>; 8]) -> [f64x8<S>; 8] {
    let mut y = x;
    for i in 0..4 {
        (y[2 * i], y[2 * i + 1]) = x[i].interleave(x[i + 4]);
    }
    y
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &[Lanes], lane: usize) -> [S::f64s; 8] {
    let mut x = [S::f64s::splat(simd, 0.0); 8];
    for i in 0..8 {
        x[i] = block[i].register(simd, lane);
    }
    x
}

#[inline(always)]
fn store<V: Floats>(x: [V; 8], block: &mut [Lanes], lane: usize) {
    for i in 0..8 {
        block[i].set_register(lane, x[i]);
    }
}
