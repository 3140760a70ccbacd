//! Linear recurrences with integer coefficients: their terms, the calls that naive recursion
//! makes, and the rule behind given terms.
//!
//! ```
//! use lastmove::sequences::Recurrence;
//! use lastmove::{Budget, IBig};
//!
//! let hanoi = Recurrence::parse("h(n) = 2h(n-1) + 1", [0])?;
//! assert_eq!(hanoi.term(&64.into(), &Budget::default())?, IBig::from(u64::MAX));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calls;
mod convolution;
mod engine;
mod error;
mod exact;
mod guess;
mod modular;
mod parse;
mod recurrence;
mod ring;
mod rule;
#[cfg(test)]
mod tests;

pub use calls::Calls;
pub use error::{Expected, RuleError, SequenceError};
pub use exact::decimal;
pub use guess::{Guess, guess, guess_mod};
pub use recurrence::Recurrence;
pub use rule::Rule;

/// The largest order of a rule.
pub const MAX_ORDER: usize = 1_000_000;

/// How deep the brackets of a written rule may nest.
pub const MAX_NESTING: usize = 64;
