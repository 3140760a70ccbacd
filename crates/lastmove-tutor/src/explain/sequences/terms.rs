//! A term of a recurrence, first by the plain method: one term at a time.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use lastmove::sequences::{Recurrence, SequenceError};
use lastmove::{Budget, IBig};

use super::tree::Tree;
use super::{MOST_SUMMANDS, doubling, right_side, rule_text};
use crate::document::{Anchor, Block, Document, Picture, TILE, Table, Tone};
use crate::wording::{list, neat, operand, short};
use crate::{Language, say};

/// The uses of the rule that are written out.
const STEPS: usize = 6;
const MOST_TILES: usize = 10;

/// The terms of a recurrence, exact or modular as the question was.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub(super) recurrence: &'a Recurrence,
    pub(super) modulus: Option<NonZeroU64>,
    pub(super) budget: &'a Budget<'a>,
}

impl Terms<'_> {
    pub(super) fn from(&self, index: &IBig, count: usize) -> Result<Vec<IBig>, SequenceError> {
        let Self { recurrence, budget, .. } = self;
        Ok(match self.modulus {
            Some(modulus) => recurrence
                .terms_from_mod(index, modulus, budget)?
                .take(count)
                .map(IBig::from)
                .collect(),
            None => recurrence.terms_from(index, budget)?.take(count).collect(),
        })
    }

    /// The index of the first term that the rule builds on; any surplus ones come before it.
    pub(super) fn origin(&self) -> i128 {
        let recurrence = self.recurrence;
        i128::from(recurrence.start_index())
            + (recurrence.start().len() - recurrence.rule().order()) as i128
    }

    /// The term at one index, or the sum from one to another, with the modulus.
    fn title(&self, ends: &[&IBig]) -> String {
        let name = self.recurrence.rule().name();
        let terms =
            list(ends.iter().map(|&end| format!("{name}({})", neat(end.clone()))), " + … + ", 2);
        self.modulus.map_or(terms.clone(), |modulus| format!("{terms} mod {modulus}"))
    }

    /// The end of an equation whose value is `result`.
    pub(super) fn equals(&self, result: &IBig) -> String {
        let result = short(result.clone());
        self.modulus.map_or(format!("= {result}"), |modulus| format!("≡ {result} (mod {modulus})"))
    }
}

/// Explains how the term at `index` is reached. It computes no huge term itself.
pub fn term(
    recurrence: &Recurrence,
    index: &IBig,
    modulus: Option<NonZeroU64>,
    language: Language,
    budget: &Budget,
) -> Result<Document, SequenceError> {
    let (terms, rule) = (Terms { recurrence, modulus, budget }, recurrence.rule());
    let mut document = Document::new(language, terms.title(&[index]));
    step_by_step(&mut document, terms)?;

    let offset = index - terms.origin();
    if *index < recurrence.start_index().into() {
        backwards(&mut document, terms)?;
    } else if rule.order() > 0 && offset >= rule.order().into() {
        if let Some(tree) =
            Tree::largest(rule, index, terms.origin()).filter(|_| rule.lags().len() > 1)
        {
            document.heading(say!(
                language,
                "Why not plain recursion?",
                "재귀로 그대로 짜면 안 될까?"
            ));
            tree.show(&mut document);
        }
        doubling::explain(&mut document, terms, offset.into_parts().1)?;
    }
    Ok(document)
}

/// Explains how the terms in `range` are added up without visiting each.
pub fn sum(
    recurrence: &Recurrence,
    range: &RangeInclusive<IBig>,
    modulus: Option<NonZeroU64>,
    language: Language,
    budget: &Budget,
) -> Result<Document, SequenceError> {
    let (terms, name) = (Terms { recurrence, modulus, budget }, recurrence.rule().name());
    let mut document = Document::new(language, terms.title(&[range.start(), range.end()]));
    step_by_step(&mut document, terms)?;
    document.heading(say!(
        language,
        "A sum is a difference of two totals",
        "구간의 합은 누적 합의 차"
    ));
    document.paragraph(say!(
language,
"Let total(n) be the sum of the terms up to index n. Each term is then a difference of two \
         totals. Putting that into the rule gives a recurrence for the totals that reaches one step \
         further back, so a far total costs no more than a far term, by doubling the index.",
"n번째 항까지의 누적 합을 total(n)이라고 하면, 각 항은 이웃한 두 누적 합의 차입니다. 이것을 \
         점화식에 넣으면 차수가 하나 높은 누적 합의 점화식이 됩니다. 그래서 멀리 있는 누적 합도 항 하나를 \
         구할 때처럼 인덱스를 두 배씩 건너뛰어 구할 수 있습니다.",
));
    let (last, before) = (neat(range.end().clone()), neat(range.start() - 1));
    document.formula([
        format!("{name}(n) = total(n) - total(n-1)"),
        say!(
            language,
            "answer = total({last}) - total({before})",
            "답 = total({last}) - total({before})"
        ),
    ]);
    Ok(document)
}

