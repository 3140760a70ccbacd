//! A short answer and its document, together.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use super::{Document, Terminal};
use crate::{Answer, Language};

/// An answer followed by its reasoning. As JSON it gains the key `explanation`, in Markdown.
#[derive(Serialize)]
pub struct Explained<'a, A> {
    /// The short answer, in full.
    #[serde(flatten)]
    pub answer: &'a A,
    /// Its reasoning.
    #[serde(rename = "explanation", serialize_with = "as_markdown")]
    pub document: &'a Document,
    /// Where the text is shown.
    #[serde(skip)]
    pub terminal: Terminal,
}

fn as_markdown<S: Serializer>(document: &Document, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&document.markdown())
}

impl<A: Answer> Answer for Explained<'_, A> {
    fn write(&self, out: &mut fmt::Formatter<'_>, language: Language) -> fmt::Result {
        self.answer.write(out, language)?;
        write!(out, "\n\n{}", self.document.text(self.terminal))
    }
}

impl Document {
    /// The document with `answer` below its title, cut short if it is long.
    pub fn with_answer(self, answer: &impl Answer) -> Self {
        let mut opening = Opening::default();
        if write!(opening, "{}", answer.text(self.language)).is_err() {
            opening.text.push('…');
        }
        Self { answer: opening.text, ..self }
    }
}

/// Keeps the start of a text, and fails once that is full so that the rest is never made.
#[derive(Default)]
struct Opening {
    text: String,
    lines: usize,
}

impl Write for Opening {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        const MOST_BYTES: usize = 600;
        const MOST_LINES: usize = 8;
        for c in more.chars() {
            if self.text.len() >= MOST_BYTES || self.lines >= MOST_LINES {
                return Err(fmt::Error);
            }
            self.lines += usize::from(c == '\n');
            self.text.push(c);
        }
        Ok(())
    }
}
