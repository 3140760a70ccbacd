//! A problem's input: its numbers, and which field of which case each belongs to.

mod error;
mod limits;
mod read;
mod shape;

pub(crate) use error::Fault;
pub use error::InputError;
pub(crate) use limits::Need;
pub(crate) use read::Source;
pub use read::Strictness;
pub(crate) use shape::MAX_COUNT;
pub(crate) use shape::{Amount, Field, Role, Shape};

use lastmove::IBig;
use lastmove::notation::excerpt;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

/// An input that has its problem's layout. It prints as a setter would write it.
#[derive(Clone, Debug)]
pub(crate) struct Input<'a> {
    pub shape: &'a Shape,
    pub numbers: Vec<i64>,
    /// Where each part starts in `numbers`, and where the last one ends.
    bounds: Vec<usize>,
    wide: Wide,
}

/// The few numbers that outgrow 64 bits, by position. The input's own list holds them clamped.
type Wide = Vec<(usize, IBig)>;

impl<'a> Input<'a> {
    /// An input with no part yet.
    pub(crate) fn empty(shape: &'a Shape) -> Self {
        Self { shape, numbers: Vec::new(), bounds: vec![0], wide: Vec::new() }
    }

    /// Adds the next part.
    pub(crate) fn push(&mut self, part: &[i64]) {
        self.numbers.extend(part);
        self.bounds.push(self.numbers.len());
    }

    /// Divides `numbers` into parts. Nothing is allocated for a count before it is seen to hold.
    fn split(shape: &'a Shape, numbers: Vec<i64>, wide: Wide) -> Result<Self, Fault> {
        let mut input = Self { numbers, wide, ..Self::empty(shape) };
        let (mut start, end) = (0, input.numbers.len());
        for (case, index) in shape.parts() {
            let field = &shape.fields[index];
            if index == shape.head && case == input.case(0).count(shape.cases)? {
                break;
            }
            let wanted = input.case(case).count(field.count.unwrap_or(Amount::Fixed(1)))?;
            // Cases that hold nothing must not be counted out one by one.
            if wanted > end - start || case > end {
                let numbered = index >= shape.head && shape.cases != Amount::Fixed(1);
                let (name, case) = (field.name.clone(), numbered.then_some(case + 1));
                return Err(
                    InputError::Truncated { name, case, wanted, found: end - start }.at(end)
                );
            }
            start += wanted;
            input.bounds.push(start);
        }
        match input.numbers.get(start) {
            Some(_) => Err(InputError::Surplus { count: end - start }.at(start)),
            None => Ok(input),
        }
    }

    /// The input made of `numbers`, if it is within the problem's limits.
    pub(crate) fn legal(shape: &'a Shape, numbers: Vec<i64>) -> Option<Self> {
        Self::split(shape, numbers, Vec::new()).ok().filter(|input| input.check_limits().is_ok())
    }

    pub(crate) fn case(&self, index: usize) -> Case<'_> {
        Case { input: self, index }
    }

    pub(crate) fn cases(&self) -> impl ExactSizeIterator<Item = Case<'_>> + Clone {
        (0..self.case(0).amount(self.shape.cases) as usize).map(|index| self.case(index))
    }

    /// Each part's case and field, in reading order.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (Case<'_>, usize)> {
        let parts = self.shape.parts().take(self.bounds.len() - 1);
        parts.map(|(case, field)| (self.case(case), field))
    }

    /// Orders inputs: fewer numbers first, then a smaller sum.
    pub(crate) fn size(&self) -> (usize, u128) {
        (self.numbers.len(), self.numbers.iter().map(|n| u128::from(n.unsigned_abs())).sum())
    }

    /// Tells inputs apart without keeping them.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.numbers.hash(&mut hasher);
        hasher.finish()
    }

    /// The number at `position`, at any size.
    pub(crate) fn exact(&self, position: usize) -> IBig {
        match self.wide.binary_search_by_key(&position, |entry| entry.0) {
            Ok(found) => self.wide[found].1.clone(),
            Err(_) => self.numbers[position].into(),
        }
    }

    fn quote(&self, position: usize) -> String {
        excerpt(&self.exact(position).to_string())
    }
}

impl fmt::Display for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for (case, field) in self.parts() {
            for position in case.span(field) {
                f.write_str(gap)?;
                match self.numbers[position] {
                    i64::MIN | i64::MAX => self.exact(position).fmt(f)?,
                    number => number.fmt(f)?,
                }
                gap = " ";
            }
            if self.shape.fields[field].ends_line {
                f.write_str("\n")?;
                gap = "";
            }
        }
        Ok(())
    }
}

/// One case of an input, together with the input's head.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub input: &'a Input<'a>,
    pub index: usize,
}

impl<'a> Case<'a> {
    /// The positions of a field's numbers in the whole input.
    pub(crate) fn span(self, field: usize) -> Range<usize> {
        let part = self.input.shape.part(self.index, field);
        self.input.bounds[part]..self.input.bounds[part + 1]
    }

    /// A field's numbers, clamped to 64 bits.
    pub(crate) fn list(self, field: usize) -> &'a [i64] {
        &self.input.numbers[self.span(field)]
    }

    pub(crate) fn amount(self, amount: Amount) -> i64 {
        match amount {
            Amount::Fixed(value) => value,
            Amount::Field(field) => self.list(field)[0],
        }
    }

    /// The least and the most that a field may hold in this case.
    pub(crate) fn limits(self, field: usize) -> (i64, i64) {
        let field = &self.input.shape.fields[field];
        (self.amount(field.min), self.amount(field.max))
    }

    fn count(self, amount: Amount) -> Result<usize, Fault> {
        match (amount, self.amount(amount)) {
            (Amount::Field(field), ..0 | TOO_MANY..) => {
                let name = self.input.shape.fields[field].name.clone();
                let position = self.span(field).start;
                Err(InputError::Count { name, found: self.input.quote(position) }.at(position))
            }
            (_, count) => Ok(count as usize),
        }
    }
}

const TOO_MANY: i64 = MAX_COUNT + 1;
