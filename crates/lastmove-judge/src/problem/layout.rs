//! The `[input]` table of a problem file, and the shape that it describes.

use super::{Flaw, ProblemError, Written};
use crate::input::{Amount, Field, MAX_COUNT, Shape};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

/// The most names that an input may have.
pub(super) const MAX_FIELDS: usize = 32;
/// The most numbers that a problem's largest input may hold.
pub(super) const MAX_NUMBERS: i64 = 10_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Layout {
    #[serde(default)]
    head: Vec<Spanned<String>>,
    cases: Option<Spanned<Written>>,
    lines: Spanned<Vec<Spanned<String>>>,
}

/// One entry of the `[limits]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Limit {
    count: Option<Spanned<Written>>,
    min: Spanned<Written>,
    max: Spanned<Written>,
    #[serde(default)]
    ascending: bool,
    #[serde(default)]
    distinct: bool,
    includes: Option<Spanned<Written>>,
    total: Option<Spanned<Written>>,
    #[serde(default)]
    unstated: bool,
}

impl Layout {
    pub(super) fn shape(self, mut limits: BTreeMap<Spanned<String>, Limit>) -> Result<Shape, Flaw> {
        let mut shape = Shape { fields: Vec::new(), head: 0, cases: Amount::Fixed(1) };
        self.head.iter().try_for_each(|line| add_line(&mut shape, line, &mut limits))?;
        shape.head = shape.fields.len();
        if let Some(cases) = &self.cases {
            shape.cases = count(&shape, cases)?;
        }
        self.lines.as_ref().iter().try_for_each(|line| add_line(&mut shape, line, &mut limits))?;
        if shape.head == shape.fields.len() {
            return Err(ProblemError::Empty.at(&self.lines));
        }
        if shape.most_numbers(shape.most(shape.cases)) > MAX_NUMBERS {
            return Err(ProblemError::TooLarge.at(&self.lines));
        }
        match limits.first_key_value() {
            Some((name, _)) => Err(ProblemError::UnknownName(name.as_ref().clone()).at(name)),
            None => Ok(shape),
        }
    }
}

fn add_line(
    shape: &mut Shape,
    line: &Spanned<String>,
    limits: &mut BTreeMap<Spanned<String>, Limit>,
) -> Result<(), Flaw> {
    let mut names = line.as_ref().split_whitespace().peekable();
    names.peek().ok_or_else(|| ProblemError::Empty.at(line))?;
    while let Some(name) = names.next() {
        if shape.fields.len() == MAX_FIELDS {
            return Err(ProblemError::TooLarge.at(line));
        }
        if !is_name(name) || shape.fields.iter().any(|field| field.name == name) {
            return Err(ProblemError::BadName(name.into()).at(line));
        }
        let limit =
            limits.remove(name).ok_or_else(|| ProblemError::NoLimits(name.into()).at(line))?;
        let number = |written: &Option<_>| written.as_ref().map(Written::number).transpose();
        let field = Field {
            name: name.into(),
            count: limit.count.as_ref().map(|written| count(shape, written)).transpose()?,
            min: amount(shape, &limit.min)?,
            max: amount(shape, &limit.max)?,
            ascending: limit.ascending,
            distinct: limit.distinct,
            includes: number(&limit.includes)?,
            total: number(&limit.total)?,
            ours: limit.unstated,
            ends_line: names.peek().is_none(),
        };
        if shape.least(field.min) > shape.most(field.max) {
            return Err(ProblemError::EmptyRange.at(&limit.max));
        }
        shape.fields.push(field);
    }
    Ok(())
}

/// Whether `text` is the name of a field rather than a number.
fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// A number, or the name of an earlier single number.
fn amount(shape: &Shape, written: &Spanned<Written>) -> Result<Amount, Flaw> {
    let Written(text) = written.as_ref();
    if !is_name(text) {
        return Written::number(written).map(Amount::Fixed);
    }
    let field = shape.fields.iter().position(|field| field.name == *text && field.count.is_none());
    field.map(Amount::Field).ok_or_else(|| ProblemError::NotSingle(text.clone()).at(written))
}

fn count(shape: &Shape, written: &Spanned<Written>) -> Result<Amount, Flaw> {
    let count = amount(shape, written)?;
    if shape.least(count) < 1 {
        return Err(ProblemError::Below(1).at(written));
    }
    if shape.most(count) > MAX_COUNT {
        return Err(ProblemError::TooLarge.at(written));
    }
    Ok(count)
}
