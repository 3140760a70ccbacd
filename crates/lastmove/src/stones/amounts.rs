//! The amounts that a subtraction game lets a player take.

use std::iter::successors;
use std::sync::Arc;
use std::{fmt, ops::RangeInclusive};

use super::{RuleError, StonesError};
use crate::{Budget, Progress, Unit};

/// The amounts that may be taken from a heap. It displays as [`Rule::take`](super::Rule::take)
/// reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amounts {
    /// A finite set, made by [`Amounts::finite`].
    Finite(FiniteSet),
    /// 1, 4, 9, 16, ...
    Squares,
    /// 2, 3, 5, 7, ...
    Primes,
    /// 1, 2, 3, 5, 8, ...
    Fibonacci,
    /// 1, 3, 6, 10, ...
    Triangular,
    /// 1, 2, 6, 24, ...
    Factorials,
    /// 1, K, K², ... For K below 2 that is 1 alone.
    PowersOf(u64),
    /// Every amount: Nim.
    Any,
    /// The caller's own set, made by [`Amounts::custom`].
    Custom(CustomSet),
}

/// From 1 to [`FiniteSet::MAX_LEN`] different positive amounts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FiniteSet(Arc<[u64]>);

impl FiniteSet {
    /// The most amounts that a set may hold.
    pub const MAX_LEN: usize = 10_000_000;

    /// The amounts, ascending.
    pub fn as_slice(&self) -> &[u64] {
        &self.0
    }

    /// The longest stretches of consecutive amounts, ascending.
    pub fn runs(&self) -> impl Iterator<Item = RangeInclusive<u64>> {
        runs(&self.0)
    }
}

pub(super) fn runs(ascending: &[u64]) -> impl Iterator<Item = RangeInclusive<u64>> {
    ascending.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1])
}

/// A set of amounts that the caller lists. It equals only its own clones.
#[derive(Clone)]
pub struct CustomSet {
    name: Arc<str>,
    list: Arc<dyn Fn() -> Ascending<'static> + Send + Sync>,
}

type Ascending<'a> = Box<dyn Iterator<Item = u64> + 'a>;

impl CustomSet {
    pub(super) fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Debug for CustomSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl PartialEq for CustomSet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.list, &other.list)
    }
}

impl Eq for CustomSet {}

impl Amounts {
    /// A finite set, in any order and with any repeats. Costs one sort.
    ///
    /// # Errors
    /// If there is no amount, one is 0, or there are more than [`FiniteSet::MAX_LEN`].
    pub fn finite(amounts: impl IntoIterator<Item = u64>) -> Result<Self, RuleError> {
        let mut amounts: Vec<u64> = amounts.into_iter().take(FiniteSet::MAX_LEN + 1).collect();
        if amounts.len() > FiniteSet::MAX_LEN {
            return Err(RuleError::TooMany);
        }
        amounts.sort_unstable();
        amounts.dedup();
        match amounts.first() {
            None => Err(RuleError::NoAmounts),
            Some(0) => Err(RuleError::Zero),
            Some(_) => Ok(Self::Finite(FiniteSet(amounts.into()))),
        }
    }

    /// A set that may be infinite. Each call of `list` gives the same positive amounts in
    /// ascending order; a game reads only as many as it needs, and never claims a period.
    ///
    /// ```
    /// use lastmove::Budget;
    /// use lastmove::stones::{Amounts, Ending, Game, Rule, Values};
    ///
    /// let cubes = Amounts::custom("cubes", || (1..).map(|n| n * n * n));
    /// let mut game = Game::new(Rule::Take(cubes), Ending::Normal);
    /// assert_eq!(game.values(Values::Grundy, 6..=9, &Budget::default())?, [0, 1, 2, 0]);
    /// # Ok::<(), lastmove::stones::StonesError>(())
    /// ```
    pub fn custom<I: Iterator<Item = u64> + 'static>(
        name: &str,
        list: impl Fn() -> I + Send + Sync + 'static,
    ) -> Self {
        Self::Custom(CustomSet { name: name.into(), list: Arc::new(move || Box::new(list())) })
    }

    /// The amounts in ascending order, as far as they fit 64 bits.
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        let amounts: Ascending = match *self {
            Self::Finite(ref set) => Box::new(set.0.iter().copied()),
            Self::Squares => Box::new((1..=u64::from(u32::MAX)).map(|root| root * root)),
            Self::Primes => Box::new(primes()),
            Self::Fibonacci => Box::new(
                successors(Some((1_u64, 1_u64)), |&(a, b)| Some((b, a.checked_add(b)?)))
                    .map(|(_, b)| b),
            ),
            Self::Triangular => Box::new(running(u64::checked_add)),
            Self::Factorials => Box::new(running(u64::checked_mul)),
            Self::PowersOf(base) => Box::new(successors(Some(1_u64), move |&power| {
                power.checked_mul(base).filter(|&next| next > power)
            })),
            Self::Any => Box::new(1..=u64::MAX),
            Self::Custom(ref set) => (set.list)(),
        };
        amounts
    }

    /// The amounts up to `limit`, ascending.
    pub(super) fn up_to(&self, limit: u64, budget: &Budget) -> Result<Vec<u64>, StonesError> {
        // The list may have twice the room it needs, and kernels keep a copy.
        const BYTES_EACH: u64 = 24;
        let mut listed = Vec::new();
        for amount in self.iter().take_while(|&amount| amount <= limit) {
            if amount <= listed.last().copied().unwrap_or(0) {
                return Err(StonesError::NotAscending(amount));
            }
            listed.push(amount);
            if listed.len().is_multiple_of(1 << 16) {
                let progress = Progress::new(Unit::Heaps, 0);
                budget.check(progress)?;
                budget.fit(listed.len() as u64 * BYTES_EACH, progress)?;
            }
        }
        Ok(listed)
    }
}

/// 1, then 1 combined with 2, then that combined with 3, and so on.
fn running(combine: fn(u64, u64) -> Option<u64>) -> impl Iterator<Item = u64> {
    successors(Some((1, 2)), move |&(total, next)| Some((combine(total, next)?, next + 1)))
        .map(|(total, _)| total)
}

/// A sieve of Eratosthenes, one segment at a time.
fn primes() -> impl Iterator<Item = u64> {
    let segments = successors(Some(2..4_u64), |last| {
        Some(last.end..last.end.checked_add(last.end.min(1 << 15))?)
    });
    let mut sieving: Vec<u64> = Vec::new();
    segments.flat_map(move |segment| {
        let mut composite = vec![false; (segment.end - segment.start) as usize];
        for &prime in sieving.iter().take_while(|&&prime| prime * prime < segment.end) {
            let first = (segment.start.next_multiple_of(prime) - segment.start) as usize;
            composite.iter_mut().skip(first).step_by(prime as usize).for_each(|mark| *mark = true);
        }
        let unmarked = segment.zip(composite).filter(|&(_, composite)| !composite);
        let found: Vec<u64> = unmarked.map(|(prime, _)| prime).collect();
        sieving.extend(found.iter().filter(|&&prime| prime <= u64::from(u32::MAX)));
        found
    })
}
