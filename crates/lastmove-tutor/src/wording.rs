//! Numbers, lists and names as they stand inside a sentence, however large the input.

use std::fmt::Display;

use lastmove::{IBig, Player, UBig};

use crate::{Language, say};

/// `number` in full, or by its first and last digits where it would not fit a line.
pub(crate) fn short(number: impl Into<IBig>) -> String {
    const LONGEST: usize = 24;
    const KEPT: usize = 8;
    let (number, ten) = (number.into(), UBig::from(10_u8));
    let digits = if number.is_zero() { 1 } else { number.ilog(&ten) + 1 };
    if digits <= LONGEST {
        return number.to_string();
    }
    let last = (&number % ten.pow(KEPT)).into_parts().1;
    format!("{}…{last:0KEPT$}", number / ten.pow(digits - KEPT))
}

/// [`short`], but a large power of ten as people type it: `10^18`.
pub(crate) fn neat(number: impl Into<IBig>) -> String {
    let (number, ten) = (number.into(), UBig::from(10_u8));
    let zeros = if number > IBig::ZERO { number.ilog(&ten) } else { 0 };
    if zeros >= 6 && number == ten.pow(zeros).into() {
        format!("10^{zeros}")
    } else {
        short(number)
    }
}

/// [`short`], in brackets if it is negative, to follow an operator.
pub(crate) fn operand(number: impl Into<IBig>) -> String {
    let text = short(number);
    if text.starts_with('-') { format!("({text})") } else { text }
}

/// `items` joined by `separator`, with the middle left out if they are more than `most`.
pub(crate) fn list<T: Display>(
    items: impl IntoIterator<Item = T, IntoIter: DoubleEndedIterator>,
    separator: &str,
    most: usize,
) -> String {
    let mut items = items.into_iter().map(|item| item.to_string());
    let mut shown: Vec<_> = items.by_ref().take(most).collect();
    if let Some(last) = items.next_back() {
        shown.truncate(most.saturating_sub(2).max(1));
        shown.extend(["…".into(), last]);
    }
    shown.join(separator)
}

/// An English count: `1 stone`, `3 stones`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A player's name in a table or a picture.
pub(crate) fn side(player: Player, language: Language) -> String {
    match player {
        Player::First => say!(language, "first", "선공"),
        Player::Second => say!(language, "second", "후공"),
    }
}

/// A player's name inside a sentence.
pub(crate) fn the_player(player: Player, language: Language) -> String {
    let side = side(player, language);
    say!(language, "the {side} player", "{side}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_and_lists_keep_both_ends() {
        let ten = IBig::from(10);
        assert_eq!(short(ten.pow(24) - 1), "9".repeat(24));
        assert_eq!(operand(-ten.pow(24) - 7), "(-10000000…00000007)");
        assert_eq!(list(1..=5, " ", 5), "1 2 3 4 5");
        assert_eq!(list(1..=6, " ", 5), "1 2 3 … 6");
    }
}
