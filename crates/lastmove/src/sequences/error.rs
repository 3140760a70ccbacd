//! Why a rule cannot be read, or a question about it has no answer.

use std::fmt;

use super::{MAX_NESTING, MAX_ORDER};
use crate::Stopped;
use crate::notation::NumberError;

/// Why a rule, or a rule with its starting terms, defines no sequence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// The text does not go on as a rule must.
    #[error("expected {expected}, but {}", match found {
        Some(found) => format!("found `{found}`"),
        None => "the rule ends".into(),
    })]
    Syntax {
        /// What may stand here.
        expected: Expected,
        /// What does, or `None` at the end of the text.
        found: Option<String>,
    },
    /// A number is malformed or too long.
    #[error(transparent)]
    Number(#[from] NumberError),
    /// Terms are multiplied together, or one stands in a power.
    #[error("the rule is not linear: a term may only be multiplied by a number")]
    NotLinear,
    /// The index stands outside a term, as in `n*a(n-1)`.
    #[error("the coefficients and the constant must be numbers, but this depends on `{0}`")]
    DependsOnIndex(String),
    /// A name is neither the sequence nor its index.
    #[error("`{found}` is unknown: the rule may only use earlier terms of `{sequence}`")]
    UnknownName {
        /// The name that was written.
        found: String,
        /// The name of the sequence.
        sequence: String,
    },
    /// A term is not earlier than the one being defined.
    #[error("`{0}` is not an earlier term, and a rule may only refer back")]
    RefersForward(String),
    /// The rule divides.
    #[error("a rule cannot divide: its coefficients are whole numbers")]
    Division,
    /// The rule takes a remainder.
    #[error("the modulus is given apart from the rule")]
    Remainder,
    /// Brackets nest deeper than [`MAX_NESTING`].
    #[error("brackets nest more than {MAX_NESTING} deep, which is the limit")]
    TooDeep,
    /// The order is above [`MAX_ORDER`].
    #[error("the rule reaches back more than {MAX_ORDER} terms, which is the limit")]
    OrderTooLarge,
    /// There are fewer starting terms than the order.
    #[error("a rule of order {order} needs as many starting terms, but has {given}")]
    TooFewTerms {
        /// How far back the rule reaches.
        order: usize,
        /// How many starting terms there are.
        given: usize,
    },
}

/// What may stand at some place in a written rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// The term being defined.
    Definition,
    /// A number, a term or a bracket.
    Operand,
    /// An operator or the end.
    Operator,
    /// The index plus or minus a number.
    Index,
    /// One particular character.
    Symbol(char),
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Definition => f.write_str("the term being defined, such as `a(n)`"),
            Self::Operand => f.write_str("a number or a term such as `a(n-1)`"),
            Self::Operator => f.write_str("`+`, `-` or the end of the rule"),
            Self::Index => f.write_str("an index a fixed distance back, such as `n-1`"),
            Self::Symbol(symbol) => write!(f, "`{symbol}`"),
        }
    }
}

/// Why a question about a sequence has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SequenceError {
    /// An index lies before the start, and the last coefficient is neither 1 nor -1.
    #[error(
        "the index lies before the starting terms, and the rule runs backwards in the \
             integers only if its last coefficient is 1 or -1"
    )]
    NotReversible,
    /// An index lies before the start, and the last coefficient has no inverse modulo this.
    #[error(
        "the index lies before the starting terms, and the rule does not run backwards \
             modulo {0}: its last coefficient shares a factor with the modulus"
    )]
    NotReversibleModulo(u64),
    /// A call below the first base case would recurse for ever.
    #[error("the index lies below the first base case, so the recursion would never end")]
    BelowBases,
    /// A range ends before it begins.
    #[error("the range ends before it begins")]
    ReversedRange,
    /// Guessing divides, so it needs a prime modulus.
    #[error("guessing needs a prime modulus, and {0} is not prime")]
    NotPrime(u64),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
