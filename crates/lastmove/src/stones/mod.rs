//! Heaps of stones: who wins, by which moves, and when the values repeat.
//!
//! A [`Rule`] and an [`Ending`] make a [`Game`], which answers every question and remembers what
//! it has computed. A heap may be of any size: a small one is reached directly, and a huge one
//! through a proved [`Period`].
//!
//! ```
//! use lastmove::stones::{Ending, Game, Rule, Values};
//! use lastmove::{Budget, Player, UBig};
//!
//! let mut game = Game::new(Rule::take("1,3,4")?, Ending::Normal);
//! let budget = Budget::default();
//! assert_eq!(game.winner(&[UBig::from(10_u8).pow(1000)], &budget)?, Player::First);
//! assert_eq!(game.period(Values::Outcome, &budget)?.period, 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amounts;
mod cuts;
mod error;
mod game;
mod legal;
mod misere;
mod moves;
mod nim;
mod notation;
mod period;
mod rule;
mod sequence;
mod splitting;
mod subtraction;
mod survey;
mod table;
#[cfg(test)]
mod tests;

pub use amounts::{Amounts, CustomSet, FiniteSet};
pub use error::StonesError;
pub use game::Game;
pub use moves::Move;
pub use notation::RuleError;
pub use period::{Period, Proof};
pub use rule::{Ending, Rule, Values};
pub use splitting::{OctalCode, OctalError};
pub use survey::{Shard, Survey, SurveyColumns, SurveyError, SurveyPlan, SurveyRow, SurveyRows};
pub use table::{GrundySummary, Summary, Table};
