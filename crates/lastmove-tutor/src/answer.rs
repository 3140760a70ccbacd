//! What every short answer offers: a few lines for a person, and JSON for a program.

use crate::Language;
use serde::{Serialize, Serializer};
use std::fmt;

/// A short answer. It serialises to the JSON object of the command's `--json`.
pub trait Answer: Serialize {
    /// Writes the answer for a person, without a last line end. A long one is streamed.
    fn write(&self, out: &mut fmt::Formatter<'_>, language: Language) -> fmt::Result;

    /// The answer for a person, to print or turn into a string.
    fn text(&self, language: Language) -> impl fmt::Display {
        fmt::from_fn(move |out| self.write(out, language))
    }
}

/// Serialises a value as the string that it displays as. Every integer goes out this way, since
/// JSON readers round numbers above 2^53.
#[derive(Clone, Copy, Debug)]
pub struct Quoted<T>(pub T);

impl<T: fmt::Display> Serialize for Quoted<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
