//! The losing heaps of a subtraction game, one bit a heap.
//!
//! A heap is a *member* of the plane if it is not excluded and no move reaches a member. With
//! nothing excluded, the members are the losing heaps.
//!
//! A block is first marked from all earlier blocks by [`pull`](super::pull). Only *near* moves,
//! shorter than a block, can then join two of its own heaps. Where members are sparse, each one
//! marks its successors; where they are dense, a word is solved at a time, by
//! [`word`](super::word). Pulling costs one vector load for each move and 512 heaps, and the
//! rest under a cycle a heap. Where [`Members`] are fewer than moves, they do the marking instead.

use std::collections::VecDeque;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::members::{Members, heaps_in};
use super::plan::Plan;
use super::pull::{BLOCK_BYTES, Block, Group, Marks};
use super::{BLOCK_HEAPS, BLOCK_ROWS, Meter};
use crate::{Stopped, parallel};

/// Words of zeros before a plane, for moves that reach only part of a block.
const PADDING: usize = BLOCK_ROWS + 8;

/// Computes the losing heaps of `rows[known..]`.
pub(super) fn extend(
    plan: &Plan,
    rows: &mut [u64],
    known: usize,
    meter: Meter,
) -> Result<(), Stopped> {
    let (history, new) = rows.split_at_mut(known);
    let mut plane = Plane::new(plan, crate::simd::level(), history, new.len());
    for (index, blocks) in new.as_chunks_mut().0.chunks_mut(plan.stretch()).enumerate() {
        meter.check((index * plan.stretch()) as u64 * BLOCK_HEAPS as u64)?;
        // Waking a thread pays only for a long pull.
        let shared = plan.len * blocks.len() >= 1 << 17;
        plane.advance(blocks, if shared { parallel::threads() } else { 1 });
    }
    Ok(())
}

pub(super) struct Plane<'a> {
    plan: &'a Plan,
    level: Level,
    words: Vec<[u8; 8]>,
    /// No byte before this one holds a member.
    first: usize,
    /// The members of the last block.
    density: u32,
    /// Kept until they are too many to pay.
    few_members: Option<Members<'a>>,
}

impl<'a> Plane<'a> {
    /// A plane that begins with `history` and will get `more` words.
    pub(super) fn new(plan: &'a Plan, level: Level, history: &[u64], more: usize) -> Self {
        let mut words = Vec::with_capacity(PADDING + history.len() + more);
        words.resize(PADDING, [0; 8]);
        words.extend(history.iter().map(|word| word.to_le_bytes()));
        let empty = history.iter().take_while(|&&word| word == 0).count();
        Self { plan, level, words, first: 8 * (PADDING + empty), density: 0, few_members: None }
    }

    /// Lets the plane mark from its members if they are few. That takes a byte for each stone of
    /// the largest move, which is little beside Grundy values but not beside outcomes.
    pub(super) fn listing_members(mut self) -> Self {
        let recent = self.words.len().saturating_sub(self.plan.largest / 64 + 1);
        let rows = self.words[recent..].iter().copied().map(u64::from_le_bytes);
        // As many members as moves are too many, so the rest need not be listed.
        let heaps: VecDeque<_> =
            heaps_in(rows).take(self.plan.len).map(|heap| 64 * recent + heap).collect();
        if self.plan.outnumbers(heaps.len()) {
            self.few_members = Some(Members { successors: self.plan.all_successors(), heaps });
        }
        self
    }

    /// Solves the next blocks. They come with the excluded heaps set, and leave as the members.
    /// Returns how many those are.
    pub(super) fn advance(&mut self, blocks: &mut [Block], threads: usize) -> usize {
        let (level, groups) = (self.level, &self.plan.far_groups);
        let start = 8 * self.words.len();
        self.words.resize(self.words.len() + blocks.len() * BLOCK_ROWS, [0; 8]);
        self.few_members.take_if(|members| !self.plan.outnumbers(members.heaps.len()));
        if self.few_members.is_some() {
            return dispatch!(level, simd => solve_all(simd, self, &[], start, blocks));
        }
        // A move longer than all these blocks needs none of them solved first.
        let span = size_of_val(blocks);
        let (inner, outer) =
            groups.split_at(groups.partition_point(|g| g.smallest_offset() < span));
        let tile = blocks.len().div_ceil(threads);
        parallel::for_each(blocks.chunks_mut(tile).enumerate(), |(index, blocks)| {
            let start = start + index * tile * BLOCK_BYTES;
            dispatch!(level, simd => pull_all(simd, self, outer, start, blocks));
        });
        dispatch!(level, simd => solve_all(simd, self, inner, start, blocks))
    }

