//! Grundy values of games that may split a heap: octal games and Grundy's game.
//!
//! By the definition in [`rules`], a heap costs time in proportion to its size. Past the first few
//! hundred, heaps are solved in [`stage`]s, by three means in turn:
//!
//! 1. the [`sieve`] finds most options of 504 heaps at once, from bit [`planes`];
//! 2. [`marks`] add single splits, which completes the [`rows`] of options for every value that the
//!    game's [`classes`] call common;
//! 3. the [`search`] settles the few values that the [`solver`] still lacks, over all splits.
//!
//! The table stops growing as soon as it holds a [`proof`] of its period.

mod classes;
mod code;
mod forecast;
mod layout;
mod marks;
mod planes;
mod proof;
mod rows;
mod rules;
mod search;
mod sieve;
mod solver;
mod stage;
#[cfg(test)]
mod tests;

pub use code::{OctalCode, OctalError};

use crate::{Budget, Progress, Stopped, Unit, memory, simd};
use layout::{Layout, table_bytes};
use proof::Proof;
use rules::Rules;
use stage::Stage;

/// About the most splits that may be searched between two checks of the budget.
const SPLITS_PER_CHECK: usize = 1 << 29;

/// A splitting game with the Grundy values found so far.
#[derive(Clone, Debug)]
pub(crate) struct Splitting {
    rules: Rules,
    values: Vec<u32>,
    proof: Proof,
    stage: Option<Stage>,
}

impl Splitting {
    pub(crate) fn octal(code: &OctalCode) -> Self {
        Self { rules: Rules::octal(code), values: vec![0], proof: Proof::NotBefore(2), stage: None }
    }

    /// The theorem does not cover unequal splits, so this game never gets a period.
    pub(crate) fn grundys_game() -> Self {
        let proof = Proof::NotBefore(usize::MAX);
        Self { rules: Rules::grundys_game(), values: vec![0], proof, stage: None }
    }

    /// Extends the table until it holds `heap` or a period is proved, whichever comes first;
    /// `u64::MAX` asks for the period alone. After an error, another call carries on.
    pub(crate) fn extend_to(&mut self, heap: u64, budget: &Budget) -> Result<(), Stopped> {
        let goal = usize::try_from(heap).unwrap_or(usize::MAX).saturating_add(1);
        while let Proof::NotBefore(due) = self.proof
            && self.values.len() < goal
        {
            self.step(goal.min(due), budget)?;
            if self.values.len() == due {
                self.proof = proof::guy_smith(&self.values, self.rules.reach);
            }
        }
        Ok(())
    }

    /// Does a short piece of work, on the way to a table of `len` values.
    fn step(&mut self, len: usize, budget: &Budget) -> Result<(), Stopped> {
        let Self { rules, values, stage, .. } = self;
        let progress = Progress::new(Unit::Heaps, values.len() as u64);
        budget.check(progress)?;
        stage.take_if(|stage| stage.is_over(values));
        if stage.is_none()
            && let Some(layout) = Layout::after(rules, values)
        {
            budget.fit(layout.bytes(), progress)?;
            let more = layout.end - values.len();
            memory::reserve(values, more);
            *stage = Some(Stage::new(rules, layout, values));
        }
        if let Some(stage) = stage {
            let heaps =
                SPLITS_PER_CHECK / rules.half(values.len()) / rules.leaving_two.len().max(1);
            stage.advance(simd::level(), rules, values, len.min(values.len() + 1 + heaps));
        } else {
            budget.fit(table_bytes(values.len()), progress)?;
            values.push(rules.next_value(values));
        }
        Ok(())
    }

    /// The Grundy values of heaps 0, 1, ... so far. With a period, they cover it at least twice.
    pub(crate) fn values(&self) -> &[u32] {
        &self.values
    }

    /// The least preperiod and period of the Grundy values, once they are proved.
    pub(crate) fn period(&self) -> Option<(usize, usize)> {
        match self.proof {
            Proof::Found { preperiod, period } => Some((preperiod, period)),
            Proof::NotBefore(_) => None,
        }
    }
}
