//! Where in a text an error lies.

/// An error with its place in the text that was read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {error}")]
pub struct Located<E> {
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: u64,
    /// What is wrong there.
    pub error: E,
}

impl<E> Located<E> {
    /// Places `error` at byte `offset` of `text`, in time linear in `offset`. A line ends with
    /// LF, CRLF or CR.
    ///
    /// # Panics
    /// If `offset` is not at a character boundary of `text`.
    pub fn new(text: &str, offset: usize, error: E) -> Self {
        let before = &text[..offset];
        let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let column = before[line_start..].chars().count() as u64 + 1;
        Self { line: line_ends as u64 + 1, column, error }
    }

    /// The same place with another error.
    pub fn map<F>(self, change: impl FnOnce(E) -> F) -> Located<F> {
        Located { line: self.line, column: self.column, error: change(self.error) }
    }
}
