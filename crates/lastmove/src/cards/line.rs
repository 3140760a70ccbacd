//! A whole game, move by move.

use super::End;
use std::{fmt, iter};

/// The end that each move takes, in order. It displays as a string of `L` and `R`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// Stretches of moves at one end, which keeps the line as short as the reduced row.
    runs: Vec<(End, u64)>,
}

impl Line {
    pub(super) fn push(&mut self, end: End, moves: u64) {
        match self.runs.last_mut() {
            Some((last, count)) if *last == end => *count += moves,
            _ => self.runs.push((end, moves)),
        }
    }

    /// The moves of both players in turn, one for each card.
    pub fn moves(&self) -> impl Iterator<Item = End> + '_ {
        self.runs.iter().flat_map(|&(end, count)| iter::repeat(end).zip(0..count)).map(|run| run.0)
    }

    /// How many of the first `moves` take the left card, and the line that follows them. Linear
    /// in the reduced row.
    ///
    /// ```
    /// let line = lastmove::cards::Row::from(&[9, 1, 2, 8][..]).line();
    /// let (from_left, rest) = line.after(2);
    /// assert_eq!((line.to_string(), from_left, rest.to_string()), ("LRRL".into(), 1, "RL".into()));
    /// ```
    pub fn after(&self, mut moves: u64) -> (u64, Self) {
        let (mut from_left, mut rest) = (0, Self::default());
        for &(end, count) in &self.runs {
            let skipped = count.min(moves);
            moves -= skipped;
            from_left += if end == End::Left { skipped } else { 0 };
            if skipped < count {
                rest.push(end, count - skipped);
            }
        }
        (from_left, rest)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const STRETCH: usize = 1024;
        let (lefts, rights) = ("L".repeat(STRETCH), "R".repeat(STRETCH));
        for &(end, count) in &self.runs {
            let letters = if end == End::Left { &lefts } else { &rights };
            for written in (0..count).step_by(STRETCH) {
                f.write_str(&letters[..(count - written).min(STRETCH as u64) as usize])?;
            }
        }
        Ok(())
    }
}
