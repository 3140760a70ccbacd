//! The short answer about the calls of a recursion.

use crate::{Answer, Language, Phrase, Quoted};
use lastmove::sequences::{Calls, Rule, SequenceError};
use lastmove::{Budget, IBig};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::fmt;
use std::num::NonZeroU64;

/// The calls that a recursion makes, with and without a memo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallsAnswer {
    /// The recursion asked about.
    pub rule: Rule,
    /// The argument of the first call.
    pub index: IBig,
    /// The index of the first base case.
    pub first_base: i64,
    /// The modulus, unless the counts are exact.
    pub modulus: Option<NonZeroU64>,
    /// The counts in decimal.
    pub calls: Calls<String>,
}

impl CallsAnswer {
    /// Answers at the cost of [`Rule::calls`].
    pub fn new(
        rule: Rule,
        index: IBig,
        first_base: i64,
        modulus: Option<NonZeroU64>,
        budget: &Budget,
    ) -> Result<Self, SequenceError> {
        let calls = match modulus {
            Some(modulus) => {
                let counts = rule.calls_mod(&index, first_base, modulus, budget)?;
                Calls {
                    total: counts.total.to_string(),
                    base_hits: counts.base_hits.iter().map(u64::to_string).collect(),
                    memoised: counts.memoised.to_string(),
                    computed: counts.computed.to_string(),
                }
            }
            None => rule.calls_decimal(&index, first_base, budget)?,
        };
        Ok(Self { rule, index, first_base, modulus, calls })
    }

    /// The index of each base case, with its hits.
    fn base_hits(&self) -> impl Iterator<Item = (i128, &String)> {
        (self.first_base.into()..).zip(&self.calls.base_hits)
    }
}

enum Label<'a> {
    Modulo(NonZeroU64),
    Total,
    Base(&'a str, i128),
    Memoised,
}

impl Phrase for Label<'_> {
    fn english(&self) -> String {
        match self {
            Self::Modulo(modulus) => format!("All counts are modulo {modulus}."),
            Self::Total => "Total calls".into(),
            Self::Base(name, index) => format!("Calls of {name}({index})"),
            Self::Memoised => "Calls after memoising".into(),
        }
    }

    fn korean(&self) -> String {
        match self {
            Self::Modulo(modulus) => {
                crate::korean!("횟수는 모두 {modulus}(으)로 나눈 나머지입니다.")
            }
            Self::Total => "전체 호출 횟수".into(),
            Self::Base(name, index) => format!("{name}({index}) 호출 횟수"),
            Self::Memoised => "메모이제이션을 쓸 때의 호출 횟수".into(),
        }
    }
}

impl Answer for CallsAnswer {
    fn write(&self, out: &mut fmt::Formatter<'_>, language: Language) -> fmt::Result {
        if let Some(modulus) = self.modulus {
            writeln!(out, "{}", Label::Modulo(modulus).say(language))?;
        }
        for (index, hits) in self.base_hits() {
            writeln!(out, "{}: {hits}", Label::Base(self.rule.name(), index).say(language))?;
        }
        writeln!(out, "{}: {}", Label::Total.say(language), self.calls.total)?;
        write!(out, "{}: {}", Label::Memoised.say(language), self.calls.memoised)
    }
}

impl Serialize for CallsAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("total_calls", &self.calls.total)?;
        object.serialize_entry("base_hits", &BaseHits(self))?;
        object.serialize_entry("memoised_calls", &self.calls.memoised)?;
        object.end()
    }
}

struct BaseHits<'a>(&'a CallsAnswer);

impl Serialize for BaseHits<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.base_hits().map(|(index, hits)| (Quoted(index), hits)))
    }
}
