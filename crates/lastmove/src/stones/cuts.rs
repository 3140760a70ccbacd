//! The moves of one heap under any rule, in machine numbers, one at a time.

use super::rule::leaves;
use super::{Amounts, Rule, StonesError};
use crate::Budget;

/// One move: `take` stones go, and the rest stand in two heaps, of which 0 means none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) take: u64,
    pub(super) smaller: u64,
    pub(super) larger: u64,
}

/// A rule seen as a list of amounts, each with the octal digit that says what it may leave.
#[derive(Debug)]
pub(super) struct Takes {
    rule: Rule,
    /// Of an infinite set, the amounts up to `limit`.
    listed: Vec<u64>,
    limit: u64,
}

impl Takes {
    pub(super) fn new(rule: Rule) -> Self {
        Self { rule, listed: Vec::new(), limit: 0 }
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Whether `heap` has any move.
    pub(super) fn is_live(&mut self, heap: u64, budget: &Budget) -> Result<bool, StonesError> {
        Ok(Cuts::of(heap).next(self, budget)?.is_some())
    }

    /// The amount at `index` and its digit, if that amount is at most `heap`.
    fn get(
        &mut self,
        index: u64,
        heap: u64,
        budget: &Budget,
    ) -> Result<Option<(u64, u8)>, StonesError> {
        let at = usize::try_from(index).unwrap_or(usize::MAX);
        let plain = |amount: &u64| (*amount, leaves::NOTHING | leaves::ONE);
        let take = match &self.rule {
            Rule::Grundy => (index == 0).then_some((0, leaves::TWO)),
            Rule::Octal(code) => code.digits().get(at).map(|&digit| (index, digit)),
            Rule::Take(Amounts::Any) => Some(plain(&(index + 1))),
            Rule::Take(Amounts::Finite(set)) => set.as_slice().get(at).map(plain),
            Rule::Take(infinite) => {
                while self.listed.len() <= at && self.limit < heap {
                    let limit = self.limit.saturating_mul(2).max(64);
                    (self.listed, self.limit) = (infinite.up_to(limit, budget)?, limit);
                }
                self.listed.get(at).map(plain)
            }
        };
        Ok(take.filter(|&(amount, _)| amount <= heap))
    }
}

/// A place among the moves of a heap, which run by the amount taken and then by the smaller heap
/// left. A split and its mirror image count once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cuts {
    heap: u64,
    index: u64,
    smaller: u64,
}

impl Cuts {
    pub(super) fn of(heap: u64) -> Self {
        Self { heap, index: 0, smaller: 0 }
    }

    pub(super) fn next(
        &mut self,
        takes: &mut Takes,
        budget: &Budget,
    ) -> Result<Option<Cut>, StonesError> {
        while let Some((take, digit)) = takes.get(self.index, self.heap, budget)? {
            let (rest, smaller) = (self.heap - take, self.smaller);
            let cut = Cut { take, smaller, larger: rest - smaller };
            let unequal = u64::from(matches!(takes.rule, Rule::Grundy));
            if digit & leaves::TWO != 0 && smaller < rest.saturating_sub(unequal) / 2 {
                self.smaller += 1;
            } else {
                self.next_amount();
            }
            if smaller > 0 || digit & if rest == 0 { leaves::NOTHING } else { leaves::ONE } != 0 {
                return Ok(Some(cut));
            }
        }
        Ok(None)
    }

    /// Passes over whatever splits remain for the amount of the last move.
    pub(super) fn skip_splits(&mut self) {
        if self.smaller > 0 {
            self.next_amount();
        }
    }

    fn next_amount(&mut self) {
        (self.index, self.smaller) = (self.index + 1, 0);
    }
}
