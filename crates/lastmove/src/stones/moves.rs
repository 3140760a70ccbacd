//! The moves of a position, all or only the winning ones, found as they are asked for.

use std::iter::{from_fn, once};
use std::ops::RangeInclusive;

use dashu_int::UBig;
use rustc_hash::FxHashSet;

use super::cuts::{Cut, Cuts};
use super::game::{Method, saturated};
use super::misere::Position;
use super::{Amounts, Game, Rule, StonesError, Values, nim};
use crate::{Budget, Progress, Stopped, Unit};

/// One move in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The index of the heap that changes, from 0.
    pub heap: usize,
    /// How many stones are taken from it.
    pub take: UBig,
    /// The heaps that replace it, smaller first: none, one or two, and never an empty one.
    pub leaves: Vec<UBig>,
}

impl Move {
    pub(super) fn new(heap: usize, size: &UBig, take: UBig, smaller: u64) -> Self {
        let parts = [smaller.into(), size - &take - smaller];
        Self { heap, take, leaves: parts.into_iter().filter(|part| !part.is_zero()).collect() }
    }
}

type Moves<'a> = Box<dyn Iterator<Item = Result<Move, StonesError>> + 'a>;

impl Game {
    /// Every legal move, by heap, then by the amount taken, then by the smaller heap left. A split
    /// and its mirror image count once. Solves nothing. An error is the last item.
    pub fn moves<'a>(
        &'a mut self,
        heaps: &'a [UBig],
        budget: &Budget<'a>,
    ) -> impl Iterator<Item = Result<Move, StonesError>> + use<'a> {
        self.walk(heaps, Wanted::All, *budget)
    }

    /// The moves that leave the opponent a lost position, in the order of [`Game::moves`]. Each is
    /// found when it is asked for, since there may be astronomically many. An error is the last
    /// item.
    ///
    /// ```
    /// use lastmove::stones::{Ending, Game, Rule};
    /// use lastmove::{Budget, UBig};
    ///
    /// let mut kayles = Game::new(Rule::named("kayles")?, Ending::Normal);
    /// let heap = [UBig::from(10_u64.pow(18))];
    /// let first = kayles.winning_moves(&heap, &Budget::default()).next().unwrap()?;
    /// assert_eq!(&first.take + first.leaves.iter().sum::<UBig>(), heap[0]);
    /// assert!(kayles.grundy(&first.leaves, &Budget::default())?.is_zero());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winning_moves<'a>(
        &'a mut self,
        heaps: &'a [UBig],
        budget: &Budget<'a>,
    ) -> impl Iterator<Item = Result<Move, StonesError>> + use<'a> {
        self.try_winning_moves(heaps, *budget).unwrap_or_else(|error| Box::new(once(Err(error))))
    }

    fn try_winning_moves<'a>(
        &'a mut self,
        heaps: &'a [UBig],
        budget: Budget<'a>,
    ) -> Result<Moves<'a>, StonesError> {
        let (values, deciding) = match self.method(heaps, &budget)? {
            Method::Nim => return Ok(Box::new(nim::winning_moves(heaps, self.ending()).map(Ok))),
            Method::Search(position) => {
                return Ok(self.walk(heaps, Wanted::Lost(position), budget));
            }
            Method::Sum => (Values::Grundy, heaps),
            Method::Single(index) => (Values::Outcome, &heaps[index..=index]),
        };
        let total = self.sequence(values)?.xor(deciding, &budget)?;
        let heaps = if total == 0 { &[] } else { heaps };
        Ok(self.walk(heaps, Wanted::Change { values, total }, budget))
    }

    fn walk<'a>(&'a mut self, heaps: &'a [UBig], wanted: Wanted, budget: Budget<'a>) -> Moves<'a> {
        let barren = FxHashSet::default();
        let mut walk = Walk { game: self, heaps, wanted, budget, barren, tried: 0 };
        let (mut index, mut visit) = (0, None);
        Box::new(from_fn(move || {
            while index < heaps.len() {
                match walk.next_in(index, &mut visit) {
                    Ok(Some(found)) => return Some(Ok(found)),
                    Ok(None) => (index, visit) = (index + 1, None),
                    Err(error) => {
                        index = heaps.len();
                        return Some(Err(error));
                    }
                }
            }
            None
        }))
    }
}

/// Which moves a walk yields.
enum Wanted {
    All,
    /// Those that change their heap's value by XOR with `total`.
    Change {
        values: Values,
        total: u32,
    },
    /// Those after which the search finds this position lost.
    Lost(Position),
}

struct Walk<'a> {
    game: &'a mut Game,
    heaps: &'a [UBig],
    wanted: Wanted,
    budget: Budget<'a>,
    /// Heap sizes that have no wanted move, so that equal heaps are walked once.
    barren: FxHashSet<u64>,
    tried: u64,
}

