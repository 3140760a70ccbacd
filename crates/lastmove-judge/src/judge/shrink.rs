//! Shrinks a failing input to a small legal one that fails too.
//!
//! **Idea.** Drop cases and list items, then lower the numbers, and repeat while anything helps.
//! Sizes are searched from below, since small runs are cheap and a time-out is dear. A greedy
//! search can end in a local minimum, so the simplest inputs of all are tried at the end.
//!
//! **Invariant.** `best` is legal and fails, and only ever gets smaller.
//!
//! **Cost.** O(log n) runs to find a length and O(log v) for each number that is left.

use crate::input::{Amount, Case, Input, Role};
use crate::suite::simplest_inputs;
use std::collections::HashSet;
use std::ops::Range;

/// How many of the simplest inputs are tried at the end.
const SIMPLEST: usize = 128;
/// The most cases, chunks or numbers that are edited one by one, which keeps a pass linear.
const PIECES: usize = 64;

/// Runs the program on candidates.
pub(super) trait Probe {
    /// Whether the program fails on `input` in the way that is being shrunk.
    fn fails(&mut self, input: &Input<'_>) -> bool;

    /// Whether it is time to settle for the best so far.
    fn is_spent(&self) -> bool;
}

/// The smallest failing input found. `passed` holds fingerprints that need not be run again.
pub(super) fn shrink<'a>(
    input: Input<'a>,
    passed: HashSet<u64>,
    probe: &mut impl Probe,
) -> Input<'a> {
    let mut shrinker = Shrinker { best: input, tried: passed, probe };
    loop {
        let before = shrinker.best.size();
        shrinker.each_part(Role::Cases, Shrinker::shorten);
        shrinker.each_part(Role::List, Shrinker::flatten);
        shrinker.each_part(Role::Length, Shrinker::shorten);
        shrinker.each_part(Role::List, Shrinker::halve);
        shrinker.each_part(Role::Single, Shrinker::lower);
        shrinker.each_part(Role::List, Shrinker::lower);
        if shrinker.best.size() == before {
            break;
        }
    }
    for input in simplest_inputs(shrinker.best.shape, SIMPLEST) {
        shrinker.attempt(|_| input.numbers);
    }
    shrinker.best
}

struct Shrinker<'a, 'p, P> {
    best: Input<'a>,
    tried: HashSet<u64>,
    probe: &'p mut P,
}

impl<'a, P: Probe> Shrinker<'a, '_, P> {
    /// Adopts an edit of the best input if it is legal, smaller, and fails.
    fn attempt(&mut self, edit: impl FnOnce(&Input<'a>) -> Vec<i64>) -> bool {
        if self.probe.is_spent() {
            return false;
        }
        let candidate = Input::legal(self.best.shape, edit(&self.best))
            .filter(|input| {
                input.size() < self.best.size() && self.tried.insert(input.fingerprint())
            })
            .filter(|input| self.probe.fails(input));
        candidate.map(|input| self.best = input).is_some()
    }

    /// Calls `pass` on the span and the simplest value of each part that has `role`. Edits move
    /// nothing that comes before the part at hand.
    fn each_part(&mut self, role: Role, pass: fn(&mut Self, Range<usize>, i64)) {
        let shape = self.best.shape;
        for (index, field) in shape.parts() {
            if index >= self.best.cases().len().min(PIECES) || self.probe.is_spent() {
                return;
            }
            let case = self.best.case(index);
            let (span, (min, max)) = (case.span(field), case.limits(field));
            if shape.role(field) == role {
                pass(self, span, 0.clamp(min, max));
            }
        }
    }

    /// Finds the least amount below `failing` that `attempt` adopts: doubling, then bisection.
    fn least(&mut self, mut failing: u64, attempt: impl Fn(&mut Self, u64) -> bool) {
        let mut untried = 0;
        while untried < failing {
            let doubled =
                if untried < 2 { Some(untried) } else { untried.checked_next_power_of_two() };
            let next = doubled.filter(|&next| next < failing).unwrap_or(untried.midpoint(failing));
            if attempt(self, next) { failing = next } else { untried = next + 1 }
        }
    }

    /// Keeps the shortest prefix of the cases or items that `span` counts, then drops chunks of it.
    fn shorten(&mut self, span: Range<usize>, _: i64) {
        let count = span.start;
        self.least(self.best.numbers[count] as u64, |shrinker, kept| {
            let rest = kept as usize..shrinker.best.numbers[count] as usize;
            shrinker.attempt(|best| without(best, count, rest))
        });
        let length = |shrinker: &Self| shrinker.best.numbers[count] as usize;
        let mut chunk = length(self).next_power_of_two() / 2;
        while chunk > 0 && length(self) <= chunk * PIECES {
            let mut start = 0;
            while start + chunk <= length(self) && !self.probe.is_spent() {
                if !self.attempt(|best| without(best, count, start..start + chunk)) {
                    // Any two neighbours may go together, which keeps whose turn it is.
                    start += if chunk == 2 { 1 } else { chunk };
                }
            }
            chunk /= 2;
        }
    }

    fn flatten(&mut self, span: Range<usize>, simplest: i64) {
        self.attempt(|best| edited(best, span, |_| simplest));
    }

    fn halve(&mut self, span: Range<usize>, simplest: i64) {
        while self.attempt(|best| edited(best, span.clone(), |number| simplest.midpoint(number))) {}
    }

    fn lower(&mut self, span: Range<usize>, simplest: i64) {
        for position in span.clone().filter(|_| span.len() <= PIECES) {
            let number = self.best.numbers[position];
            let set = |shrinker: &mut Self, value| {
                shrinker.attempt(|best| edited(best, position..position + 1, |_| value))
            };
            if !set(self, simplest) {
                self.least(number.unsigned_abs(), |shrinker, magnitude| {
                    set(shrinker, magnitude as i64 * number.signum())
                });
            }
        }
    }
}

fn edited(input: &Input<'_>, span: Range<usize>, change: impl Fn(i64) -> i64) -> Vec<i64> {
    let mut numbers = input.numbers.clone();
    numbers[span].iter_mut().for_each(|number| *number = change(*number));
    numbers
}

/// The input's numbers without a range of the cases or items that position `count` counts.
fn without(input: &Input<'_>, count: usize, range: Range<usize>) -> Vec<i64> {
    let shape = input.shape;
    let counts = |case: Case<'_>, amount| match amount {
        Some(Amount::Field(field)) => case.span(field).start == count,
        _ => false,
    };
    let mut numbers = Vec::new();
    for (case, field) in input.parts() {
        let list = case.list(field);
        if field >= shape.head && counts(case, Some(shape.cases)) && range.contains(&case.index) {
            continue;
        }
        let gone = if counts(case, shape.fields[field].count) { range.clone() } else { 0..0 };
        numbers.extend(list[..gone.start].iter().chain(&list[gone.end..]));
    }
    numbers[count] -= range.len() as i64;
    numbers
}
