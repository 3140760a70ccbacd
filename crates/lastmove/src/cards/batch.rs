//! Fusing peaks a vector at a time.
//!
//! **Idea.** Put a *post* on each side of every card, at heights such that a card is the sum of
//! its two posts. Fusing the peak `x ≤ m ≥ y` into `x − m + y` then just removes the two posts of
//! `m`, and a card is at least its left neighbour exactly when its right post is at least that
//! neighbour's left post. So one comparison and one compress fuse every peak in a vector, even
//! peaks that share a neighbour.
//!
//! **Invariant.** Each post is `height << INDEX_BITS | index`. Any two neighbouring posts that
//! survive enclose one block: their heights sum to its value and their indices differ by its length.
//!
//! **Cost.** A pass removes about two thirds of a random row, and passes stop once they remove
//! little, so all of them together are O(n). The stack in [`Valley`] finishes the job.

use super::valley::{Block, Valley};
use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

/// Cards in a batch: their posts stay in the first-level cache.
const BATCH: usize = 2040;
const INDEX_BITS: u32 = 11;
const INDEX_MASK: i64 = (1 << INDEX_BITS) - 1;
/// With cards in `-2^CARD_BITS..2^CARD_BITS`, a height is under `2^(CARD_BITS + INDEX_BITS)`.
const CARD_BITS: u32 = 63 - 2 * INDEX_BITS;
/// Below this many cards the stack is as quick.
const FEW: usize = 24;

/// Pushes `cards` on to `valley`, and returns their sum.
pub(super) fn push_all(valley: &mut Valley, cards: &[i64]) -> i128 {
    if cards.len() < 4 * FEW {
        return push_each(valley, cards);
    }
    let level = crate::simd::level();
    let mut posts = [0; BATCH + 1];
    let push_batch = |cards: &[i64]| {
        let posts = &mut posts[..=cards.len()];
        dispatch!(level, simd => push_batch(simd, valley, cards, posts))
    };
    cards.chunks(BATCH).map(push_batch).sum()
}

fn push_each(valley: &mut Valley, cards: &[i64]) -> i128 {
    cards.iter().for_each(|&card| valley.push(card.into()));
    cards.iter().copied().map(i128::from).sum()
}

#[simd]
fn push_batch<S: Simd>(simd: S, valley: &mut Valley, cards: &[i64], posts: &mut [i64]) -> i128 {
    let (sum, outliers) = cards.iter().fold((0_i64, 0), |(sum, outliers), card| {
        (sum.wrapping_add(*card), outliers | card.wrapping_add(1 << CARD_BITS) >> (CARD_BITS + 1))
    });
    if outliers != 0 {
        return push_each(valley, cards);
    }
    raise_posts(simd, cards, posts);
    let mut count = posts.len();
    while count > FEW {
        let before = count;
        count = remove_peaks(simd, &mut posts[..before]);
        if count * 8 > before * 7 {
            break;
        }
    }
    push_survivors(valley, &posts[..count]);
    sum.into()
}

/// Fills `posts`: each height is the card on its left less the height before.
#[inline(always)]
fn raise_posts<S: Simd>(simd: S, cards: &[i64], posts: &mut [i64]) {
    let lanes = S::i64s::LEN;
    let zero = S::i64s::splat(simd, 0);
    let signs = S::i64s::from_fn(simd, |lane| if lane % 2 == 0 { -1 } else { 0 });
    let mut indices = S::i64s::from_fn(simd, |lane| lane as i64 + 1);
    // The height before each vector, with the sign that it has in each lane.
    let mut carried = zero;
    posts[0] = 0;
    for (cards, posts) in cards.chunks_exact(lanes).zip(posts[1..].chunks_exact_mut(lanes)) {
        let mut heights = S::i64s::from_slice(simd, cards);
        heights -= heights.shift_elements_right::<1>(0);
        if lanes > 2 {
            heights += heights.shift_elements_right::<2>(0);
        }
        if lanes > 4 {
            heights += heights.shift_elements_right::<4>(0);
        }
        ((heights + carried) << INDEX_BITS | indices).store_slice(posts);
        carried += (S::i64s::splat(simd, heights.as_slice()[lanes - 1]) ^ signs) - signs;
        indices += lanes as i64;
    }
    for at in cards.len() / lanes * lanes..cards.len() {
        posts[at + 1] = (cards[at] - (posts[at] >> INDEX_BITS)) << INDEX_BITS | (at as i64 + 1);
    }
}

/// Removes both posts of every peak, in place, and returns how many posts are left.
#[inline(always)]
fn remove_peaks<S: Simd>(simd: S, posts: &mut [i64]) -> usize {
    let lanes = S::i64s::LEN;
    // Equal cards count as a rise in every other lane and as a fall between, so that a run of
    // them has peaks, and no two peaks touch. The later post wins a tie by its index.
    let ties_fall = S::i64s::from_fn(simd, |lane| if lane % 2 == 0 { 0 } else { INDEX_MASK });
    let (mut read, mut kept) = (0, 0);
    // Bit k: whether the card that begins at post `read + k - 1` rises above the one before it.
    let mut rises = 0;
    while let Some(window) = posts.get(read..read + lanes + 2) {
        let here = S::i64s::from_slice(simd, &window[..lanes]);
        let beyond = S::i64s::from_slice(simd, &window[2..]);
        rises = rises >> lanes | (here | ties_fall).simd_lt(beyond).to_bitmask() << 2;
        let peaks = rises & !(rises >> 1);
        let keep = !(peaks | peaks >> 1) & ((1 << lanes) - 1);
        let survivors = here.compress(S::mask64s::from_bitmask(simd, keep));
        survivors.store_slice(&mut posts[kept..kept + lanes]);
        kept += keep.count_ones() as usize;
        read += lanes;
    }
    // A peak in the last lane has its right post still ahead.
    read += usize::from(rises >> lanes == 0b01);
    posts.copy_within(read.., kept);
    kept + posts.len() - read
}

#[inline(never)]
fn push_survivors(valley: &mut Valley, posts: &[i64]) {
    for &[left, right] in posts.array_windows() {
        let value = ((left >> INDEX_BITS) + (right >> INDEX_BITS)).into();
        valley.push(Block { value, cards: ((right & INDEX_MASK) - (left & INDEX_MASK)) as u64 });
    }
}
