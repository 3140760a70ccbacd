//! Rows past the start of a tape, in bounded memory.
//!
//! Only one stretch of rows is held. Evenly spaced snapshots of the window let any earlier stretch
//! be computed again; when they outgrow their share of memory, every other one is dropped. So a
//! look back costs a small fixed fraction of the work done so far.

use super::kernels::{Meter, Moves};
use super::row::Row;
use crate::Stopped;
use crate::stones::sequence::Tally;

const SNAPSHOT_BYTES: usize = if cfg!(test) { 1 << 10 } else { 8 << 20 };

/// Consecutive rows, at least as many as fix the next.
#[derive(Clone)]
pub(super) struct Stretch<R> {
    pub(super) first: u64,
    pub(super) rows: Vec<R>,
    /// Of all the rows before `first`.
    pub(super) before: Tally,
}

impl<R> Stretch<R> {
    fn end(&self) -> u64 {
        self.first + self.rows.len() as u64
    }
}

pub(super) struct Reel<R> {
    current: Stretch<R>,
    snapshots: Vec<Stretch<R>>,
    /// The rows from one snapshot to the next.
    spacing: u64,
    /// The rows that one stretch shares with the next, and the rows that it adds.
    history: usize,
    stride: usize,
    len: u64,
}

impl<R: Row> Reel<R> {
    pub(super) fn after(kept: &[R], history: u64, stride: u64) -> Self {
        let (before, rows) = kept.split_at(kept.len() - history as usize);
        let current =
            Stretch { first: before.len() as u64, rows: rows.to_vec(), before: R::tally(before) };
        let (snapshots, len) = (vec![current.clone()], current.end());
        Self {
            current,
            snapshots,
            spacing: stride,
            history: rows.len(),
            stride: stride as usize,
            len,
        }
    }

    /// The end of the furthest stretch so far.
    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// The stretch that holds the `need` rows from `row` on; `need` is at most the history.
    pub(super) fn seek(
        &mut self,
        row: u64,
        need: u64,
        moves: &Moves,
        meter: Meter,
    ) -> Result<&Stretch<R>, Stopped> {
        if row < self.current.first || self.current.end() < row + need {
            let nearest = &self.snapshots[self.snapshots.partition_point(|s| s.first <= row) - 1];
            if !(nearest.first..=row).contains(&self.current.first) {
                self.current = nearest.clone();
            }
            while self.current.end() < row + need {
                self.turn(moves, meter)?;
            }
        }
        Ok(&self.current)
    }

    fn turn(&mut self, moves: &Moves, meter: Meter) -> Result<(), Stopped> {
        let passed = self.current.rows.len() - self.history;
        self.current.before += R::tally(&self.current.rows[..passed]);
        self.current.rows.drain(..passed);
        self.current.first += passed as u64;
        self.take_snapshot_if_due();

        let (meter, rows) = (meter.from(self.current.end()), &mut self.current.rows);
        rows.resize(self.history + self.stride, R::BLANK);
        R::extend(moves, rows, self.history, meter).inspect_err(|_| rows.truncate(self.history))?;
        self.len = self.len.max(self.current.end());
        Ok(())
    }

    fn take_snapshot_if_due(&mut self) {
        let count = self.snapshots.len();
        if self.current.first != self.snapshots[0].first + count as u64 * self.spacing {
            return;
        }
        self.snapshots.push(self.current.clone());
        let each = size_of::<Stretch<R>>() + size_of_val(&self.current.rows[..]);
        if count >= 4 && count * each > SNAPSHOT_BYTES {
            self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }
}
