//! The one type that answers every question about heaps.

use dashu_int::UBig;

use super::cuts::Takes;
use super::misere::{Position, Search};
use super::sequence::Sequence;
use super::{Amounts, Ending, Period, Rule, StonesError, Values, nim};
use crate::{Budget, Player};

/// A rule and an ending, with all that has been computed for them so far.
///
/// A position is a slice of heaps, and a move changes one heap. Making a game computes nothing.
/// A question computes values up to its largest heap, or until a period is proved if that comes
/// first; later questions reuse them, even after an error.
#[derive(Debug)]
pub struct Game {
    pub(super) takes: Takes,
    ending: Ending,
    outcomes: Option<Sequence>,
    grundy: Option<Sequence>,
    search: Option<Search>,
}

/// How a position is decided.
pub(super) enum Method {
    Nim,
    /// By the XOR of the heaps' Grundy values.
    Sum,
    /// By the outcome of the heap at this index: no other can move, and it never splits.
    Single(usize),
    Search(Position),
}

impl Game {
    /// The most stones in a misère position that is decided by search.
    pub const MAX_SEARCHED_STONES: u64 = 1_000_000;

    /// A game in which nothing has been computed yet.
    pub fn new(rule: Rule, ending: Ending) -> Self {
        Self { takes: Takes::new(rule), ending, outcomes: None, grundy: None, search: None }
    }

    /// What a move may do.
    pub fn rule(&self) -> &Rule {
        self.takes.rule()
    }

    /// Who wins when no move is left.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// Who wins `heaps` under perfect play. Linear in the heaps once their values are known.
    ///
    /// In misère play, Nim and one heap that never splits may be of any size. Any other position
    /// is searched, in time and memory that grow steeply with the number of heaps.
    ///
    /// ```
    /// use lastmove::stones::{Ending, Game, Rule};
    /// use lastmove::{Budget, Player, UBig};
    ///
    /// let mut game = Game::new(Rule::take("1,3,4")?, Ending::Misere);
    /// assert_eq!(game.winner(&[UBig::ONE], &Budget::default())?, Player::Second);
    /// assert_eq!(game.winner(&[UBig::ONE, UBig::ONE], &Budget::default())?, Player::First);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winner(&mut self, heaps: &[UBig], budget: &Budget) -> Result<Player, StonesError> {
        let first_wins = match self.method(heaps, budget)? {
            Method::Nim => nim::first_wins(heaps, self.ending),
            Method::Sum => self.sequence(Values::Grundy)?.xor(heaps, budget)? != 0,
            Method::Single(index) => {
                self.sequence(Values::Outcome)?.xor(&heaps[index..=index], budget)? != 0
            }
            Method::Search(position) => self.search().first_wins(&position, budget)?,
        };
        Ok(if first_wins { Player::First } else { Player::Second })
    }

    /// The Grundy value of the whole position: the XOR of the values of its heaps. Normal play
    /// only. Linear in the heaps once their values are known.
    ///
    /// ```
    /// use lastmove::stones::{Ending, Game, Rule};
    /// use lastmove::{Budget, UBig};
    ///
    /// let mut kayles = Game::new(Rule::named("kayles")?, Ending::Normal);
    /// let heaps = [5, 10_u64.pow(18)].map(UBig::from);
    /// assert_eq!(kayles.grundy(&heaps, &Budget::default())?, UBig::from(4 ^ 1_u8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grundy(&mut self, heaps: &[UBig], budget: &Budget) -> Result<UBig, StonesError> {
        self.admit(Values::Grundy)?;
        if self.rule().is_nim() {
            return Ok(nim::grundy(heaps));
        }
        Ok(self.sequence(Values::Grundy)?.xor(heaps, budget)?.into())
    }

    /// The least preperiod and period of `values`. It returns as soon as they are proved.
    ///
    /// A finite set always has a period, but it may be exponential in the largest move; the search
    /// takes memory in proportion to that move, whatever the period. An octal game may have none.
    /// Either way, only `budget` ends a fruitless search.
    pub fn period(&mut self, values: Values, budget: &Budget) -> Result<Period, StonesError> {
        self.admit(values)?;
        match self.rule() {
            rule if self.ending == Ending::Misere && rule.splits() => {
                return Err(StonesError::MiserePeriod);
            }
            Rule::Take(Amounts::Any) if values == Values::Grundy => {
                return Err(StonesError::NimNeverRepeats);
            }
            Rule::Octal(_)
            | Rule::Take(Amounts::Finite(_) | Amounts::PowersOf(_) | Amounts::Any) => {}
            Rule::Take(_) | Rule::Grundy => return Err(StonesError::Unprovable),
        }
        self.sequence(values)?.prove(budget)?;
        self.known_period(values).ok_or(StonesError::Unprovable)
    }

    /// The period of `values`, if earlier questions have proved it. Solves no new heap.
    pub fn known_period(&self, values: Values) -> Option<Period> {
        match values {
            Values::Outcome if self.outcomes_are_grundy() => self.grundy.as_ref()?.outcome_period(),
            Values::Outcome => self.outcomes.as_ref()?.period(),
            Values::Grundy => self.grundy.as_ref()?.period(),
        }
    }

    pub(super) fn admit(&self, values: Values) -> Result<(), StonesError> {
        match (values, self.ending) {
            (Values::Grundy, Ending::Misere) => Err(StonesError::MisereGrundy),
            _ => Ok(()),
        }
    }

    /// Where heaps split, the only way to an outcome in normal play is through Grundy values.
    fn outcomes_are_grundy(&self) -> bool {
        self.ending == Ending::Normal && self.rule().splits()
    }

    /// The sequence that gives `values`. For outcomes, any value but 0 is a win.
    pub(super) fn sequence(&mut self, values: Values) -> Result<&mut Sequence, StonesError> {
        self.admit(values)?;
        let (slot, values) = if values == Values::Grundy || self.outcomes_are_grundy() {
            (&mut self.grundy, Values::Grundy)
        } else {
            (&mut self.outcomes, Values::Outcome)
        };
        Ok(slot.get_or_insert_with(|| Sequence::of(self.takes.rule(), self.ending, values)))
    }

    pub(super) fn search(&mut self) -> &mut Search {
        self.search.get_or_insert_with(|| Search::new(self.takes.rule().clone()))
    }

    pub(super) fn method(
        &mut self,
        heaps: &[UBig],
        budget: &Budget,
    ) -> Result<Method, StonesError> {
        let splits = self.rule().splits();
        if self.rule().is_nim() {
            return Ok(Method::Nim);
        } else if heaps.len() == 1 && !splits {
            return Ok(Method::Single(0));
        } else if self.ending == Ending::Normal {
            return Ok(Method::Sum);
        }
        let mut live = Vec::new();
        for (index, heap) in heaps.iter().enumerate() {
            if live.len() < 2 && self.takes.is_live(saturated(heap), budget)? {
                live.push(index);
            }
        }
        Ok(match live[..] {
            [index] if !splits => Method::Single(index),
            _ => Method::Search(self.search().position(heaps.iter().map(saturated), budget)?),
        })
    }
}

pub(super) fn saturated(heap: &UBig) -> u64 {
    heap.try_into().unwrap_or(u64::MAX)
}
