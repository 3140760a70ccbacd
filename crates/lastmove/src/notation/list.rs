//! Lists: `1 5 2`, `1,5,2`, `[1; 5; 2]`, `"1","5","2"`.

use super::{Located, Number, NumberError, number};

/// One entry of a list, not yet read as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item<'a> {
    /// The entry, without the brackets and quotes around it.
    pub text: &'a str,
    /// Its offset in bytes in the whole text.
    pub offset: usize,
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

/// Brackets and quotes count only at an item's edges, so `1'000` is an error, not two numbers.
pub(super) fn is_wrapping(c: char) -> bool {
    matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '“' | '”' | '‘' | '’' | '\u{feff}')
}

/// The entries of a list split by white space, commas or semicolons. Linear time.
pub fn items(text: &str) -> impl Iterator<Item = Item<'_>> {
    text.split(is_separator)
        .map(|piece| piece.trim_matches(is_wrapping))
        .filter(|piece| !piece.is_empty())
        .map(|piece| Item { text: piece, offset: piece.as_ptr().addr() - text.as_ptr().addr() })
}

/// Reads a list in which a comma always separates. Linear time for numbers of machine size.
///
/// ```
/// assert_eq!(lastmove::notation::list::<i64>("[1,250; -2e3]"), Ok(vec![1, 250, -2000]));
/// ```
pub fn list<T: Number>(text: &str) -> Result<Vec<T>, Located<NumberError>> {
    items(text)
        .map(|item| number(item.text).map_err(|error| Located::new(text, item.offset, error)))
        .collect()
}
