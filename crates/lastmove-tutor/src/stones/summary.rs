//! What a table comes to.

use super::sentences::Sentence;
use crate::{Answer, Language, Phrase, Quoted};
use lastmove::stones::{Game, StonesError, Summary, Values};
use lastmove::{Budget, UBig};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::fmt;

/// The count of losing heaps up to a size, and for Grundy values their largest and their sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SummaryAnswer {
    /// The last heap counted; the first is 0.
    pub last: UBig,
    /// The totals.
    pub summary: Summary,
}

impl SummaryAnswer {
    /// Sums up heaps 0 to `last`.
    pub fn new(
        game: &mut Game,
        values: Values,
        last: UBig,
        budget: &Budget,
    ) -> Result<Self, StonesError> {
        Ok(Self { summary: game.summary(values, &last, budget)?, last })
    }
}

impl Answer for SummaryAnswer {
    fn write(&self, out: &mut fmt::Formatter<'_>, language: Language) -> fmt::Result {
        let losing = Sentence::LosingHeaps { count: &self.summary.losing_heaps, last: &self.last };
        out.write_str(&losing.say(language))?;
        match &self.summary.grundy {
            Some(grundy) => write!(out, "\n{}", Sentence::GrundyTotals(grundy).say(language)),
            None => Ok(()),
        }
    }
}

impl Serialize for SummaryAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("losing_heaps", &Quoted(&self.summary.losing_heaps))?;
        if let Some(grundy) = &self.summary.grundy {
            object.serialize_entry("largest_value", &Quoted(&grundy.largest_value))?;
            object.serialize_entry("sum_of_values", &Quoted(&grundy.sum_of_values))?;
        }
        object.end()
    }
}
