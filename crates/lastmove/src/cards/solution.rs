//! What solving a game of cards yields.

use crate::Player;
use std::cmp::Ordering;

/// An end of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// The end with the first card.
    Left,
    /// The end with the last card.
    Right,
}

impl End {
    /// `"left"` or `"right"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

/// What each player collects when both play perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scores {
    /// The sum of the first player's cards.
    pub first: i128,
    /// The sum of the second player's cards.
    pub second: i128,
}

impl Scores {
    pub(super) fn new(total: i128, lead: i128) -> Self {
        let first = total.midpoint(lead);
        Self { first, second: total - first }
    }

    /// The first player's score less the second's.
    pub fn lead(self) -> i128 {
        self.first - self.second
    }

    /// The player with the larger score, or `None` for a draw.
    pub fn winner(self) -> Option<Player> {
        match self.first.cmp(&self.second) {
            Ordering::Greater => Some(Player::First),
            Ordering::Less => Some(Player::Second),
            Ordering::Equal => None,
        }
    }
}

/// The result of one row, with the worth of both first moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The scores under perfect play.
    pub scores: Scores,
    /// The first player's final lead after opening left and right; `None` for an empty row.
    leads: Option<(i128, i128)>,
}

impl Solution {
    pub(super) fn new(total: i128, leads: Option<(i128, i128)>) -> Self {
        let lead = leads.map_or(0, |(left, right)| left.max(right));
        Self { scores: Scores::new(total, lead), leads }
    }

    /// The first player's final lead if they open at `end` and play is perfect from then on.
    /// `None` for an empty row.
    pub fn lead_after(&self, end: End) -> Option<i128> {
        self.leads.map(|(left, right)| if end == End::Left { left } else { right })
    }

    /// Every first move that keeps the best score. A single card is at both ends.
    pub fn best_moves(&self) -> &'static [End] {
        match self.leads.map(|(left, right)| left.cmp(&right)) {
            Some(Ordering::Greater) => &[End::Left],
            Some(Ordering::Less) => &[End::Right],
            Some(Ordering::Equal) => &[End::Left, End::Right],
            None => &[],
        }
    }
}
