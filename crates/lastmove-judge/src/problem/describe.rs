//! A problem as `lastmove problems ID` shows it.

use super::Problem;
use crate::input::{Amount, Field};
use lastmove::Bytes;
use lastmove_tutor::{Answer, Language, Phrase, Quoted, korean};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::fmt;

enum Sentence {
    Input,
    Limits,
    Cases(String),
    List { name: String, count: String },
    Ascending,
    Distinct,
    Includes(i64),
    Total(String),
    Ours,
    Time(f64),
    ExtraTime,
    Memory(Bytes),
}

impl Phrase for Sentence {
    fn english(&self) -> String {
        match self {
            Self::Input => "Input".into(),
            Self::Limits => "Limits".into(),
            Self::Cases(count) => format!("then {count} times:"),
            Self::List { name, count } => format!("{name} ({count} numbers)"),
            Self::Ascending => "ascending".into(),
            Self::Distinct => "all different".into(),
            Self::Includes(value) => format!("at least one is {value}"),
            Self::Total(most) => format!("at most {most} over all cases"),
            Self::Ours => "our limit, as the judge states none".into(),
            Self::Time(seconds) => format!("time {seconds} s"),
            Self::ExtraTime => "more for Python, JavaScript and Java".into(),
            Self::Memory(bytes) => format!("memory {bytes}"),
        }
    }

    fn korean(&self) -> String {
        match self {
            Self::Input => "입력".into(),
            Self::Limits => "제한".into(),
            Self::Cases(count) => format!("이어서 다음을 {count}번 반복:"),
            Self::List { name, count } => format!("{name} (수 {count}개)"),
            Self::Ascending => "오름차순".into(),
            Self::Distinct => "서로 다름".into(),
            Self::Includes(value) => korean!("{value}이(가) 적어도 하나 있음"),
            Self::Total(most) => format!("모든 케이스의 합은 {most} 이하"),
            Self::Ours => "원래 문제에 없어 lastmove가 정한 제한".into(),
            Self::Time(seconds) => format!("시간 {seconds}초"),
            Self::ExtraTime => "Python, JavaScript, Java는 추가 시간 있음".into(),
            Self::Memory(bytes) => format!("메모리 {bytes}"),
        }
    }
}

impl Problem {
    fn amount(&self, amount: Amount) -> String {
        match amount {
            Amount::Fixed(value) => round(value),
            Amount::Field(field) => self.shape.fields[field].name.clone(),
        }
    }

    fn layout(&self, language: Language) -> Vec<String> {
        let line = |fields: &[Field]| {
            let words = fields.iter().map(|field| match field.count {
                Some(count) => {
                    Sentence::List { name: field.name.clone(), count: self.amount(count) }
                        .say(language)
                }
                None => field.name.clone(),
            });
            words.collect::<Vec<_>>().join(" ")
        };
        let lines = |fields: &[Field]| -> Vec<_> {
            fields.split_inclusive(|field| field.ends_line).map(line).collect()
        };
        let (head, case) = self.shape.fields.split_at(self.shape.head);
        if self.shape.cases == Amount::Fixed(1) {
            return lines(&self.shape.fields);
        }
        let repeat = Sentence::Cases(self.amount(self.shape.cases)).say(language);
        let case = lines(case).into_iter().map(|line| format!("  {line}"));
        lines(head).into_iter().chain([repeat]).chain(case).collect()
    }

    fn limits(&self, language: Language) -> Vec<String> {
        let joined = |first: String, more: &[Option<Sentence>]| {
            more.iter().flatten().fold(first, |line, more| line + ", " + &more.say(language))
        };
        let fields = self.shape.fields.iter().map(|field| {
            let more = [
                field.ascending.then_some(Sentence::Ascending),
                field.distinct.then_some(Sentence::Distinct),
                field.includes.map(Sentence::Includes),
                field.total.map(round).map(Sentence::Total),
                field.ours.then_some(Sentence::Ours),
            ];
            joined(
                format!("{} ≤ {} ≤ {}", self.amount(field.min), field.name, self.amount(field.max)),
                &more,
            )
        });
        let time = [
            self.extra_time.then_some(Sentence::ExtraTime),
            self.time.is_none().then_some(Sentence::Ours),
        ];
        let time = joined(Sentence::Time(self.time().as_secs_f64()).say(language), &time);
        let memory = Sentence::Memory(Bytes(self.memory())).say(language);
        fields
            .chain([time, joined(memory, &[self.megabytes.is_none().then_some(Sentence::Ours)])])
            .collect()
    }
}

/// `2000000000` as `2*10^9`.
fn round(value: i64) -> String {
    let digits = value.to_string();
    let front = digits.trim_end_matches('0');
    match (front, digits.len() - front.len()) {
        (_, ..5) => digits,
        ("1" | "-1", zeros) => format!("{front}0^{zeros}"),
        (_, zeros) => format!("{front}*10^{zeros}"),
    }
}

impl Answer for Problem {
    fn write(&self, out: &mut fmt::Formatter<'_>, language: Language) -> fmt::Result {
        write!(out, "{}: {}", self.id, self.title.say(language))?;
        let statement = self.statement.say(language);
        if !statement.is_empty() {
            write!(out, "\n\n{statement}")?;
        }
        for (heading, lines) in
            [(Sentence::Input, self.layout(language)), (Sentence::Limits, self.limits(language))]
        {
            write!(out, "\n\n{}\n  {}", heading.say(language), lines.join("\n  "))?;
        }
        Ok(())
    }
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("id", &self.id)?;
        object.serialize_entry("title", &self.title.english())?;
        object.serialize_entry("statement", &self.statement.english())?;
        object.serialize_entry("input", &self.layout(Language::English))?;
        object.serialize_entry("limits", &self.limits(Language::English))?;
        object.serialize_entry("milliseconds", &Quoted(self.time().as_millis()))?;
        object.serialize_entry("bytes", &Quoted(self.memory()))?;
        object.end()
    }
}
