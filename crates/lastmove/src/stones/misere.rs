//! Misère play by exact search of whole positions, since its heaps do not add up by XOR.
//!
//! A position is a multiset of the heaps that still have a move. The search is depth-first on a
//! stack of its own, stops at the first winning move and remembers every position it has decided.
//! Time and memory follow the number of positions met.

use rustc_hash::FxHashMap;

use super::cuts::{Cut, Cuts, Takes};
use super::{Game, Rule, StonesError};
use crate::{Budget, Progress, Unit};

/// How many heaps there are of each size, by ascending size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Position(Vec<(u32, u32)>);

impl Position {
    fn add(&mut self, heap: u32) {
        match self.0.binary_search_by_key(&heap, |&(size, _)| size) {
            Ok(at) => self.0[at].1 += 1,
            Err(at) => self.0.insert(at, (heap, 1)),
        }
    }

    fn remove(&mut self, heap: u32) {
        let at = self.0.partition_point(|&(size, _)| size < heap);
        self.0[at].1 -= 1;
        if self.0[at].1 == 0 {
            self.0.remove(at);
        }
    }

    /// Its cost in the table, which doubles as it grows, or on the stack.
    fn bytes(&self) -> u64 {
        (128 + size_of_val(&self.0[..])) as u64
    }
}

/// A position whose moves are being tried: those of the heap size at `at`, from `cuts` on.
struct Frame {
    position: Position,
    at: usize,
    cuts: Cuts,
}

#[derive(Debug)]
pub(super) struct Search {
    takes: Takes,
    first_wins: FxHashMap<Position, bool>,
    bytes: u64,
}

impl Search {
    pub(super) fn new(rule: Rule) -> Self {
        let first_wins = FxHashMap::from_iter([(Position::default(), true)]);
        Self { takes: Takes::new(rule), first_wins, bytes: 0 }
    }

    /// Fails if `stones` in all are too many to search.
    pub(super) fn admit(stones: u64) -> Result<(), StonesError> {
        if stones > Game::MAX_SEARCHED_STONES { Err(StonesError::TooLargeToSearch) } else { Ok(()) }
    }

    pub(super) fn position(
        &mut self,
        heaps: impl IntoIterator<Item = u64>,
        budget: &Budget,
    ) -> Result<Position, StonesError> {
        let (mut position, mut stones) = (Position::default(), 0_u64);
        for heap in heaps {
            if self.takes.is_live(heap, budget)? {
                stones = stones.saturating_add(heap);
                Self::admit(stones)?;
                position.add(heap as u32);
            }
        }
        Ok(position)
    }

    /// Writes to `next` the position after `cut` is made in one heap of `position`.
    pub(super) fn play(
        &mut self,
        position: &Position,
        cut: Cut,
        next: &mut Position,
        budget: &Budget,
    ) -> Result<(), StonesError> {
        next.0.clone_from(&position.0);
        next.remove((cut.take + cut.smaller + cut.larger) as u32);
        for heap in [cut.smaller, cut.larger] {
            if heap > 0 && self.takes.is_live(heap, budget)? {
                next.add(heap as u32);
            }
        }
        Ok(())
    }

    pub(super) fn first_wins(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<bool, StonesError> {
        let (mut stack, mut stack_bytes) = (Vec::<Frame>::new(), 0);
        let mut next = position.clone();
        // Each round begins with `next` one move from the top of the stack.
        for round in 1_u64.. {
            if round.is_multiple_of(1 << 10) {
                let progress = Progress::new(Unit::Positions, self.first_wins.len() as u64);
                budget.check(progress)?;
                budget.fit(self.bytes + stack_bytes, progress)?;
            }
            let mut wins = match self.first_wins.get(&next) {
                Some(&wins) if stack.is_empty() => return Ok(wins),
                Some(&wins) => !wins,
                None => {
                    let cuts = Cuts::of(next.0[0].0.into());
                    stack_bytes += next.bytes();
                    stack.push(Frame { position: next.clone(), at: 0, cuts });
                    false
                }
            };
            while let Some(frame) = stack.last_mut() {
                if !wins && let Some(cut) = self.next_cut(frame, budget)? {
                    self.play(&frame.position, cut, &mut next, budget)?;
                    break;
                }
                let decided = std::mem::take(&mut frame.position);
                stack.pop();
                stack_bytes -= decided.bytes();
                self.bytes += decided.bytes();
                self.first_wins.insert(decided, wins);
                if stack.is_empty() {
                    return Ok(wins);
                }
                wins = !wins;
            }
        }
        unreachable!("every move leaves a smaller position")
    }

    fn next_cut(&mut self, frame: &mut Frame, budget: &Budget) -> Result<Option<Cut>, StonesError> {
        loop {
            if let Some(cut) = frame.cuts.next(&mut self.takes, budget)? {
                return Ok(Some(cut));
            }
            frame.at += 1;
            let Some(&(heap, _)) = frame.position.0.get(frame.at) else { return Ok(None) };
            frame.cuts = Cuts::of(heap.into());
        }
    }
}
