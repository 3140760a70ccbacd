//! The short answers about recurrences. Each keeps its question, for explanations to build on.

mod calls;
mod errors;
mod guess;
mod range;
mod term;

pub use calls::CallsAnswer;
pub use guess::GuessAnswer;
pub use range::RangeText;
pub use term::{SumAnswer, TermAnswer};
