//! The moves of a splitting game, and Grundy values straight from their definition.

use super::OctalCode;

/// One move in one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    /// The stones removed.
    pub(crate) take: usize,
    /// The heaps left, the smaller first; 0 stands for no heap.
    pub(crate) leaves: [usize; 2],
}

/// The amounts that may be taken, ascending, by what they leave.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub(super) leaving_none: Vec<usize>,
    pub(super) leaving_one: Vec<usize>,
    pub(super) leaving_two: Vec<usize>,
    /// Whether the two heaps must differ, as in Grundy's game.
    pub(super) unequal: bool,
    /// The largest amount.
    pub(super) reach: usize,
}

impl Rules {
    pub(super) fn octal(code: &OctalCode) -> Self {
        Self::new(code.digits(), false)
    }

    pub(super) fn grundys_game() -> Self {
        Self::new(&[4], true)
    }

    fn new(digits: &[u8], unequal: bool) -> Self {
        let with = |bit: u8| (0..digits.len()).filter(|&take| digits[take] & bit != 0).collect();
        let reach = digits.len() - 1;
        Self { leaving_none: with(1), leaving_one: with(2), leaving_two: with(4), unequal, reach }
    }

    /// The largest that the smaller heap can be when `rest` stones are split in two.
    pub(super) fn half(&self, rest: usize) -> usize {
        rest.saturating_sub(usize::from(self.unequal)) / 2
    }

    /// The moves of `heap`, by the amount taken and then by the smaller heap left.
    pub(super) fn moves(&self, heap: usize) -> impl Iterator<Item = Split> + '_ {
        (0..=self.reach.min(heap)).flat_map(move |take| {
            let rest = heap - take;
            let allows = |amounts: &[usize]| amounts.binary_search(&take).is_ok();
            let unsplit = allows(if rest == 0 { &self.leaving_none } else { &self.leaving_one });
            let half = if allows(&self.leaving_two) { self.half(rest) } else { 0 };
            (usize::from(!unsplit)..=half)
                .map(move |small| Split { take, leaves: [small, rest - small] })
        })
    }

    /// The Grundy value of the heap that follows `values`, from all of its moves.
    pub(super) fn next_value(&self, values: &[u32]) -> u32 {
        let mut seen = Vec::new();
        for Split { leaves: [small, large], .. } in self.moves(values.len()) {
            let option = (values[small] ^ values[large]) as usize;
            seen.resize(seen.len().max(option + 1), false);
            seen[option] = true;
        }
        seen.iter().take_while(|&&seen| seen).count() as u32
    }
}