    /// Marks the block at byte `at` by `groups`, or until all of it is marked.
    #[inline(always)]
    fn pull<S: Simd>(&self, simd: S, groups: &[Group], at: usize, block: &mut Block) {
        let mut marks = Marks::load(simd, block);
        for group in groups {
            if marks.is_full() {
                break;
            }
            group.pull(simd, self.words.as_flattened(), self.first, at, &mut marks);
        }
        marks.store(block);
    }

    /// Whether the next block should be cheaper by words than by members.
    fn is_dense(&self) -> bool {
        let by_words = 2 * self.plan.near.len() + if self.plan.tiny == 0 { 0 } else { 35 };
        BLOCK_ROWS * by_words < 400 + 12 * self.density as usize
    }

    #[inline(always)]
    fn solve_by_members<S: Simd>(&mut self, simd: S, at: usize, block: &mut Block) {
        let mut marks = Marks::load(simd, block);
        if let Some(members) = &mut self.few_members {
            members.mark(simd, at, &mut marks);
            marks.store(block);
        }
        let (words, mut open_rows) = (&mut self.words[at / 8..][..BLOCK_ROWS], marks.open_rows());
        while open_rows != 0 {
            let row = open_rows.trailing_zeros() as usize % BLOCK_ROWS;
            let (mut unmarked, mut members) = (!block[row], 0_u64);
            while unmarked != 0 {
                let bit = unmarked.trailing_zeros() as usize;
                members |= 1 << bit;
                unmarked &= !((self.plan.tiny | 1) << bit);
                let member = 8 * at + 64 * row + bit;
                self.plan.near_successors.mark(simd, member, at, &mut marks);
                if let Some(members) = &mut self.few_members {
                    members.heaps.push_back(member);
                }
            }
            marks.store(block);
            words[row] = members.to_le_bytes();
            open_rows &= open_rows - 1;
        }
    }

    #[inline(always)]
    fn solve_by_words(&mut self, at: usize, block: &Block) {
        let solver = self.plan.word_solver();
        for (row, &marked) in (at / 8..).zip(block) {
            let recent: &[_; BLOCK_ROWS + 1] = self.words[..=row].last_chunk().expect("padding");
            let mut marked = marked;
            // The shortest moves come last, as they wait for the latest word.
            for &amount in self.plan.near.iter().rev() {
                let (upper, shift) =
                    (BLOCK_ROWS - usize::from(amount) / 64 % BLOCK_ROWS, amount % 64);
                let [lower, upper] = [recent[upper - 1], recent[upper]].map(u64::from_le_bytes);
                marked |= upper << shift | lower >> 1 >> (63 - shift);
            }
            self.words[row] = solver.members(marked).to_le_bytes();
        }
    }
}

/// Group by group, so that the part of the plane that a group reads stays in the cache.
#[simd]
fn pull_all<S: Simd>(simd: S, plane: &Plane, groups: &[Group], start: usize, blocks: &mut [Block]) {
    for group in groups.chunks(1) {
        for (index, block) in blocks.iter_mut().enumerate() {
            plane.pull(simd, group, start + index * BLOCK_BYTES, block);
        }
    }
}

#[simd]
fn solve_all<S: Simd>(
    simd: S,
    plane: &mut Plane,
    groups: &[Group],
    start: usize,
    blocks: &mut [Block],
) -> usize {
    let mut count = 0;
    for (index, block) in blocks.iter_mut().enumerate() {
        let at = start + index * BLOCK_BYTES;
        plane.pull(simd, groups, at, block);
        if plane.few_members.is_some() {
            plane.solve_by_members(simd, at, block);
        } else if plane.is_dense() {
            plane.solve_by_words(at, block);
        } else {
            plane.pull(simd, &plane.plan.near_groups, at, block);
            plane.solve_by_members(simd, at, block);
        }
        plane.density = 0;
        for (members, word) in block.iter_mut().zip(&plane.words[at / 8..]) {
            *members = u64::from_le_bytes(*word);
            plane.density += members.count_ones();
        }
        if plane.first == at && plane.density == 0 {
            plane.first += BLOCK_BYTES;
        }
        count += plane.density as usize;
    }
    count
}
