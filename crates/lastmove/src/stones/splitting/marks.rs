//! A set of values that is filled one split at a time. A byte a value, rather than a bit, makes
//! each mark a plain store.

use fearless_simd::{prelude::*, u8x64};

/// One part of a split: a heap and its value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub(super) heap: u32,
    pub(super) value: u32,
}

/// The kernels hold values below this.
pub(super) const VALUES: usize = 1 << 16;

/// Values are read a batch at a time and then stored, as a load may wait for every earlier store
/// whose address is not yet known.
const BATCH: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Marks(Box<[u8; VALUES]>);

impl Marks {
    pub(super) fn new() -> Self {
        Self(vec![0; VALUES].try_into().expect("the lengths agree"))
    }

    /// Marks the splits of `table.len()` stones that have one of `parts`, which are all smaller.
    #[inline(always)]
    pub(super) fn with_parts(&mut self, table: &[u32], parts: &[Part]) {
        let (marks, rest) = (&mut *self.0, table.len());
        let value = |part: &Part| part.value ^ table[rest - part.heap as usize];
        let (batches, others) = parts.as_chunks::<BATCH>();
        for batch in batches {
            store(marks, std::array::from_fn::<_, BATCH, _>(|i| value(&batch[i])));
        }
        for part in others {
            store(marks, [value(part)]);
        }
    }

    /// Marks about the first `count` splits of `table.len()` stones.
    #[inline(always)]
    pub(super) fn first_splits(&mut self, table: &[u32], count: usize) {
        let marks = &mut *self.0;
        let (smalls, larges) =
            (table[1..=count].as_chunks::<BATCH>().0, table.as_rchunks::<BATCH>().1);
        for (small, large) in smalls.iter().zip(larges.iter().rev()) {
            store(marks, std::array::from_fn::<_, BATCH, _>(|i| small[i] ^ large[BATCH - 1 - i]));
        }
    }

    /// Moves the marks into `bits`, which has one bit for each value that may be marked.
    #[inline(always)]
    pub(super) fn drain_into<S: Simd>(&mut self, simd: S, bits: &mut [u64]) {
        for (word, marks) in bits.iter_mut().zip(self.0.as_chunks_mut().0) {
            *word |= u8x64::load_array(simd, *marks).simd_ne(0).to_bitmask();
            *marks = [0; 64];
        }
    }
}

#[inline(always)]
fn store<const N: usize>(marks: &mut [u8; VALUES], values: [u32; N]) {
    for value in values {
        marks[value as usize % VALUES] = 1;
    }
}
