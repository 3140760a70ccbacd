//! Problems about a row of cards.

use super::template::Template;
use super::{Mistake, Words};
use crate::Error;
use crate::input::Case;
use crate::problem::{Flaw, Names, Text};
use lastmove::cards::{self, Scores};
use lastmove_tutor::cards::CardsAnswer;
use lastmove_tutor::{Answer, explain};
use serde::Deserialize;
use toml::Spanned;

/// The `[cards]` table of a problem file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Table {
    row: Spanned<String>,
    gap: Option<i64>,
    output: Spanned<String>,
    #[serde(default)]
    winner: Words,
}

#[derive(Clone, Copy, Debug)]
enum Quantity {
    First,
    Second,
    Lead,
    Winner,
}

const QUANTITIES: [(&str, Quantity); 4] = [
    ("first", Quantity::First),
    ("second", Quantity::Second),
    ("lead", Quantity::Lead),
    ("winner", Quantity::Winner),
];

#[derive(Debug)]
pub(crate) struct Cards {
    row: usize,
    /// A value that marks an empty place. Cards are then taken only next to one.
    gap: Option<i64>,
    output: Template<Quantity>,
    winner: Words,
}

impl Cards {
    pub(crate) fn new(table: Table, names: &mut Names<'_>) -> Result<Self, Flaw> {
        let row = names.narrow(&table.row, i64::MIN)?;
        if let Some(gap) = table.gap {
            names.require(&table.row, gap)?;
        }
        let output = Template::new(&table.output, &QUANTITIES, |_| None)?;
        Ok(Self { row, gap: table.gap, output, winner: table.winner })
    }

    pub(super) fn mistakes(&self) -> &'static [Mistake] {
        if self.gap.is_some() { &[] } else { &Mistake::OF_CARDS }
    }

    pub(super) fn answer(
        &self,
        case: Case<'_>,
        mistake: Option<Mistake>,
        out: &mut String,
    ) -> Result<(), Error> {
        let row = case.list(self.row);
        let scores = match (mistake, self.gap) {
            (Some(mistake), _) => {
                let first = mistake.first_score(row);
                Scores {
                    first,
                    second: row.iter().map(|&card| i128::from(card)).sum::<i128>() - first,
                }
            }
            (None, Some(gap)) => between_gaps(row, gap),
            (None, None) => cards::solve(row).scores,
        };
        self.output.fill(out, |quantity| {
            Ok(match quantity {
                Quantity::First => scores.first.to_string(),
                Quantity::Second => scores.second.to_string(),
                Quantity::Lead => scores.lead().to_string(),
                Quantity::Winner => self.winner.of(scores.winner()),
            })
        })
    }

    pub(super) fn play(&self, case: Case<'_>) -> Text {
        let row = case.list(self.row);
        let Some(gap) = self.gap else {
            return Text::new(|language| explain::optimal_cards(row, language));
        };
        let answer = CardsAnswer { scores: between_gaps(row, gap), best_moves: None, line: None };
        Text::new(|language| answer.text(language).to_string())
    }
}

/// Runs between two gaps are rows; the two outer runs are stacks, open towards their gap.
fn between_gaps(row: &[i64], gap: i64) -> Scores {
    let mut runs = row.split(|&card| card == gap);
    let left: Vec<i64> = runs.next().into_iter().flatten().rev().copied().collect();
    let right = runs.next_back().unwrap_or_default();
    cards::solve_several(&runs.filter(|run| !run.is_empty()).collect::<Vec<_>>(), &[&left, right])
}
