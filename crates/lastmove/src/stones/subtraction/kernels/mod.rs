//! The kernels that compute new rows from old ones, and the choice among them.
//!
//! | Kernel | Gives | Best for |
//! |---|---|---|
//! | [`plane`] | outcomes | nearly every set |
//! | [`sparse`] | outcomes | thousands of moves and few losing heaps |
//! | [`one_hot`] | Grundy values below 64 | up to a hundred moves or so |
//! | [`layers`] | Grundy values | many moves |
//! | [`runs`] | either | long ranges of moves |
//!
//! None keeps any state, so each stretch of rows goes to the one that should be fastest on it.

mod layers;
mod members;
mod one_hot;
mod plan;
mod plane;
mod pull;
mod runs;
mod sparse;
#[cfg(test)]
mod tests;
mod word;

use std::sync::OnceLock;

use super::row::{GrundyRow, OutcomeRow, ROW, Row};
use crate::stones::amounts;
use crate::{Budget, Progress, Stopped, Unit};
use plan::Plan;

/// Kernels add whole blocks of this many rows.
pub(super) const BLOCK_ROWS: usize = 32;
pub(crate) const BLOCK_HEAPS: usize = BLOCK_ROWS * ROW as usize;

/// The amounts of a game up to a limit, with what kernels derive from them.
#[derive(Default)]
pub(crate) struct Moves {
    amounts: Vec<u64>,
    limit: u64,
    runs: usize,
    plan: OnceLock<Plan>,
}

impl Moves {
    pub(super) fn new(amounts: Vec<u64>, limit: u64) -> Self {
        Self { runs: amounts::runs(&amounts).count(), amounts, limit, plan: OnceLock::new() }
    }

    /// Whether there are so many that Grundy values may be shared among threads.
    pub(super) fn are_many(&self) -> bool {
        self.amounts.len() > 128
    }

    pub(super) fn limit(&self) -> u64 {
        self.limit
    }

    fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| Plan::new(&self.amounts))
    }

    // Each kernel's cost, in processor cycles a heap, roughly.

    fn plane_cost(&self) -> f32 {
        0.5 + self.amounts.len() as f32 / 350.0
    }

    /// On two cores.
    fn layers_cost(&self, largest_value: u32) -> f32 {
        let values = (largest_value + 1) as f32;
        let by_members =
            20.0 + 0.5 * values + self.amounts.last().map_or(0.0, |&it| it as f32 / 350.0);
        0.6 * (20.0 + by_members.min(values * self.plane_cost()))
    }

    fn one_hot_cost(&self, largest_value: u32) -> f32 {
        let below = |bound| self.amounts.partition_point(|&amount| amount < bound) as f32;
        // A long move reaches past the cache, where a plane still fits.
        let loads = 4.0 * self.amounts.len() as f32 - 3.0 * below(1 << 17);
        below(one_hot::LANES as u64) + loads * largest_value.max(16) as f32 / 400.0
    }

    fn runs_cost(&self) -> f32 {
        15.0 + 6.0 * self.runs as f32
    }
}

pub(super) fn extend_outcomes(
    moves: &Moves,
    rows: &mut [OutcomeRow],
    known: usize,
    meter: Meter,
) -> Result<(), Stopped> {
    if moves.runs_cost() < moves.plane_cost() {
        runs::extend(&moves.amounts, rows, known, meter)
    } else if moves.amounts.len() > 2000
        && rows.len() <= sparse::MOST_ROWS
        && are_sparse(&rows[..known])
    {
        sparse::extend(&moves.amounts, rows, known, meter)
    } else {
        plane::extend(moves.plan(), rows, known, meter)
    }
}

/// Whether so few heaps lose that marking from each beats reading them all.
fn are_sparse(rows: &[OutcomeRow]) -> bool {
    Row::tally(rows).losing * 200_u8 < (rows.len() as u64 * ROW).into()
}

pub(super) fn extend_grundy(
    moves: &Moves,
    rows: &mut [GrundyRow],
    mut known: usize,
    meter: Meter,
) -> Result<(), Stopped> {
    let mut largest = Row::tally(&rows[known.saturating_sub(128)..known]).largest;
    if largest < one_hot::VALUES
        && moves.one_hot_cost(largest) < moves.layers_cost(largest).min(moves.runs_cost())
    {
        known = one_hot::extend(&moves.amounts, rows, known, largest, meter)?;
        largest = one_hot::VALUES;
    }
    if known == rows.len() {
        Ok(())
    } else if moves.runs_cost() < moves.layers_cost(largest) {
        runs::extend(&moves.amounts, rows, known, meter)
    } else {
        layers::extend(moves.plan(), rows, known, meter)
    }
}

/// Reports a kernel's progress in heaps of the whole game.
#[derive(Clone, Copy)]
pub(crate) struct Meter<'a> {
    pub(super) budget: &'a Budget<'a>,
    start: Progress,
}

impl<'a> Meter<'a> {
    /// For work on the way to heap `goal`; `u64::MAX` stands for a period.
    pub(super) fn new(budget: &'a Budget<'a>, goal: u64) -> Self {
        Self { budget, start: Progress { unit: Unit::Heaps, done: 0, total: goal.checked_add(1) } }
    }

    /// For work that begins at `row`.
    pub(super) fn from(self, row: u64) -> Self {
        Self { start: Progress { done: row * ROW, ..self.start }, ..self }
    }

    pub(super) fn check(&self, new_heaps: u64) -> Result<(), Stopped> {
        let done = (self.start.done + new_heaps).min(self.start.total.unwrap_or(u64::MAX));
        self.budget.check(Progress { done, ..self.start })
    }
}
