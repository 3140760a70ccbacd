//! Nim, by Bouton's theorem: play to a XOR of 0, and in misère play depart from that only when no
//! heap above 1 would be left.

use super::{Ending, GrundySummary, Move, Summary};
use dashu_int::UBig;

pub(super) fn grundy(heaps: &[UBig]) -> UBig {
    heaps.iter().fold(UBig::ZERO, |total, heap| total ^ heap)
}

fn is_large(heap: &&UBig) -> bool {
    **heap > UBig::ONE
}

pub(super) fn first_wins(heaps: &[UBig], ending: Ending) -> bool {
    let reversed = ending == Ending::Misere && !heaps.iter().any(|heap| is_large(&heap));
    grundy(heaps).is_zero() == reversed
}

pub(super) fn winning_moves(heaps: &[UBig], ending: Ending) -> impl Iterator<Item = Move> {
    let endgame = ending == Ending::Misere && heaps.iter().filter(is_large).nth(1).is_none();
    // In the endgame the XOR to leave is 1, which only an odd number of single stones can give.
    let change = grundy(heaps) ^ u8::from(endgame);
    heaps.iter().enumerate().filter_map(move |(index, heap)| {
        let left = heap ^ &change;
        (left < *heap).then(|| Move::new(index, heap, heap - left, 0))
    })
}

/// The Grundy values of heaps 0 to `last`, in closed form.
pub(super) fn summary(last: &UBig) -> Summary {
    let sum_of_values = last * (last + 1_u8) / 2_u8;
    let grundy = Some(GrundySummary { largest_value: last.clone(), sum_of_values });
    Summary { losing_heaps: UBig::ONE, grundy }
}
