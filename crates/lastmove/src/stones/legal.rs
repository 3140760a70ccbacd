//! Checking and making one given move, without walking through all the others.

use dashu_int::UBig;

use super::rule::leaves;
use super::{Amounts, Game, Move, Rule};

impl Game {
    /// The move that takes `take` stones from the heap at `index` and sets `part` of the rest
    /// apart (0 for no split), if the rule allows it. Costs a walk through the amounts up to
    /// `take`, except in Nim and under powers.
    ///
    /// ```
    /// use lastmove::UBig;
    /// use lastmove::stones::{Ending, Game, Rule};
    ///
    /// let kayles = Game::new(Rule::named("kayles")?, Ending::Normal);
    /// let mut heaps = vec![UBig::from(7_u8)];
    /// kayles.legal_move(&heaps, 0, &1_u8.into(), &4_u8.into()).unwrap().apply(&mut heaps);
    /// assert_eq!(heaps, [2_u8.into(), 4_u8.into()]);
    /// # Ok::<(), lastmove::stones::RuleError>(())
    /// ```
    pub fn legal_move(
        &self,
        heaps: &[UBig],
        index: usize,
        take: &UBig,
        part: &UBig,
    ) -> Option<Move> {
        let heap = heaps.get(index).filter(|&heap| take + part <= *heap)?;
        let other = heap - take - part;
        let mut left = vec![part.min(&other).clone(), part.max(&other).clone()];
        left.retain(|part| !part.is_zero());
        let allowed = match self.rule() {
            Rule::Take(amounts) => left.len() < 2 && holds(amounts, take),
            Rule::Grundy => take.is_zero() && left.len() == 2 && left[0] != left[1],
            Rule::Octal(code) => {
                let digit = code.digits().get(usize::try_from(take).ok()?)?;
                digit & [leaves::NOTHING, leaves::ONE, leaves::TWO][left.len()] != 0
            }
        };
        allowed.then(|| Move { heap: index, take: take.clone(), leaves: left })
    }
}

fn holds(amounts: &Amounts, take: &UBig) -> bool {
    match *amounts {
        _ if take.is_zero() => false,
        Amounts::Any => true,
        Amounts::PowersOf(base @ 2..) => UBig::from(base).pow(take.ilog(&base.into())) == *take,
        _ => u64::try_from(take)
            .is_ok_and(|take| amounts.iter().find(|&amount| amount >= take) == Some(take)),
    }
}

impl Move {
    /// Makes the move. An emptied heap stays as 0, so that the others keep their places.
    ///
    /// # Panics
    /// If `heaps` has no heap at [`Move::heap`].
    pub fn apply(&self, heaps: &mut Vec<UBig>) {
        let left = if self.leaves.is_empty() { vec![UBig::ZERO] } else { self.leaves.clone() };
        heaps.splice(self.heap..=self.heap, left);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::stones::Ending;

    #[test]
    fn the_legal_moves_are_those_that_are_listed() {
        let takes = ["1,3,4", "primes", "powers-of-3", "any"].map(|text| Rule::take(text).unwrap());
        let octals = ["0.137", "4.06", "0.0512"].map(|text| Rule::octal(text).unwrap());
        for rule in takes.into_iter().chain(octals).chain([Rule::Grundy]) {
            let mut game = Game::new(rule, Ending::Normal);
            for heap in 0..12_u8 {
                let heaps = [heap.into()];
                let listed: Vec<_> = game.moves(&heaps, &Budget::default()).flatten().collect();
                let tried = (0..=heap + 1).flat_map(|take| {
                    (0..=heap.saturating_sub(take) / 2).map(move |part| (take, part))
                });
                let legal = tried.filter_map(|(take, part)| {
                    game.legal_move(&heaps, 0, &take.into(), &part.into())
                });
                assert_eq!(legal.collect::<Vec<_>>(), listed, "{:?} at {heap}", game.rule());
            }
        }
    }
}
