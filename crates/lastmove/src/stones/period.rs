//! Proved periods.

/// The least period of a game's values, proved: from heap `preperiod` on, every heap has the value
/// of the heap that is `period` larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The first heap from which the values repeat.
    pub preperiod: u64,
    /// The length of the repeating block, 1 or more.
    pub period: u64,
    /// Why they repeat for ever.
    pub proof: Proof,
}

/// The argument that proves a [`Period`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// As many values in a row as the largest move recur, and they fix all that follow.
    Window,
    /// The Guy–Smith theorem for octal games, applied to the Grundy values.
    GuySmith,
    /// The pattern of the first few powers repeats from heap 0, and modulo its period no larger
    /// power joins two equal Grundy values (for outcomes, two losing heaps).
    Residues,
    /// From any larger Nim heap, one move reaches the only losing heap.
    Nim,
}

impl Proof {
    /// `"window"`, `"guy-smith"`, `"residues"` or `"nim"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Window => "window",
            Self::GuySmith => "guy-smith",
            Self::Residues => "residues",
            Self::Nim => "nim",
        }
    }
}

impl Period {
    /// The least heap that the proof gives the same value as `heap`.
    pub fn reduce(&self, heap: u64) -> u64 {
        match heap.checked_sub(self.preperiod) {
            Some(past) if past >= self.period => self.preperiod + past % self.period,
            _ => heap,
        }
    }

    /// The period of a subtraction game's misère outcomes, given this one of its normal outcomes.
    pub(super) fn delayed(self, smallest_move: u64) -> Self {
        // A pattern that repeats from heap 0 ends in as many wins as the smallest move, since each
        // can move to the losing heaps that begin it. The delay then only turns it round.
        let delay = if self.preperiod == 0 { 0 } else { smallest_move };
        Self { preperiod: self.preperiod + delay, ..self }
    }

    /// The least period and preperiod of values that are known to have these. Linear time.
    pub(super) fn least(self, value: impl Fn(u64) -> u32) -> Self {
        let block = self.preperiod..self.preperiod + self.period;
        let Ok(period) = least_divisor(self.period, |shift| {
            let same = |heap| value(heap) == value(self.reduce(heap + shift));
            Ok::<_, std::convert::Infallible>(block.clone().all(same))
        });
        let last_break = (0..self.preperiod).rfind(|&heap| value(heap) != value(heap + period));
        Self { preperiod: last_break.map_or(0, |heap| heap + 1), period, ..self }
    }
}

/// The least period, given a `multiple` of it and a test that holds for its multiples alone.
pub(super) fn least_divisor<E>(
    multiple: u64,
    mut is_period: impl FnMut(u64) -> Result<bool, E>,
) -> Result<u64, E> {
    let (mut least, mut unfactored, mut factor) = (multiple, multiple, 2);
    while unfactored > 1 {
        if factor > unfactored / factor {
            factor = unfactored;
        }
        while unfactored.is_multiple_of(factor) {
            unfactored /= factor;
            if is_period(least / factor)? {
                least /= factor;
            }
        }
        factor += 1;
    }
    Ok(least)
}
