//! Answers that are one number.

use crate::{Answer, Language};
use lastmove::sequences::{Recurrence, SequenceError};
use lastmove::{Budget, IBig};
use serde::Serialize;
use std::fmt;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

/// One term of a recurrence, exact or modular.
///
/// ```
/// use lastmove::{Budget, sequences::Recurrence};
/// use lastmove_tutor::sequences::TermAnswer;
///
/// let answer = TermAnswer::new(Recurrence::fibonacci(), 10.into(), None, &Budget::default())?;
/// assert_eq!(answer.value, "55");
/// # Ok::<(), lastmove::sequences::SequenceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TermAnswer {
    /// The sequence asked about.
    #[serde(skip)]
    pub recurrence: Recurrence,
    /// The index asked for.
    #[serde(skip)]
    pub index: IBig,
    /// The modulus, unless the term is exact.
    #[serde(skip)]
    pub modulus: Option<NonZeroU64>,
    /// The term in decimal.
    pub value: String,
}

impl TermAnswer {
    /// Answers at the cost of [`Recurrence::term_decimal`] or [`Recurrence::term_mod`].
    pub fn new(
        recurrence: Recurrence,
        index: IBig,
        modulus: Option<NonZeroU64>,
        budget: &Budget,
    ) -> Result<Self, SequenceError> {
        let value = match modulus {
            Some(modulus) => recurrence.term_mod(&index, modulus, budget)?.to_string(),
            None => recurrence.term_decimal(&index, budget)?,
        };
        Ok(Self { recurrence, index, modulus, value })
    }
}

impl Answer for TermAnswer {
    fn write(&self, out: &mut fmt::Formatter<'_>, _: Language) -> fmt::Result {
        out.write_str(&self.value)
    }
}

/// The sum of a range of terms, exact or modular.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SumAnswer {
    /// The sum in decimal.
    pub value: String,
}

impl SumAnswer {
    /// Answers at the cost of [`Recurrence::sum_decimal`] or [`Recurrence::sum_mod`].
    pub fn new(
        recurrence: &Recurrence,
        range: &RangeInclusive<IBig>,
        modulus: Option<NonZeroU64>,
        budget: &Budget,
    ) -> Result<Self, SequenceError> {
        let value = match modulus {
            Some(modulus) => recurrence.sum_mod(range, modulus, budget)?.to_string(),
            None => recurrence.sum_decimal(range, budget)?,
        };
        Ok(Self { value })
    }
}

impl Answer for SumAnswer {
    fn write(&self, out: &mut fmt::Formatter<'_>, _: Language) -> fmt::Result {
        out.write_str(&self.value)
    }
}
