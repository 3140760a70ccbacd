//! Problems about a linear recurrence, or the calls of its recursion.

use super::template::Template;
use crate::Error;
use crate::input::Case;
use crate::problem::{Flaw, Names, ProblemError, Written};
use lastmove::sequences::{Calls, Recurrence, Rule, SequenceError, decimal};
use lastmove::{Budget, IBig, notation};
use serde::Deserialize;
use std::num::NonZeroU64;
use toml::Spanned;

/// The `[recurrence]` table of a problem file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Table {
    rule: Option<Spanned<String>>,
    coefficients: Option<Spanned<String>>,
    start: Spanned<String>,
    #[serde(default)]
    start_index: i64,
    index: Spanned<String>,
    from: Option<Spanned<String>>,
    modulus: Option<Spanned<Written>>,
    output: Spanned<String>,
}

#[derive(Clone, Copy, Debug)]
enum Quantity {
    Term,
    Sum,
    Sign,
    Magnitude,
    Count(Count),
}

/// A count of the recursion's calls.
#[derive(Clone, Copy, Debug)]
enum Count {
    Total,
    Memoised,
    Computed,
    AllBases,
    /// The hits on one base case, counted from the first.
    Base(usize),
}

const QUANTITIES: [(&str, Quantity); 8] = [
    ("term", Quantity::Term),
    ("sum", Quantity::Sum),
    ("sign", Quantity::Sign),
    ("magnitude", Quantity::Magnitude),
    ("total-calls", Quantity::Count(Count::Total)),
    ("memoised-calls", Quantity::Count(Count::Memoised)),
    ("computed-terms", Quantity::Count(Count::Computed)),
    ("base-hits", Quantity::Count(Count::AllBases)),
];

/// Something that the problem fixes, or that this field of the input gives.
#[derive(Debug)]
enum Given<T> {
    Fixed(T),
    Field(usize),
}

#[derive(Debug)]
pub(crate) struct Sequence {
    rule: Given<Rule>,
    start: Given<Vec<IBig>>,
    start_index: i64,
    index: usize,
    /// Where a sum starts; by default at the first term.
    from: Option<usize>,
    modulus: Option<NonZeroU64>,
    output: Template<Quantity>,
}

impl Sequence {
    pub(crate) fn new(spanned: &Spanned<Table>, names: &mut Names<'_>) -> Result<Self, Flaw> {
        let table = spanned.as_ref();
        let rule = match (&table.rule, &table.coefficients) {
            (Some(text), None) => {
                let rule = text.as_ref().parse::<Rule>();
                Given::Fixed(rule.map_err(|found| ProblemError::Rule(found.error).at(text))?)
            }
            (None, Some(name)) => Given::Field(names.wide(name, i64::MIN)?),
            _ => return Err(ProblemError::OneOf("rule, coefficients").at(spanned)),
        };
        let start = if names.has(&table.start) {
            Given::Field(names.wide(&table.start, i64::MIN)?)
        } else {
            let list = notation::list(table.start.as_ref());
            Given::Fixed(list.map_err(|found| ProblemError::Number(found.error).at(&table.start))?)
        };
        if let (Given::Fixed(rule), Given::Fixed(start)) = (&rule, &start) {
            Recurrence::new(rule.clone(), start.clone())
                .map_err(|error| ProblemError::Rule(error).at(&table.start))?;
        }
        let modulus = table.modulus.as_ref().map(Written::number).transpose()?;
        let start_index = table.start_index;
        let output = Template::new(&table.output, &QUANTITIES, |name| {
            let base: i64 = name.strip_prefix("base-hits-")?.parse().ok()?;
            let offset = base.checked_sub(start_index)?.try_into().ok()?;
            let exists = matches!(&rule, Given::Fixed(rule) if offset < rule.order());
            exists.then_some(Quantity::Count(Count::Base(offset)))
        })?;
        let counts = output.quantities().any(|quantity| matches!(quantity, Quantity::Count(_)));
        let mut single = |name| {
            names.single(name)?;
            names.wide(name, if counts { start_index } else { i64::MIN })
        };
        let (index, from) = (single(&table.index)?, table.from.as_ref().map(single).transpose()?);
        Ok(Self { rule, start, start_index, index, from, modulus, output })
    }

    pub(super) fn answer(
        &self,
        case: Case<'_>,
        budget: &Budget,
        out: &mut String,
    ) -> Result<(), Error> {
        let list = |field| case.span(field).map(|position| case.input.exact(position));
        let single = |field| case.input.exact(case.span(field).start);
        let rule = match &self.rule {
            Given::Fixed(rule) => rule.clone(),
            Given::Field(field) => Rule::new(list(*field))?,
        };
        let recurrence = match &self.start {
            Given::Fixed(start) => Recurrence::new(rule, start.iter().cloned())?,
            Given::Field(field) => Recurrence::new(rule, list(*field))?,
        };
        let (recurrence, index) = (recurrence.starting_at(self.start_index), single(self.index));
        let (mut term, mut calls) = (None, None);
        self.output.fill(out, |quantity| {
            let value = match (quantity, self.modulus) {
                (Quantity::Term, None) => return Ok(recurrence.term_decimal(&index, budget)?),
                (Quantity::Term, Some(modulus)) => {
                    recurrence.term_mod(&index, modulus, budget)?.into()
                }
                (Quantity::Sum, modulus) => {
                    let range = self.from.map_or(self.start_index.into(), single)..=index.clone();
                    match modulus {
                        Some(modulus) => recurrence.sum_mod(&range, modulus, budget)?.into(),
                        None => recurrence.sum(&range, budget)?,
                    }
                }
                (Quantity::Sign, _) => {
                    once(&mut term, || recurrence.term(&index, budget))?.signum()
                }
                (Quantity::Magnitude, _) => {
                    let term = once(&mut term, || recurrence.term(&index, budget))?;
                    self.reduced(term * term.signum())
                }
                (Quantity::Count(count), _) => {
                    let calls = once(&mut calls, || self.calls(recurrence.rule(), &index, budget))?;
                    match count {
                        Count::Total => calls.total.clone(),
                        Count::Memoised => calls.memoised.clone(),
                        Count::Computed => calls.computed.clone(),
                        Count::AllBases => self.reduced(calls.base_hits.iter().sum()),
                        Count::Base(offset) => calls.base_hits[offset].clone(),
                    }
                }
            };
            Ok(decimal(&value, budget)?)
        })
    }

    fn calls(
        &self,
        rule: &Rule,
        index: &IBig,
        budget: &Budget,
    ) -> Result<Calls<IBig>, SequenceError> {
        let Some(modulus) = self.modulus else {
            return rule.calls(index, self.start_index, budget);
        };
        let calls = rule.calls_mod(index, self.start_index, modulus, budget)?;
        Ok(Calls {
            total: calls.total.into(),
            base_hits: calls.base_hits.into_iter().map(IBig::from).collect(),
            memoised: calls.memoised.into(),
            computed: calls.computed.into(),
        })
    }

    fn reduced(&self, count: IBig) -> IBig {
        match self.modulus {
            Some(modulus) => count % IBig::from(modulus.get()),
            None => count,
        }
    }
}

/// The value in `slot`, computed if this is the first time that it is wanted.
fn once<T, E>(slot: &mut Option<T>, compute: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    let value = slot.take().map_or_else(compute, Ok)?;
    Ok(slot.insert(value))
}
