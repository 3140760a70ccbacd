//! The layout and the limits of a problem's input.

/// The most cases, or numbers in one list, that an input may declare.
pub(crate) const MAX_COUNT: i64 = 100_000_000;

/// A number that the problem fixes, or that the input gives earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    Fixed(i64),
    /// The value of the field with this index.
    Field(usize),
}

/// One named number, or one named list of numbers.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: String,
    /// The length of a list; `None` for a single number.
    pub count: Option<Amount>,
    pub min: Amount,
    pub max: Amount,
    pub ascending: bool,
    pub distinct: bool,
    /// A value that the list must hold.
    pub includes: Option<i64>,
    /// A cap on the sum of this number over all cases.
    pub total: Option<i64>,
    /// The judge states no such limit, so we chose it.
    pub ours: bool,
    pub ends_line: bool,
}

/// What a field means for the size of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It counts the cases.
    Cases,
    /// It is the length of a list.
    Length,
    /// It is any other single number.
    Single,
    /// It is a list.
    List,
}

/// The fields of an input in reading order: the head once, then the others for each case.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub fields: Vec<Field>,
    /// How many of the fields form the head.
    pub head: usize,
    pub cases: Amount,
}

impl Shape {
    pub(crate) fn role(&self, field: usize) -> Role {
        let named = Amount::Field(field);
        if self.fields[field].count.is_some() {
            Role::List
        } else if self.cases == named {
            Role::Cases
        } else if self.fields.iter().any(|other| other.count == Some(named)) {
            Role::Length
        } else {
            Role::Single
        }
    }

    /// The least that `amount` can be in a legal input.
    pub(crate) fn least(&self, amount: Amount) -> i64 {
        match amount {
            Amount::Fixed(value) => value,
            Amount::Field(field) => self.least(self.fields[field].min),
        }
    }

    /// The most that `amount` can be in a legal input.
    pub(crate) fn most(&self, amount: Amount) -> i64 {
        match amount {
            Amount::Fixed(value) => value,
            Amount::Field(field) => self.most(self.fields[field].max),
        }
    }

    /// An upper bound on how many numbers a legal input of so many cases holds.
    pub(crate) fn most_numbers(&self, cases: i64) -> i64 {
        let numbers = |(index, field): (usize, &Field)| {
            let repeats = if index < self.head { 1 } else { cases };
            let count = field.count.unwrap_or(Amount::Fixed(1));
            let total = match count {
                Amount::Field(length) if length >= self.head => self.fields[length].total,
                _ => None,
            };
            self.most(count).saturating_mul(repeats).min(total.unwrap_or(i64::MAX))
        };
        self.fields.iter().enumerate().map(numbers).fold(0, i64::saturating_add)
    }

    /// The case and the field of each part of an input, in reading order and without end.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (usize, usize)> {
        let of_case = |case| (self.head..self.fields.len()).map(move |field| (case, field));
        (0..self.head).map(|field| (0, field)).chain((0..).flat_map(of_case))
    }

    /// Where a field of a case comes in [`parts`](Self::parts).
    pub(crate) fn part(&self, case: usize, field: usize) -> usize {
        if field < self.head { field } else { field + case * (self.fields.len() - self.head) }
    }
}