/// How far the moves of one heap have been walked.
struct Visit {
    /// The heap, or past 64 bits one whose moves lead to the same values.
    stand_in: u64,
    cuts: Cuts,
    /// The value that a wanted move leaves, where values decide.
    target: u32,
    /// The last move that was wanted.
    last_found: Option<Cut>,
    /// The powers that are left to try, once they have outgrown the stand-in.
    huge_powers: Option<HugePowers>,
}

struct HugePowers {
    exponents: RangeInclusive<usize>,
    /// The next power modulo the period.
    residue: u64,
}

impl Walk<'_> {
    fn next_in(
        &mut self,
        index: usize,
        visit: &mut Option<Visit>,
    ) -> Result<Option<Move>, StonesError> {
        let heap = &self.heaps[index];
        let visit = match visit {
            Some(visit) => visit,
            None if self.barren.contains(&saturated(heap)) => return Ok(None),
            None => visit.insert(self.begin(heap)?),
        };
        while let Some(cut) = visit.cuts.next(&mut self.game.takes, &self.budget)? {
            self.tried += 1;
            if self.tried.is_multiple_of(1 << 8) {
                self.check(index)?;
            }
            if self.wants(cut, visit)? {
                visit.last_found = Some(cut);
                return Ok(Some(Move::new(index, heap, cut.take.into(), cut.smaller)));
            }
        }
        if saturated(heap) == u64::MAX {
            return self.next_huge_power(index, visit);
        }
        if visit.last_found.is_none() && index + 1 < self.heaps.len() {
            self.barren.insert(visit.stand_in);
        }
        Ok(None)
    }

    fn begin(&mut self, heap: &UBig) -> Result<Visit, StonesError> {
        let (mut stand_in, mut target) = (saturated(heap), 0);
        if let Wanted::Change { values, total } = self.wanted {
            let sequence = self.game.sequence(values)?;
            stand_in = sequence.stand_in(heap, &self.budget)?;
            target = sequence.value(stand_in, &self.budget)? ^ total;
        }
        Ok(Visit {
            stand_in,
            cuts: Cuts::of(stand_in),
            target,
            last_found: None,
            huge_powers: None,
        })
    }

    fn check(&self, index: usize) -> Result<(), Stopped> {
        self.budget.check(Progress::new(Unit::Heaps, index as u64).of(self.heaps.len() as u64))
    }

    fn wants(&mut self, cut: Cut, visit: &mut Visit) -> Result<bool, StonesError> {
        let budget = &self.budget;
        let sequence = match &self.wanted {
            Wanted::All => return Ok(true),
            Wanted::Lost(position) => {
                let (search, mut next) = (self.game.search(), Position::default());
                search.play(position, cut, &mut next, budget)?;
                return Ok(!search.first_wins(&next, budget)?);
            }
            Wanted::Change { values, .. } => self.game.sequence(*values)?,
        };
        let mut left = sequence.value(cut.larger, budget)?;
        if cut.smaller > 0 {
            left ^= sequence.value(cut.smaller, budget)?;
        }
        // Past the preperiod the splits repeat, so after a whole period with no luck there is none.
        if left != visit.target
            && let Some(period) = sequence.period()
        {
            let lucky = visit.last_found.filter(|found| found.take == cut.take);
            let since = lucky.map_or(0, |found| found.smaller).max(period.preperiod);
            if cut.smaller >= since + period.period {
                visit.cuts.skip_splits();
            }
        }
        Ok(left == visit.target)
    }

    /// Powers are the only amounts past 64 bits that a heap with a value can lose.
    fn next_huge_power(
        &mut self,
        index: usize,
        visit: &mut Visit,
    ) -> Result<Option<Move>, StonesError> {
        let &Rule::Take(Amounts::PowersOf(base @ 2..)) = self.game.rule() else { return Ok(None) };
        let heap = &self.heaps[index];
        let (values, period) = match self.wanted {
            Wanted::Change { values, .. } => {
                (Some(values), self.game.sequence(values)?.prove(&self.budget)?.period)
            }
            _ => (None, 1),
        };
        let times_base = |n: u64| (u128::from(n) * u128::from(base) % u128::from(period)) as u64;
        let powers = visit.huge_powers.get_or_insert_with(|| {
            let tried = visit.stand_in.ilog(base);
            let exponents = tried as usize + 1..=heap.ilog(&base.into());
            HugePowers { exponents, residue: times_base(base.pow(tried)) }
        });
        for exponent in &mut powers.exponents {
            let left = visit.stand_in - powers.residue;
            powers.residue = times_base(powers.residue);
            if let Some(values) = values
                && self.game.sequence(values)?.value(left, &self.budget)? != visit.target
            {
                continue;
            }
            self.check(index)?;
            return Ok(Some(Move::new(index, heap, UBig::from(base).pow(exponent), 0)));
        }
        Ok(None)
    }
}
