//! The short answer to a guess.

use super::range::terms_from;
use crate::{Answer, Language, Phrase, Quoted, korean};
use lastmove::sequences::{Guess, SequenceError, guess, guess_mod};
use lastmove::{Budget, IBig, Progress, Unit};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::fmt;
use std::num::NonZeroU64;

/// The shortest rule that fits some terms, the terms that it predicts, and how far to trust it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuessAnswer {
    /// What was found.
    pub guess: Guess,
    /// The prime, unless the rule is over the integers.
    pub modulus: Option<NonZeroU64>,
    /// The terms after those given, in decimal. Without a rule there are none.
    pub next: Vec<String>,
}

impl GuessAnswer {
    /// Guesses at the cost of [`guess`] or [`guess_mod`], and predicts `wanted` more terms.
    pub fn new(
        terms: &[IBig],
        modulus: Option<NonZeroU64>,
        wanted: u16,
        budget: &Budget,
    ) -> Result<Self, SequenceError> {
        let guess = match modulus {
            Some(prime) => guess_mod(terms, prime, budget)?,
            None => guess(terms, budget)?,
        };
        let mut next = Vec::new();
        if let Some(recurrence) = &guess.recurrence {
            let mut later = terms_from(recurrence, &terms.len().into(), modulus, budget)?;
            for done in 0..wanted {
                budget.check(Progress::new(Unit::Terms, done.into()).of(wanted.into()))?;
                later(next.push_mut(String::new()));
            }
        }
        Ok(Self { guess, modulus, next })
    }

    /// Whether there is a rule, and a spare term bears it out.
    pub fn confirmed(&self) -> bool {
        self.guess.recurrence.is_some() && self.guess.spare > 0
    }
}

enum Sentence {
    Modulo(NonZeroU64),
    Start,
    Next,
    Confirmed { spare: usize },
    Unconfirmed { order: usize },
    TooFew { order: usize },
    Fractions { order: usize },
}

impl Phrase for Sentence {
    fn english(&self) -> String {
        match *self {
            Self::Modulo(modulus) => format!("The rule holds modulo {modulus}."),
            Self::Start => "Starting terms".into(),
            Self::Next => "Next terms".into(),
            Self::Confirmed { spare: 1 } => "1 spare term confirms the rule.".into(),
            Self::Confirmed { spare } => format!("{spare} spare terms confirm the rule."),
            Self::Unconfirmed { order } => format!(
                "Too few terms to confirm it: almost any {} terms fit some rule of order {order}.",
                2 * order
            ),
            Self::TooFew { order } => format!(
                "Too few terms to confirm any rule: none of order below {order} fits, and \
                 confirming one of order {order} takes at least {} terms.",
                2 * order + 1
            ),
            Self::Fractions { order } => format!(
                "These terms confirm no rule with whole coefficients: the shortest that fits has \
                 order {order} and needs fractions."
            ),
        }
    }

    fn korean(&self) -> String {
        match *self {
            Self::Modulo(modulus) => {
                korean!("{modulus}(으)로 나눈 나머지에서 성립하는 점화식입니다.")
            }
            Self::Start => "초기 항".into(),
            Self::Next => "다음 항".into(),
            Self::Confirmed { spare } => {
                format!("식을 찾는 데 쓰지 않은 항 {spare}개도 이 점화식에 맞습니다.")
            }
            Self::Unconfirmed { order } => format!(
                "항이 너무 적어 맞는 식인지 확인할 수 없습니다. 항이 {}개뿐이면 거기에 들어맞는 \
                 {order}차 점화식은 거의 언제나 있습니다.",
                2 * order
            ),
            Self::TooFew { order } => format!(
                "항이 너무 적어 어떤 점화식도 확인할 수 없습니다. {order}차보다 낮은 식은 맞지 않고, \
                 {order}차 식을 확인하려면 항이 {}개 이상 있어야 합니다.",
                2 * order + 1
            ),
            Self::Fractions { order } => format!(
                "이 항들로 확인되는 정수 계수 점화식은 없습니다. 들어맞는 가장 짧은 식은 {order}차이고 \
                 계수에 분수가 있습니다."
            ),
        }
    }
}

impl Answer for GuessAnswer {
    fn write(&self, out: &mut fmt::Formatter<'_>, language: Language) -> fmt::Result {
        let Guess { order, spare, ref recurrence } = self.guess;
        if let Some(recurrence) = recurrence {
            writeln!(out, "{}", recurrence.rule())?;
            if let Some(modulus) = self.modulus {
                writeln!(out, "{}", Sentence::Modulo(modulus).say(language))?;
            }
            let start: Vec<_> = recurrence.start().iter().map(IBig::to_string).collect();
            for (label, terms) in [(Sentence::Start, &start), (Sentence::Next, &self.next)] {
                if !terms.is_empty() {
                    writeln!(out, "{}: {}", label.say(language), terms.join(", "))?;
                }
            }
        }
        let verdict = match (recurrence, spare) {
            (Some(_), 0) => Sentence::Unconfirmed { order },
            (Some(_), _) => Sentence::Confirmed { spare },
            (None, 0) => Sentence::TooFew { order },
            (None, _) => Sentence::Fractions { order },
        };
        out.write_str(&verdict.say(language))
    }
}

impl Serialize for GuessAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let found = self.guess.recurrence.as_ref();
        let quoted = |integers| -> Vec<_> { <[IBig]>::iter(integers).map(Quoted).collect() };
        let mut object = serializer.serialize_map(None)?;
        object
            .serialize_entry("coefficients", &found.map(|it| quoted(it.rule().coefficients())))?;
        object.serialize_entry("rule", &found.map(|it| Quoted(it.rule())))?;
        object.serialize_entry("start", &found.map(|it| quoted(it.start())))?;
        object.serialize_entry("next", &self.next)?;
        object.serialize_entry("order", &Quoted(self.guess.order))?;
        object.serialize_entry("spare_terms", &Quoted(self.guess.spare))?;
        object.serialize_entry("confirmed", &self.confirmed())?;
        object.end()
    }
}