fn step_by_step(document: &mut Document, terms: Terms) -> Result<(), SequenceError> {
    let (language, recurrence) = (document.language, terms.recurrence);
    let (rule, name, order) =
        (recurrence.rule(), recurrence.rule().name(), recurrence.rule().order());
    document.heading(say!(language, "One term at a time", "한 항씩 구하기"));
    let given = recurrence.start().iter().enumerate().map(|(at, term)| {
        let index = i128::from(recurrence.start_index()) + at as i128;
        format!("{name}({index}) = {}", short(term.clone()))
    });
    document.formula([rule_text(rule), list(given, ", ", MOST_SUMMANDS)]);
    document.paragraph(say!(
        language,
        "Each term follows from those before it, so a loop can fill them in from the start.",
        "각 항은 앞의 항들로 정해지므로, 반복문으로 처음부터 차례로 채울 수 있습니다.",
    ));
    if let Some(modulus) = terms.modulus {
        document.paragraph(say!(
            language,
            "The remainder of a sum or product depends only on the remainders of its parts, so \
             every step is reduced modulo {modulus} and the numbers stay small.",
            "합과 곱의 나머지는 각각의 나머지만으로 정해집니다. 그래서 매 단계 {modulus}(으)로 나눈 \
             나머지만 남겨도 되고, 수가 커지지 않습니다.",
        ));
    }
    let values = terms.from(&terms.origin().into(), order + STEPS)?;
    let steps = (order..values.len()).map(|at| {
        let working = right_side(rule, |lag| operand(values[at - lag].clone()));
        format!("{name}({}) = {working} {}", terms.origin() + at as i128, terms.equals(&values[at]))
    });
    let steps = vec![Block::Formula(steps.collect())];
    let first = values.len().saturating_sub(MOST_TILES);
    let caption = say!(
        language,
        "The first terms. The arrows show what the last one is made of.",
        "처음 몇 항입니다. 화살표는 마지막 항을 만드는 데 쓰이는 항과 계수를 나타냅니다.",
    );
    document.figure(
        picture(terms, terms.origin() + first as i128, &values[first..]),
        caption,
        steps,
    );
    Ok(())
}

fn picture(terms: Terms, first_index: i128, values: &[IBig]) -> Picture {
    let (mut picture, rule) = (Picture::default(), terms.recurrence.rule());
    let texts: Vec<_> = values.iter().cloned().map(short).collect();
    let name = |at: usize| format!("{}({})", rule.name(), first_index + at as i128);
    let last = values.len() - 1;
    let width = Picture::tile_width(&texts).max(Picture::note_width(&name(last)));
    let x = |at: usize| at as i32 * (width + 8);
    for (at, text) in texts.iter().enumerate() {
        let is_given = first_index + at as i128 - terms.origin() < rule.order() as i128;
        let tone = if at == last {
            Tone::Accent
        } else if is_given {
            Tone::Solid
        } else {
            Tone::Plain
        };
        picture.tile((x(at), 0), width, text, tone);
        picture.note((x(at), TILE / 2 + 12), Anchor::Middle, name(at), Tone::Plain);
    }
    let sources = (0..last).rev().zip(rule.coefficients()).filter(|(_, factor)| !factor.is_zero());
    for (at, factor) in sources {
        let y = -TILE / 2 - 5;
        picture.arc((x(at), y), x(last), -1, Tone::Accent);
        picture.note(
            (x(at) - 2, y - 8),
            Anchor::End,
            format!("×{}", operand(factor.clone())),
            Tone::Accent,
        );
    }
    if !rule.constant().is_zero() {
        let added = format!("+ {}", operand(rule.constant().clone()));
        picture.note((x(last) + width / 2 + 8, 0), Anchor::Start, added, Tone::Accent);
    }
    picture
}

fn backwards(document: &mut Document, terms: Terms) -> Result<(), SequenceError> {
    let (language, rule) = (document.language, terms.recurrence.rule());
    let (name, order) = (rule.name(), rule.order());
    document.heading(say!(language, "Running backwards", "거꾸로 거슬러 가기"));
    document.paragraph(say!(
        language,
        "This index lies before the starting terms. Solved for its earliest term, {name}(n-{order}), \
         the rule becomes a recurrence that runs the other way, and is computed like any other.",
        "이 인덱스는 초기 항보다 앞에 있습니다. 점화식을 가장 앞의 항인 {name}(n-{order})에 대해 풀면 반대 \
         방향으로 가는 점화식이 되고, 같은 방법으로 계산할 수 있습니다.",
    ));
    let first = i128::from(terms.recurrence.start_index()) - STEPS as i128;
    let mut table =
        Table::new(["n".into()].into_iter().chain((first..).take(STEPS + 1).map(short)));
    table.row(
        [format!("{name}(n)")]
            .into_iter()
            .chain(terms.from(&first.into(), STEPS + 1)?.into_iter().map(short)),
    );
    document.table(table);
    Ok(())
}
