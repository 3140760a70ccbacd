//! The periodicity theorem of Guy and Smith.
//!
//! Let `t` be the most that a move takes. If `G(n + p) = G(n)` for `e <= n < 2e + p + t`, with
//! `e >= 1`, it holds for every `n >= e`: any split of a later heap has a part that is long enough
//! to gain or lose `p` stones. So the proof needs the values of `2(e + p) + t` heaps.
//!
//! In a table of `len` values whose longest repeated suffix has length `m`, the least `e + p` is
//! `len - m`, and it never falls as the table grows. One linear pass therefore gives either the
//! proof or the first length at which there can be one, and no heap is computed in vain.

/// What a table of values shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Proof {
    /// The least preperiod and period.
    Found { preperiod: usize, period: usize },
    /// No table shorter than this holds a proof.
    NotBefore(usize),
}

/// Applies the theorem to the values of heaps 0, 1, ... of a game that takes at most `reach`.
pub(super) fn guy_smith(values: &[u32], reach: usize) -> Proof {
    let (repeated, period) = longest_repeated_suffix(&values[1..]);
    let needed = 2 * (values.len() - repeated) + reach;
    if values.len() < needed {
        return Proof::NotBefore(needed);
    }
    let start = values.len() - repeated - period;
    // The theorem leaves heap 0 out, but it may fit the pattern all the same.
    let preperiod = if start == 1 && values[0] == values[period] { 0 } else { start };
    Proof::Found { preperiod, period }
}

/// The length of the longest suffix that also occurs earlier, and the least distance to such an
/// occurrence. This is the Z algorithm, run from the end.
fn longest_repeated_suffix(values: &[u32]) -> (usize, usize) {
    let from_end = |distance: usize| values[values.len() - 1 - distance];
    let mut matched = vec![0_u32; values.len()];
    let (mut best, mut window) = ((0, 0), 0..0);
    for shift in 1..values.len() {
        let mut length = 0;
        if window.contains(&shift) {
            length = (matched[shift - window.start] as usize).min(window.end - shift);
        }
        while shift + length < values.len() && from_end(length) == from_end(shift + length) {
            length += 1;
        }
        matched[shift] = length as u32;
        if shift + length > window.end {
            window = shift..shift + length;
        }
        if length > best.0 {
            best = (length, shift);
        }
    }
    best
}
