//! Compares a program's output with the expected one.

/// The first place where two outputs differ. A line that one of them lacks is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Difference<'a> {
    /// From 1.
    pub line: usize,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
}

/// The lines that count: CRLF, spaces at a line's end and blank lines at the end are forgiven.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let blank = [' ', '\t', '\r'];
    let text = text.trim_end_matches(|c| c == '\n' || blank.contains(&c));
    text.split_terminator('\n').map(move |line| line.trim_end_matches(blank))
}

pub(crate) fn difference<'a>(expected: &'a str, actual: &'a str) -> Option<Difference<'a>> {
    let (mut expected, mut actual) = (lines(expected), lines(actual));
    (1..)
        .map(|line| Difference { line, expected: expected.next(), actual: actual.next() })
        .take_while(|pair| pair.expected.is_some() || pair.actual.is_some())
        .find(|pair| pair.expected != pair.actual)
}

#[test]
fn only_invisible_ends_are_forgiven() {
    for same in ["1 2\n3", "1 2  \r\n3\r\n\r\n \n"] {
        assert_eq!(difference("1 2\n3\n", same), None);
    }
    let other = [
        ("", 1),
        (" 1 2\n3", 1),
        ("1  2\n3", 1),
        ("1 2\n\n3", 2),
        ("1 2\n3\0", 2),
        ("1 2\n3\n4", 3),
    ];
    for (actual, line) in other {
        assert_eq!(
            difference("1 2\n3\n", actual).map(|found| found.line),
            Some(line),
            "{actual:?}"
        );
    }
}
