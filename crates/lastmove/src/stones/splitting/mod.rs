//! Grundy values of games that may split a heap: octal games and Grundy's game.

mod code;
mod proof;
mod rules;

pub use code::{OctalCode, OctalError};
pub(crate) use rules::Split;

use crate::{Budget, Progress, Stopped, Unit};
use proof::Proof;
use rules::Rules;

/// The memory that one heap takes, in all tables together.
const BYTES_PER_HEAP: u64 = 16;

/// A splitting game with the Grundy values found so far.
#[derive(Clone, Debug)]
pub(crate) struct Splitting {
    rules: Rules,
    values: Vec<u32>,
    proof: Proof,
}

impl Splitting {
    pub(crate) fn octal(code: &OctalCode) -> Self {
        Self { rules: Rules::octal(code), values: vec![0], proof: Proof::NotBefore(2) }
    }

    /// The theorem does not cover unequal splits, so this game never gets a period.
    pub(crate) fn grundys_game() -> Self {
        Self { rules: Rules::grundys_game(), values: vec![0], proof: Proof::NotBefore(usize::MAX) }
    }

    /// Extends the table until it holds `heap` or a period is proved, whichever comes first;
    /// `u64::MAX` asks for the period alone. After an error, another call carries on.
    pub(crate) fn extend_to(&mut self, heap: u64, budget: &Budget) -> Result<(), Stopped> {
        while let Proof::NotBefore(due) = self.proof {
            let done = self.values.len() as u64;
            if done > heap {
                break;
            }
            let progress = Progress::new(Unit::Heaps, done);
            budget.check(progress)?;
            budget.fit(done * BYTES_PER_HEAP, progress)?;
            self.values.push(self.rules.next_value(&self.values));
            if self.values.len() >= due {
                self.proof = proof::guy_smith(&self.values, self.rules.reach);
            }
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

    /// The moves of `heap`, by the amount taken and then by the smaller heap left. A split and its
    /// mirror image count once.
    pub(crate) fn moves(&self, heap: usize) -> impl Iterator<Item = Split> + '_ {
        self.rules.moves(heap)
    }
}
