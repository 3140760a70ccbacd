//! A row of cards. Two players take a card from either end in turn, and each wants the larger sum.
//!
//! ```
//! use lastmove::Player;
//! use lastmove::cards::{End, Row};
//!
//! let row = Row::from(&[1, 2, 5, 2][..]);
//! let solution = row.solve();
//! assert_eq!((solution.scores.first, solution.scores.second), (6, 4));
//! assert_eq!(solution.scores.winner(), Some(Player::First));
//! assert_eq!(solution.best_moves(), [End::Left]);
//! assert_eq!(row.line().to_string(), "LLLL");
//! ```
//!
//! Three neighbours with `x ≤ m ≥ y` act as one card worth `x − m + y`, since whoever takes `x` or
//! `y` is answered with `m` and then takes the other. With every such peak fused, a row falls and
//! then rises, and taking the larger end is optimal (Idziaszek, "An optimal algorithm for
//! calculating the profit in the coins in a row game").

mod batch;
mod line;
mod row;
mod several;
mod solution;
mod table;
#[cfg(test)]
mod tests;
mod valley;

pub use line::Line;
pub use row::Row;
pub use several::solve_several;
pub use solution::{End, Scores, Solution};
pub use table::Table;

/// Solves one row in O(n) time, on all cores where it is long. No total can overflow.
///
/// ```
/// assert_eq!(lastmove::cards::solve(&[4, -5, 1]).scores.first, -1);
/// ```
pub fn solve(cards: &[i64]) -> Solution {
    Row::from(cards).solve()
}
