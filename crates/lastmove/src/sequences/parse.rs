//! Reads a rule: `a(n) = 2a(n-1) + 1`, `dp[i+2] = dp[i] + 3*(dp[i+1] - 1);`, `F_n = F_{n-1}`.
//!
//! ```text
//! rule    = term "=" sum [";"]
//! sum     = product {("+" | "-") product}
//! product = factor {["*"] factor}
//! factor  = {"+" | "-"} (number | term | "(" sum ")")
//! term    = name "(" variable [("+" | "-") number] ")"
//! ```

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::{Expected, MAX_NESTING, MAX_ORDER, Rule, RuleError};
use crate::notation::{Located, MAX_DIGITS, NumberError, excerpt, number};

const PLUS_OR_MINUS: &[char] = &['+', '-', '−', '–'];
const TIMES: &[char] = &['*', '×', '·', '⋅'];

/// An error after its offset in bytes.
type Reading<T> = Result<T, (usize, RuleError)>;

/// The rule in `text`, and the offset of the call that reaches furthest back.
pub(super) fn rule(text: &str) -> Result<(Rule, usize), Located<RuleError>> {
    let mut reader = Reader { text, rest: text.trim_start_matches('\u{feff}'), defined: None };
    reader.rule().map_err(|(offset, error)| Located::new(text, offset, error))
}

/// `name(variable + shift)`.
#[derive(Clone, Copy)]
struct Term<'a> {
    name: &'a str,
    variable: &'a str,
    shift: i64,
}

/// One written use of an earlier term.
struct Call {
    offset: usize,
    lag: usize,
    coefficient: IBig,
}

/// The value of part of the right side.
#[derive(Default)]
struct Linear {
    calls: Vec<Call>,
    constant: IBig,
}

impl Linear {
    fn times(mut self, factor: &IBig) -> Self {
        self.calls.iter_mut().for_each(|call| call.coefficient *= factor);
        self.constant *= factor;
        self
    }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    /// The left side, once it has been read.
    defined: Option<Term<'a>>,
}

impl<'a> Reader<'a> {
    fn rule(&mut self) -> Reading<(Rule, usize)> {
        if !self.peek().is_some_and(char::is_alphabetic) {
            return self.expected(Expected::Definition);
        }
        let defined = self.term()?;
        self.defined = Some(defined);
        self.eat(&[':']);
        self.require('=')?;
        let Linear { calls, constant } = self.sum(0)?;
        self.eat(&[';']);
        if self.peek().is_some() {
            return self.expected(Expected::Operator);
        }
        let deepest = calls.iter().max_by_key(|call| call.lag);
        let (order, offset) = deepest.map_or((0, 0), |call| (call.lag, call.offset));
        let mut coefficients = vec![IBig::ZERO; order];
        calls.iter().for_each(|call| coefficients[call.lag - 1] += &call.coefficient);
        let written_lags = Some(calls.iter().map(|call| call.lag).collect());
        Ok((Rule { name: defined.name.into(), coefficients, constant, written_lags }, offset))
    }

    fn sum(&mut self, depth: usize) -> Reading<Linear> {
        let mut sum = self.product(depth)?;
        while self.peek().is_some_and(|next| PLUS_OR_MINUS.contains(&next)) {
            let Linear { calls, constant } = self.product(depth)?;
            sum.calls.extend(calls);
            sum.constant += constant;
        }
        Ok(sum)
    }

    fn product(&mut self, depth: usize) -> Reading<Linear> {
        let (mut scale, mut with_calls) = (IBig::ONE, None);
        loop {
            scale *= self.sign();
            let offset = self.offset();
            let factor = self.factor(depth)?;
            if factor.calls.is_empty() {
                scale *= factor.constant;
            } else if with_calls.replace(factor).is_some() {
                return Err((offset, RuleError::NotLinear));
            }
            if scale.bit_len() > MAX_DIGITS * 10 / 3 {
                return Err((offset, NumberError::TooLong(self.since(offset)).into()));
            }
            if !self.another_factor(offset)? {
                let one = || Linear { constant: IBig::ONE, ..Linear::default() };
                return Ok(with_calls.unwrap_or_else(one).times(&scale));
            }
        }
    }

    /// Whether the product goes on after the factor at `previous`. Only a number or a bracket
    /// multiplies without a sign, so a forgotten `+` between two terms is reported as such.
    fn another_factor(&mut self, previous: usize) -> Reading<bool> {
        let offset = self.offset();
        let starts = |prefixes: &[&str]| prefixes.iter().any(|it| self.rest.starts_with(it));
        if starts(&["^", "**", "²", "³"]) {
            self.take(|c| matches!(c, '^' | '*' | '(' | '{' | ' '));
            let (place, exponent) = (self.offset(), self.word());
            if self.is_variable(exponent) {
                return Err((place, RuleError::DependsOnIndex(excerpt(exponent))));
            }
            Err((offset, RuleError::NotLinear))
        } else if starts(&["/", "÷"]) {
            Err((offset, RuleError::Division))
        } else if starts(&["%", "mod ", "(mod "]) {
            Err((offset, RuleError::Remainder))
        } else {
            let implied = !self.text[previous..].starts_with(char::is_alphabetic)
                && self.rest.starts_with(|next: char| next == '(' || next.is_alphabetic());
            Ok(implied || self.eat(TIMES).is_some())
        }
    }

