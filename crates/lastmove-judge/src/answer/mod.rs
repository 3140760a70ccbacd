//! Reference answers: a problem names an engine of [`lastmove`] and says what to print.

pub(crate) mod cards;
mod mistake;
pub(crate) mod sequences;
pub(crate) mod stones;
mod template;

pub(crate) use mistake::Mistake;

use crate::Error;
use crate::input::{Case, Input};
use crate::problem::Text;
use lastmove::{Budget, Player, Progress, Unit};
use serde::Deserialize;

#[derive(Debug)]
pub(crate) enum Engine {
    Cards(cards::Cards),
    Stones(stones::Stones),
    Sequence(sequences::Sequence),
}

impl Engine {
    /// The whole output for an input that meets the engine's needs.
    pub(crate) fn answer(&self, input: &Input<'_>, budget: &Budget) -> Result<String, Error> {
        match self {
            Self::Cards(cards) => {
                each_case(input, budget, |case, out| cards.answer(case, None, out))
            }
            Self::Stones(stones) => stones.answer(input, None, budget),
            Self::Sequence(sequence) => {
                each_case(input, budget, |case, out| sequence.answer(case, budget, out))
            }
        }
    }

    /// The wrong methods that learners are known to try on this kind of problem.
    pub(crate) fn mistakes(&self) -> &'static [Mistake] {
        match self {
            Self::Cards(cards) => cards.mistakes(),
            Self::Stones(stones) => stones.mistakes(),
            Self::Sequence(_) => &[],
        }
    }

    /// What a program that makes one of [`mistakes`](Self::mistakes) prints, for a small input.
    pub(crate) fn imitate(
        &self,
        mistake: Mistake,
        input: &Input<'_>,
        budget: &Budget,
    ) -> Option<String> {
        const LONGEST: usize = 200;
        match self {
            _ if input.numbers.len() > LONGEST => None,
            Self::Cards(cards) => {
                each_case(input, budget, |case, out| cards.answer(case, Some(mistake), out)).ok()
            }
            Self::Stones(stones) => stones.answer(input, Some(mistake), budget).ok(),
            Self::Sequence(_) => None,
        }
    }

    /// The perfect play of one case, if it is a game.
    pub(crate) fn play(&self, case: Case<'_>, budget: &Budget) -> Option<Text> {
        match self {
            Self::Cards(cards) => Some(cards.play(case)),
            Self::Stones(stones) => stones.play(case, budget),
            Self::Sequence(_) => None,
        }
    }
}

fn each_case(
    input: &Input<'_>,
    budget: &Budget,
    mut answer: impl FnMut(Case<'_>, &mut String) -> Result<(), Error>,
) -> Result<String, Error> {
    const CASES_BETWEEN_CHECKS: usize = 256;
    let (mut out, total) = (String::new(), input.cases().len() as u64);
    for case in input.cases() {
        if (case.index + 1) % CASES_BETWEEN_CHECKS == 0 {
            budget.check(Progress::new(Unit::Steps, case.index as u64).of(total))?;
        }
        answer(case, &mut out)?;
    }
    Ok(out)
}

/// What `{winner}` prints.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Words {
    first: String,
    second: String,
    draw: String,
}

impl Default for Words {
    fn default() -> Self {
        Self { first: "first".into(), second: "second".into(), draw: "draw".into() }
    }
}

impl Words {
    fn of(&self, winner: Option<Player>) -> String {
        match winner {
            Some(Player::First) => self.first.clone(),
            Some(Player::Second) => self.second.clone(),
            None => self.draw.clone(),
        }
    }
}
