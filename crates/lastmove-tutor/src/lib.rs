//! The answers of [`lastmove`] as people read them, in English and Korean.

mod language;

pub use language::{Language, Phrase};