    fn factor(&mut self, depth: usize) -> Reading<Linear> {
        let offset = self.offset();
        match self.peek() {
            Some('(') if depth == MAX_NESTING => Err((offset, RuleError::TooDeep)),
            Some('(') => {
                self.require('(')?;
                let inner = self.sum(depth + 1)?;
                self.require(')').map(|()| inner)
            }
            Some('0'..='9') => Ok(Linear { constant: self.number()?, ..Linear::default() }),
            Some(next) if next.is_alphabetic() => {
                let shift = self.term()?.shift;
                let lag = self.defined.map_or(0, |defined| defined.shift) - shift;
                match usize::try_from(lag) {
                    _ if lag <= 0 => Err((offset, RuleError::RefersForward(self.since(offset)))),
                    Ok(lag @ ..=MAX_ORDER) => {
                        let calls = vec![Call { offset, lag, coefficient: IBig::ONE }];
                        Ok(Linear { calls, ..Linear::default() })
                    }
                    _ => Err((offset, RuleError::OrderTooLarge)),
                }
            }
            _ => self.expected(Expected::Operand),
        }
    }

    fn term(&mut self) -> Reading<Term<'a>> {
        let offset = self.offset();
        let word = self.word();
        let closing = self.eat(&['(', '[', '{']).map(|opening| match opening {
            '(' => ')',
            '[' => ']',
            _ => '}',
        });
        let (name, subscript) = match closing {
            Some(_) => (word.trim_end_matches('_'), ""),
            None => word.rsplit_once('_').unwrap_or((word, "")),
        };
        if let Some(defined) = self.defined.filter(|defined| defined.name != name) {
            let (found, sequence) = (excerpt(name), excerpt(defined.name));
            if name == defined.variable {
                return Err((offset, RuleError::DependsOnIndex(found)));
            }
            return Err((offset, RuleError::UnknownName { found, sequence }));
        }
        let Some(closing) = closing else {
            if !self.is_variable(subscript) {
                return self.expected(Expected::Symbol('('));
            }
            return Ok(Term { name, variable: subscript, shift: 0 });
        };
        let (variable, shift) = self.index(closing)?;
        Ok(Term { name, variable, shift })
    }

    /// The variable and what is added to it, up to and including the bracket `closing`.
    fn index(&mut self, closing: char) -> Reading<(&'a str, i64)> {
        let before = self.rest;
        let variable = self.word();
        if !self.is_variable(variable) {
            self.rest = before;
            return self.expected(Expected::Index);
        }
        let mut shift = 0;
        if self.peek().is_some_and(|next| PLUS_OR_MINUS.contains(&next)) {
            let (sign, offset) = (self.sign(), self.offset());
            if !self.peek().is_some_and(|next| next.is_ascii_digit()) {
                return self.expected(Expected::Index);
            }
            let distance = i32::try_from(self.number()? * sign);
            shift = distance.map_err(|_| (offset, RuleError::OrderTooLarge))?.into();
        } else if self.peek().is_some_and(|next| next == '/' || TIMES.contains(&next)) {
            return self.expected(Expected::Index);
        }
        self.require(closing).map(|()| (variable, shift))
    }

    fn is_variable(&self, word: &str) -> bool {
        word.starts_with(char::is_alphabetic)
            && self.defined.is_none_or(|defined| defined.variable == word)
    }

    /// Digits, and an exponent only where a digit follows its mark: `2e(n-1)` is twice a term.
    fn number(&mut self) -> Reading<IBig> {
        let is_part = |c: char| c.is_ascii_digit() || matches!(c, '_' | '.');
        let offset = self.offset();
        self.take(is_part);
        let exponent = ["e", "E", "^", "**"].iter().find_map(|mark| self.rest.strip_prefix(mark));
        if let Some(exponent) = exponent.filter(|rest| rest.starts_with(is_part)) {
            self.rest = exponent.trim_start_matches(is_part);
        }
        let written = self.text[offset..self.offset()].trim_end();
        number(written).map_err(|error| (offset, error.into()))
    }

    fn sign(&mut self) -> i8 {
        let signs = std::iter::from_fn(|| self.eat(PLUS_OR_MINUS));
        signs.map(|sign| if sign == '+' { 1 } else { -1 }).product()
    }

    fn word(&mut self) -> &'a str {
        self.take(|c| c.is_alphanumeric() || c == '_')
    }

    fn take(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let start = self.rest.trim_start();
        self.rest = start.trim_start_matches(wanted);
        &start[..start.len() - self.rest.len()]
    }

    /// Skips white space, and gives the offset of what follows.
    fn offset(&mut self) -> usize {
        self.rest = self.rest.trim_start();
        self.text.len() - self.rest.len()
    }

    fn since(&mut self, offset: usize) -> String {
        excerpt(self.text[offset..self.offset()].trim_end())
    }

    fn peek(&mut self) -> Option<char> {
        self.text[self.offset()..].chars().next()
    }

    fn eat(&mut self, any: &[char]) -> Option<char> {
        let next = self.peek().filter(|next| any.contains(next))?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn require(&mut self, symbol: char) -> Reading<()> {
        match self.eat(&[symbol]) {
            Some(_) => Ok(()),
            None => self.expected(Expected::Symbol(symbol)),
        }
    }

    fn expected<T>(&mut self, expected: Expected) -> Reading<T> {
        let (offset, next) = (self.offset(), self.peek());
        let found = match self.word() {
            "" => next.map(|next| excerpt(&next.to_string())),
            word => Some(excerpt(word)),
        };
        Err((offset, RuleError::Syntax { expected, found }))
    }
}
