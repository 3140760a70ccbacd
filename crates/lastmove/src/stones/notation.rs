//! Rules as people write them: `1,3..5`, `squares`, `0.77`, `kayles`.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Amounts, FiniteSet, OctalError, Rule};
use crate::notation::{Located, NumberError, excerpt, items, number};

const NAMED_SETS: [(&str, Amounts); 6] = [
    ("squares", Amounts::Squares),
    ("primes", Amounts::Primes),
    ("fibonacci", Amounts::Fibonacci),
    ("triangular", Amounts::Triangular),
    ("factorials", Amounts::Factorials),
    ("any", Amounts::Any),
];
const POWERS: &str = "powers-of-";
const OCTAL_GAMES: [(&str, &str); 4] = [
    ("kayles", "0.77"),
    ("dawsons-kayles", "0.07"),
    ("dawsons-chess", "0.137"),
    ("officers", "0.6"),
];
/// What may stand between the ends of a range.
const RANGE_SIGNS: [&str; 4] = ["..=", "..", "~", "-"];

/// Why a text or a list is not a rule. Text in a variant is an [`excerpt`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// The list of amounts is empty.
    #[error("expected amounts to take, such as 1,3,4 or 1..3, but found none")]
    NoAmounts,
    /// An amount is 0.
    #[error("a move must take at least 1 stone: with a move of 0, the game would never end")]
    Zero,
    /// There are more than [`FiniteSet::MAX_LEN`] amounts.
    #[error("a set of moves holds at most {} amounts", FiniteSet::MAX_LEN)]
    TooMany,
    /// An amount is not a number that fits 64 bits.
    #[error(transparent)]
    Amount(#[from] Located<NumberError>),
    /// A range lacks an end or runs downwards.
    #[error("expected a range from low to high with no spaces, such as 1..3, but found `{0}`")]
    Range(String),
    /// A word is not the name of a set.
    #[error("expected amounts such as 1,3,4 or one of {names}, but found `{0}`", names = Self::set_names())]
    UnknownSet(String),
    /// The K of `powers-of-K` is not a number from 2 to 2^64 − 1.
    #[error("powers-of-K needs a whole number K from 2 to 2^64-1, but found `{0}`")]
    Base(String),
    /// A word is not the name of a game.
    #[error("expected one of {names}, but found `{0}`", names = Self::game_names())]
    UnknownGame(String),
    /// An octal code is malformed.
    #[error(transparent)]
    Octal(#[from] OctalError),
}

impl RuleError {
    /// The names that [`Rule::take`] knows, for a message.
    pub fn set_names() -> String {
        format!("{}, {POWERS}K", NAMED_SETS.map(|(name, _)| name).join(", "))
    }

    /// The names that [`Rule::named`] knows, for a message.
    pub fn game_names() -> String {
        format!("{}, nim, grundy", OCTAL_GAMES.map(|(name, _)| name).join(", "))
    }
}

impl Rule {
    /// Reads a subtraction game: a list of amounts and ranges (both ends included), or one of
    /// `squares`, `primes`, `fibonacci`, `triangular`, `factorials`, `powers-of-K` and `any`.
    /// Costs one sort of the amounts.
    ///
    /// ```
    /// use lastmove::stones::{Amounts, Rule};
    ///
    /// assert_eq!(Rule::take("[7, 1..3]")?, Rule::Take(Amounts::finite([1, 2, 3, 7])?));
    /// assert_eq!(Rule::take("powers-of-4")?, Rule::Take(Amounts::PowersOf(4)));
    /// # Ok::<(), lastmove::stones::RuleError>(())
    /// ```
    pub fn take(text: &str) -> Result<Self, RuleError> {
        if items(text).next().is_some_and(|item| item.text.starts_with(char::is_alphabetic)) {
            return named_set(text).map(Self::Take);
        }
        let ranges = items(text).map(|item| range(text, item.text, item.offset));
        Amounts::finite(ranges.collect::<Result<Vec<_>, _>>()?.into_iter().flatten())
            .map(Self::Take)
    }

    /// Reads an octal code such as `0.77`.
    pub fn octal(text: &str) -> Result<Self, RuleError> {
        Ok(Self::Octal(text.parse()?))
    }

    /// The game called `kayles`, `dawsons-kayles`, `dawsons-chess`, `officers`, `nim` or `grundy`.
    /// Case and apostrophes do not matter, and a space may stand for a hyphen.
    pub fn named(text: &str) -> Result<Self, RuleError> {
        match plain_name(text).as_str() {
            "nim" => Ok(Self::NIM),
            "grundy" | "grundys-game" => Ok(Self::Grundy),
            name => match OCTAL_GAMES.iter().find(|game| game.0 == name) {
                Some((_, code)) => Self::octal(code),
                None => Err(RuleError::UnknownGame(excerpt(text))),
            },
        }
    }
}

/// Lower case, with no apostrophes and with hyphens between the words.
fn plain_name(text: &str) -> String {
    let words: Vec<&str> = items(text).map(|item| item.text).collect();
    let name = words.join("-").to_ascii_lowercase().replace(['\'', '’'], "");
    // An underscore among digits groups them.
    let (letters, digits) = name.split_at(name.find(char::is_numeric).unwrap_or(name.len()));
    letters.replace('_', "-") + digits
}

fn named_set(text: &str) -> Result<Amounts, RuleError> {
    let name = plain_name(text);
    if let Some(base) = name.strip_prefix(POWERS) {
        // `powers-of-1e3,5` must not become 1e3-5.
        let last_word = items(text).last().map(|item| item.text.to_ascii_lowercase());
        let whole = last_word.is_some_and(|word| word.ends_with(base));
        let valid = number(base).ok().filter(|&base| whole && base >= 2);
        return valid.map(Amounts::PowersOf).ok_or_else(|| RuleError::Base(excerpt(text)));
    }
    let known = NAMED_SETS.into_iter().find(|set| set.0 == name);
    known.map(|set| set.1).ok_or_else(|| RuleError::UnknownSet(excerpt(text)))
}

/// Reads `item`, which stands at `offset` in `text`, as one amount or a range of them.
fn range(text: &str, item: &str, offset: usize) -> Result<RangeInclusive<u64>, RuleError> {
    let locate = |error| Located::new(text, offset, error);
    let error = match number(item) {
        Ok(amount) => return Ok(amount..=amount),
        Err(error) => error,
    };
    let ends = RANGE_SIGNS.iter().find_map(|sign| item.split_once(sign));
    let is_number = matches!(error, NumberError::OutOfRange { .. } | NumberError::TooLong(_));
    let Some((low, high)) = ends.filter(|_| !is_number) else { return Err(locate(error).into()) };
    if !low.is_empty() && !high.is_empty() && !high.starts_with('.') {
        let range = number(low).map_err(locate)?..=number(high).map_err(locate)?;
        if !range.is_empty() {
            return Ok(range);
        }
    }
    Err(RuleError::Range(excerpt(item)))
}

impl fmt::Display for Amounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(set) => set.runs().enumerate().try_for_each(|(index, run)| {
                let (comma, (low, high)) = (if index > 0 { "," } else { "" }, run.into_inner());
                match high - low {
                    0 => write!(f, "{comma}{low}"),
                    1 => write!(f, "{comma}{low},{high}"),
                    _ => write!(f, "{comma}{low}..{high}"),
                }
            }),
            Self::PowersOf(base) => write!(f, "{POWERS}{base}"),
            Self::Custom(set) => f.write_str(set.name()),
            named => {
                f.write_str(NAMED_SETS.iter().find(|set| set.1 == *named).map_or("", |set| set.0))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, RuleError> {
        Rule::take(text).map(|rule| match rule {
            Rule::Take(amounts) => amounts.to_string(),
            other => panic!("{other:?}"),
        })
    }

    #[test]
    fn spellings_of_one_set_agree() {
        for text in
            ["1..3,7", "7 3 2 1 1", "{1, 2, 3, 7}", "1-3;7", "1~3,+7", "\u{feff}1..=3\r\n7\r\n"]
        {
            assert_eq!(read(text).as_deref(), Ok("1..3,7"), "{text}");
        }
        for text in ["powers-of-1000", "Powers of 1_000", "powers_of_10^3", "\"powers-of-1e3\"\n"] {
            assert_eq!(read(text).as_deref(), Ok("powers-of-1000"), "{text}");
        }
        assert_eq!(read("10^3-1,2^64-1").as_deref(), Ok("999,18446744073709551615"));
        for (name, _) in NAMED_SETS {
            assert_eq!(read(&name.to_uppercase()).as_deref(), Ok(name));
        }
        assert_eq!(Rule::named("Dawson's Kayles"), Rule::octal("0.07"));
        assert_eq!(Rule::named("Grundy’s game"), Ok(Rule::Grundy));
    }

    #[test]
    fn errors_name_the_cause() {
        assert_eq!(read(" [] "), Err(RuleError::NoAmounts));
        assert_eq!(read("0..3"), Err(RuleError::Zero));
        assert_eq!(read("1..10^18"), Err(RuleError::TooMany));
        for (text, found) in
            [("3..1", "3..1"), ("1 .. 3", ".."), ("1..", "1.."), ("1,2,...,9", "...")]
        {
            assert_eq!(read(text), Err(RuleError::Range(found.into())));
        }
        for text in ["powers-of-1", "powers-of-K", "powers-of-2^64", "powers-of-1e3,5"] {
            assert_eq!(read(text), Err(RuleError::Base(text.into())));
        }
        assert_eq!(read("cubes"), Err(RuleError::UnknownSet("cubes".into())));
        assert_eq!(Rule::named("chess"), Err(RuleError::UnknownGame("chess".into())));
        for text in ["1,-3", "1,1.5", "1,x", "1,2^64", "1,2..x"] {
            assert!(
                matches!(read(text), Err(RuleError::Amount(Located { column: 3, .. }))),
                "{text}"
            );
        }
    }
}
