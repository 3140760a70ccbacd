//! Reads a problem file.

use super::layout::{Layout, Limit};
use super::{Flaw, Names, Problem, ProblemError, Text};
use crate::answer::{Engine, cards, sequences, stones};
use lastmove::notation::{self, Number};
use serde::Deserialize;
use serde::de::{self, Deserializer};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;
use toml::Spanned;

/// The version of the format that this crate reads.
pub(super) const FORMAT: i64 = 1;
pub(super) const SECONDS: RangeInclusive<f64> = 0.01..=600.0;
pub(super) const MEGABYTES: RangeInclusive<u64> = 32..=16_384;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    #[serde(rename = "format")]
    _format: i64,
    title: Text,
    #[serde(default)]
    statement: Text,
    seconds: Option<Spanned<f64>>,
    megabytes: Option<Spanned<u64>>,
    #[serde(default)]
    extra_time: bool,
    full_cases: Option<std::num::NonZeroU32>,
    input: Layout,
    limits: BTreeMap<Spanned<String>, Limit>,
    cards: Option<cards::Table>,
    stones: Option<Spanned<stones::Table>>,
    recurrence: Option<Spanned<sequences::Table>>,
}

pub(super) fn parse(id: &str, text: &str) -> Result<Problem, Flaw> {
    let table = toml::de::DeTable::parse(text)?;
    // The version comes first, since another version may have other keys.
    let format = table.as_ref().get("format");
    if format.and_then(|value| value.as_ref().as_integer()?.as_str().parse().ok()) != Some(FORMAT) {
        let offset = format.map_or(0, |value| value.span().start);
        return Err(Flaw { offset, error: ProblemError::Format });
    }
    let file = File::deserialize(toml::de::Deserializer::from(table))?;
    let shape = file.input.shape(file.limits)?;
    let mut names = Names { shape: &shape, needs: Vec::new() };
    let engine = match (file.cards, file.stones, file.recurrence) {
        (Some(table), None, None) => Engine::Cards(cards::Cards::new(table, &mut names)?),
        (None, Some(table), None) => Engine::Stones(stones::Stones::new(&table, &mut names)?),
        (None, None, Some(table)) => {
            Engine::Sequence(sequences::Sequence::new(&table, &mut names)?)
        }
        _ => {
            let error = ProblemError::OneOf("[cards], [stones], [recurrence]");
            return Err(Flaw { offset: text.trim_end().len(), error });
        }
    };
    let most_cases = shape.most(shape.cases);
    Ok(Problem {
        id: id.into(),
        title: file.title,
        statement: file.statement,
        time: within(file.seconds, SECONDS)?.map(Duration::from_secs_f64),
        megabytes: within(file.megabytes, MEGABYTES)?,
        extra_time: file.extra_time,
        full_cases: file.full_cases.map_or(most_cases, |cases| most_cases.min(cases.get().into())),
        needs: names.needs,
        shape,
        engine,
    })
}

fn within<T: PartialOrd>(
    value: Option<Spanned<T>>,
    range: RangeInclusive<T>,
) -> Result<Option<T>, Flaw> {
    match value {
        Some(value) if !range.contains(value.as_ref()) => Err(ProblemError::Resources.at(&value)),
        _ => Ok(value.map(Spanned::into_inner)),
    }
}

impl From<toml::de::Error> for Flaw {
    fn from(error: toml::de::Error) -> Self {
        let offset = error.span().map_or(0, |span| span.start);
        Self { offset, error: ProblemError::Syntax(crate::visible::line(error.message())) }
    }
}

/// A value that may be written as a TOML integer or as a string such as `"10^18"` or `"N"`.
pub(crate) struct Written(pub String);

impl Written {
    pub(crate) fn number<T: Number>(written: &Spanned<Self>) -> Result<T, Flaw> {
        notation::number(&written.as_ref().0)
            .map_err(|error| ProblemError::Number(error).at(written))
    }
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Written;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an integer, or a string such as \"10^18\" or \"N\"")
            }

            fn visit_i64<E>(self, value: i64) -> Result<Written, E> {
                Ok(Written(value.to_string()))
            }

            fn visit_str<E>(self, text: &str) -> Result<Written, E> {
                Ok(Written(text.into()))
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}
