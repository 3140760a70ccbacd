//! What can be wrong with a problem file.

use super::MAX_FILE;
use super::file::{FORMAT, MEGABYTES, SECONDS};
use super::layout::{MAX_FIELDS, MAX_NUMBERS};
use lastmove::notation::{NumberError, excerpt};
use lastmove::{Bytes, sequences, stones};
use lastmove_tutor::{Phrase, korean};
use toml::Spanned;

/// Why a text is not a problem file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProblemError {
    /// The file is too long.
    #[error("a problem file may be {} at most", Bytes(MAX_FILE as u64))]
    TooLong,
    /// It is not TOML, or a key is missing, unknown or of the wrong type.
    #[error("{0}")]
    Syntax(String),
    /// The version of the format is missing, or not one that is read.
    #[error("expected `format = {FORMAT}`, the version of problem files that this lastmove reads")]
    Format,
    /// A number is malformed.
    #[error(transparent)]
    Number(NumberError),
    /// The rule of a heap game is malformed.
    #[error(transparent)]
    Moves(stones::RuleError),
    /// A recurrence is malformed.
    #[error(transparent)]
    Rule(sequences::RuleError),
    /// None or several of these keys are given.
    #[error("expected exactly one of {0}")]
    OneOf(&'static str),
    /// The input, or one line of it, has no name.
    #[error("expected at least one name")]
    Empty,
    /// A name is malformed or repeated.
    #[error("`{}` must be a new name that starts with a letter", excerpt(.0))]
    BadName(String),
    /// A name has no limits.
    #[error("`{}` has no entry in [limits]", excerpt(.0))]
    NoLimits(String),
    /// A name is not in the input.
    #[error("`{}` is not named in [input]", excerpt(.0))]
    UnknownName(String),
    /// A name is a list, or comes too late to be used.
    #[error("`{}` must name a single number that has been read by then", excerpt(.0))]
    NotSingle(String),
    /// No number fits the limits.
    #[error("max is below min")]
    EmptyRange,
    /// The limits allow a number for which there is no answer.
    #[error("this must be {0} or more in every legal input")]
    Below(i64),
    /// The limits allow a row with no gap.
    #[error("a row with gaps needs `includes = {0}` in its limits")]
    MustInclude(i64),
    /// The input could be too large.
    #[error("an input may have {MAX_FIELDS} names and {MAX_NUMBERS} numbers at most")]
    TooLarge,
    /// The time or the memory is out of range.
    #[error(
        "seconds must be {} to {}, and megabytes {} to {}",
        SECONDS.start(), SECONDS.end(), MEGABYTES.start(), MEGABYTES.end()
    )]
    Resources,
    /// The output names nothing that the engine computes.
    #[error("expected one of {known}, but found `{found}`")]
    Quantity {
        /// What was written.
        found: String,
        /// What may be.
        known: String,
    },
}

impl Phrase for ProblemError {
    fn english(&self) -> String {
        self.to_string()
    }

    fn korean(&self) -> String {
        match self {
            Self::TooLong => {
                format!("문제 파일의 크기는 {} 이하여야 합니다", Bytes(MAX_FILE as u64))
            }
            Self::Syntax(detail) => format!("문제 파일의 형식에 맞지 않습니다 ({detail})"),
            Self::Format => {
                format!("이 lastmove가 읽는 문제 파일에는 `format = {FORMAT}` 줄이 있어야 합니다")
            }
            Self::Number(error) => error.korean(),
            Self::Moves(error) => error.korean(),
            Self::Rule(error) => error.korean(),
            Self::OneOf(keys) => format!("{keys} 가운데 정확히 하나만 적어야 합니다"),
            Self::Empty => "이름이 하나 이상 있어야 합니다".into(),
            Self::BadName(name) => {
                korean!(
                    "`{}`은(는) 쓸 수 없습니다. 이름은 글자로 시작하고 서로 달라야 합니다",
                    excerpt(name)
                )
            }
            Self::NoLimits(name) => format!("[limits]에 `{}`의 범위가 없습니다", excerpt(name)),
            Self::UnknownName(name) => {
                korean!("`{}`은(는) [input]에 없는 이름입니다", excerpt(name))
            }
            Self::NotSingle(name) => {
                korean!("`{}`은(는) 앞에서 읽은 수 하나의 이름이어야 합니다", excerpt(name))
            }
            Self::EmptyRange => "max가 min보다 작습니다".into(),
            Self::Below(least) => format!("이 값은 어떤 입력에서도 {least} 이상이어야 합니다"),
            Self::MustInclude(gap) => {
                format!("빈자리가 있는 줄은 범위에 `includes = {gap}` 조건이 있어야 합니다")
            }
            Self::TooLarge => {
                format!("입력에는 이름을 {MAX_FIELDS}개, 수를 {MAX_NUMBERS}개까지 둘 수 있습니다")
            }
            Self::Resources => format!(
                "seconds는 {} 이상 {} 이하, megabytes는 {} 이상 {} 이하여야 합니다",
                SECONDS.start(),
                SECONDS.end(),
                MEGABYTES.start(),
                MEGABYTES.end()
            ),
            Self::Quantity { found, known } => {
                korean!("{known} 가운데 하나가 와야 하는데 `{found}`이(가) 있습니다")
            }
        }
    }
}

/// An error, with the offset in the file at which it arose.
pub(crate) struct Flaw {
    pub offset: usize,
    pub error: ProblemError,
}

impl ProblemError {
    pub(crate) fn at<T>(self, value: &Spanned<T>) -> Flaw {
        Flaw { offset: value.span().start, error: self }
    }
}
