//! Which source computes the values of which game.

use super::Sequence;
use super::delayed::Delayed;
use super::listed::{HeapSizes, Searched, Settled, Splits};
use super::powers::Powers;
use crate::stones::misere::Search;
use crate::stones::rule::leaves;
use crate::stones::splitting::Splitting;
use crate::stones::subtraction::{BLOCK_HEAPS, GrundyRow, OutcomeRow, Tape};
use crate::stones::{Amounts, Ending, OctalCode, Proof, Rule, Values};

impl Sequence {
    /// In misère play `values` are outcomes, and in normal play of a game that splits heaps they
    /// are Grundy values.
    pub(crate) fn of(rule: &Rule, ending: Ending, values: Values) -> Self {
        match (rule, ending) {
            (Rule::Take(amounts), Ending::Normal) => Self::subtraction(amounts.clone(), values),
            (Rule::Take(amounts), Ending::Misere) => Self::new(Delayed {
                normal: Self::subtraction(amounts.clone(), values),
                smallest_move: amounts.iter().next().unwrap_or(u64::MAX),
            }),
            (Rule::Octal(code), _) if !rule.splits() => Self::never_splitting(code, ending, values),
            (_, Ending::Misere) => {
                Self::new(Searched { search: Search::new(rule.clone()), outcomes: Vec::new() })
            }
            (Rule::Octal(code), _) => {
                Self::new(Splits { table: Splitting::octal(code), provable: true })
            }
            (Rule::Grundy, _) => {
                Self::new(Splits { table: Splitting::grundys_game(), provable: false })
            }
        }
    }

    pub(super) fn subtraction(amounts: Amounts, values: Values) -> Self {
        match (amounts, values) {
            (Amounts::Any, Values::Grundy) => Self::new(HeapSizes),
            (Amounts::Any, Values::Outcome) => Self::new(Settled::new(vec![0, 1], Proof::Nim)),
            (Amounts::PowersOf(base), _) => Self::new(Powers::new(base, values)),
            (amounts, Values::Grundy) => Self::new(Tape::<GrundyRow>::new(amounts)),
            (amounts, Values::Outcome) => Self::new(Tape::<OutcomeRow>::new(amounts)),
        }
    }

    /// Past the length of its code, such a game is the subtraction game of the amounts that may
    /// leave a heap. Only its opening differs.
    fn never_splitting(code: &OctalCode, ending: Ending, values: Values) -> Self {
        let digits = code.digits();
        let opening = opening(digits, ending, values);
        let amounts = (0..).zip(digits).filter(|(_, digit)| *digit & leaves::ONE != 0);
        match (Amounts::finite(amounts.map(|(amount, _)| amount)), values) {
            (Err(_), _) => Self::new(Settled::new(opening, Proof::Window)),
            (Ok(amounts), Values::Grundy) => {
                Self::new(Tape::<GrundyRow>::opened(amounts, &opening, digits.len()))
            }
            (Ok(amounts), Values::Outcome) => {
                Self::new(Tape::<OutcomeRow>::opened(amounts, &opening, digits.len()))
            }
        }
    }
}

/// One block of values of an octal game that never splits, from the definition.
fn opening(digits: &[u8], ending: Ending, values: Values) -> Vec<u32> {
    const { assert!(OctalCode::MAX_DIGITS < BLOCK_HEAPS - 1) };
    let mut opening: Vec<u32> = Vec::with_capacity(BLOCK_HEAPS);
    for heap in 0..BLOCK_HEAPS {
        let mut seen = vec![false; digits.len() + 1];
        for (take, digit) in digits.iter().enumerate().take(heap + 1) {
            if digit & if take == heap { leaves::NOTHING } else { leaves::ONE } != 0 {
                seen[opening[heap - take] as usize] = true;
            }
        }
        let mex = seen.iter().take_while(|&&seen| seen).count() as u32;
        opening.push(match (values, ending) {
            (Values::Grundy, _) => mex,
            (_, Ending::Misere) if !seen.contains(&true) => 1,
            _ => mex.min(1),
        });
    }
    opening
}
