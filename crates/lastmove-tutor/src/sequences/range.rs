//! A range of terms, streamed.

use lastmove::sequences::{Recurrence, SequenceError};
use lastmove::{Budget, IBig, Progress, Stopped, Unit};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

/// The bytes after which a piece of text is handed over.
const PIECE: usize = 1 << 16;

/// The terms of a range as text, a piece at a time: one term a line, or a JSON object whose
/// `values` is an array.
///
/// ```
/// use lastmove::{Budget, sequences::Recurrence};
/// use lastmove_tutor::sequences::RangeText;
///
/// let (range, budget) = (5.into()..=7.into(), Budget::default());
/// let mut text = RangeText::new(&Recurrence::fibonacci(), &range, None, false, &budget)?;
/// assert_eq!(text.next_piece(&budget)?, Some("5\n8\n13\n"));
/// assert_eq!(text.next_piece(&budget)?, None);
/// # Ok::<(), lastmove::sequences::SequenceError>(())
/// ```
pub struct RangeText {
    terms: Terms,
    json: bool,
    done: u64,
    count: u64,
    piece: String,
}

/// Terms from some index on, each of which appends its digits to a text.
pub(super) type Terms = Box<dyn FnMut(&mut String) + Send + Sync>;

pub(super) fn terms_from(
    recurrence: &Recurrence,
    index: &IBig,
    modulus: Option<NonZeroU64>,
    budget: &Budget,
) -> Result<Terms, SequenceError> {
    let Some(modulus) = modulus else {
        let mut terms = recurrence.terms_from_decimal(index, budget)?;
        return Ok(Box::new(move |text| text.extend(terms.next())));
    };
    let mut terms = recurrence.terms_from_mod(index, modulus, budget)?;
    Ok(Box::new(move |text| {
        terms.next().into_iter().for_each(|it| *text += itoa::Buffer::new().format(it))
    }))
}

impl RangeText {
    /// Reaches the start of `range`. The terms follow in time linear in their length.
    pub fn new(
        recurrence: &Recurrence,
        range: &RangeInclusive<IBig>,
        modulus: Option<NonZeroU64>,
        json: bool,
        budget: &Budget,
    ) -> Result<Self, SequenceError> {
        if range.is_empty() {
            return Err(SequenceError::ReversedRange);
        }
        // Nobody will read to the end of a longer one.
        let count = u64::try_from(range.end() - range.start() + 1).unwrap_or(u64::MAX);
        let terms = terms_from(recurrence, range.start(), modulus, budget)?;
        Ok(Self { terms, json, done: 0, count, piece: String::new() })
    }

    /// The next piece, which ends on a whole term, or `None` after the last.
    pub fn next_piece(&mut self, budget: &Budget) -> Result<Option<&str>, Stopped> {
        if self.done == self.count {
            return Ok(None);
        }
        budget.check(Progress::new(Unit::Terms, self.done).of(self.count))?;
        self.piece.clear();
        while self.done < self.count && self.piece.len() < PIECE {
            if self.json {
                self.piece += if self.done == 0 { "{\"values\":[\"" } else { ",\"" };
            }
            (self.terms)(&mut self.piece);
            self.piece.push(if self.json { '"' } else { '\n' });
            self.done += 1;
        }
        if self.json && self.done == self.count {
            self.piece += "]}\n";
        }
        Ok(Some(&self.piece))
    }
}
