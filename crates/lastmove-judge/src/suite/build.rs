//! Builds a legal input from one choice for each of its numbers.

use crate::input::{Amount, Field, Input, Role, Shape};
use std::collections::HashSet;

/// A number that is about to be chosen.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub field: &'a Field,
    pub role: Role,
    /// The case, and how many there are; the head counts as one case of its own.
    pub case: (i64, i64),
    /// The place in the list, and its length.
    pub place: (i64, i64),
    pub min: i64,
    pub max: i64,
}

impl Slot<'_> {
    /// The legal value that is `rank`-th nearest to zero, from 0: for instance 0, 1, −1, 2, −2.
    pub(super) fn simple(self, rank: u64) -> i64 {
        let origin = 0.clamp(self.min, self.max);
        let (below, above) = (origin.abs_diff(self.min), self.max.abs_diff(origin));
        let (rank, paired) = (rank.min(below + above), below.min(above));
        let distance = if rank <= 2 * paired { rank.div_ceil(2) } else { rank - paired };
        let upward = if rank <= 2 * paired { rank % 2 == 1 } else { above > below };
        if upward {
            origin.wrapping_add_unsigned(distance)
        } else {
            origin.wrapping_sub_unsigned(distance)
        }
    }
}

/// The input that `choose` describes, or `None` if its choices leave no legal one. A choice that
/// is legal is kept; any other is mended where that is easy.
pub(super) fn build<'a>(
    shape: &'a Shape,
    mut choose: impl FnMut(Slot<'_>) -> i64,
) -> Option<Input<'a>> {
    let mut input = Input::empty(shape);
    for (index, number) in shape.parts() {
        let (field, case) = (&shape.fields[number], input.case(index));
        let cases = if number < shape.head { 1 } else { case.amount(shape.cases) };
        if index as i64 >= cases {
            break;
        }
        let (min, max) = Some(case.limits(number)).filter(|(min, max)| min <= max)?;
        let mut length = field.count.map_or(1, |count| case.amount(count));
        if (field.ascending || field.distinct) && max.abs_diff(min) < length as u64 - 1 {
            let Amount::Field(count) = field.count? else { return None };
            let position = case.span(count).start;
            length = max - min + 1;
            input.numbers[position] = length;
        }
        let (role, case) = (shape.role(number), (index as i64, cases));
        let slot = |place| Slot { field, role, case, place: (place, length), min, max };
        let mut list: Vec<i64> = (0..length).map(|at| choose(slot(at)).clamp(min, max)).collect();
        mend(&mut list, field, min);
        input.push(&list);
    }
    Input::legal(shape, input.numbers)
}

fn mend(list: &mut [i64], field: &Field, min: i64) {
    if field.ascending || field.distinct {
        let (mut seen, mut unused) = (HashSet::new(), min..=i64::MAX);
        for number in list.iter_mut() {
            while !seen.insert(*number) {
                *number = unused.next().expect("the list is no longer than its range");
            }
        }
    }
    if let Some(value) = field.includes.filter(|value| !list.contains(value)) {
        list[list.len() / 2] = value;
    }
    if field.ascending {
        list.sort_unstable();
    }
}
