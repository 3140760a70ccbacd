//! An offline judge for take-away games and recurrences, which hands back a small failing input.
//!
//! | Type | Job |
//! |---|---|
//! | [`Problem`] | A problem as data, and the reference answer to any input of it |
//! | [`Suite`] | Its seeded tests |
//! | [`Judge`] | Runs a [`Program`] on them and shrinks a failure into a [`Report`] |
//!
//! The judge runs programs with the caller's rights. It is not a sandbox.

mod answer;
mod error;
mod input;
mod judge;
mod launch;
mod problem;
mod program;
mod report;
mod suite;
mod visible;

pub use error::Error;
pub use input::{InputError, Strictness};
pub use judge::Judge;
pub use launch::serve;
pub use problem::{Catalogue, Problem, ProblemError};
pub use program::Program;
pub use report::{Report, Reports, Verdict};
pub use suite::{Exported, Suite, Test};
