//! Why there is no answer or no verdict.

use crate::input::InputError;
use crate::program::EXTENSIONS;
use lastmove::Stopped;
use lastmove::notation::Located;
use lastmove::sequences::{self, SequenceError};
use lastmove::stones::{self, StonesError};
use lastmove_tutor::{Phrase, korean};
use std::io;

/// Why a problem could not be found, solved or judged. A program's own failure is a verdict.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No problem has this id.
    #[error("there is no problem `{id}`; {}", match suggestion {
        Some(near) => format!("did you mean {near}?"),
        None => "`lastmove problems` lists them".into(),
    })]
    UnknownProblem {
        /// What was asked for.
        id: String,
        /// The nearest id, if one is near.
        suggestion: Option<&'static str>,
    },
    /// The input is malformed.
    #[error(transparent)]
    Input(#[from] Located<InputError>),
    /// The input could not be read.
    #[error("cannot read the input: {0}")]
    Read(io::Error),
    /// The moves in the input are no rule.
    #[error(transparent)]
    Moves(#[from] stones::RuleError),
    /// The coefficients and terms in the input are no recurrence.
    #[error(transparent)]
    Rule(#[from] sequences::RuleError),
    /// The heaps in the input have no answer.
    #[error(transparent)]
    Stones(StonesError),
    /// The index in the input has no answer.
    #[error(transparent)]
    Sequence(SequenceError),
    /// The limits of a problem file contradict each other.
    #[error("no input was found that meets all of the problem's limits")]
    NoLegalInput,
    /// A file's extension is not that of a known language.
    #[error(
        "cannot tell the language of {0}: expected {known}; run anything else with --cmd",
        known = extensions()
    )]
    UnknownLanguage(String),
    /// A compiler or an interpreter is not installed.
    #[error("cannot find {0} on PATH; install it, or run the program with --cmd")]
    MissingTool(String),
    /// The shell could not start the command, and said this.
    #[error("cannot start the command: {0}")]
    Command(String),
    /// The temporary folder could not be made or written to.
    #[error("cannot use the temporary folder: {0}")]
    Scratch(io::Error),
    /// The program could not be run or watched.
    #[error("cannot run the program: {0}")]
    Launch(io::Error),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

fn extensions() -> String {
    EXTENSIONS.map(|(extension, _)| format!(".{extension}")).join(", ")
}

impl From<StonesError> for Error {
    fn from(error: StonesError) -> Self {
        if let StonesError::Stopped(stopped) = error { stopped.into() } else { Self::Stones(error) }
    }
}

impl From<SequenceError> for Error {
    fn from(error: SequenceError) -> Self {
        if let SequenceError::Stopped(stopped) = error {
            stopped.into()
        } else {
            Self::Sequence(error)
        }
    }
}

impl Phrase for Error {
    fn english(&self) -> String {
        self.to_string()
    }

    fn korean(&self) -> String {
        match self {
            Self::UnknownProblem { id, suggestion: Some(near) } => {
                korean!("`{id}`(이)라는 문제는 없습니다. 혹시 {near}을(를) 찾으시나요?")
            }
            Self::UnknownProblem { id, suggestion: None } => {
                korean!(
                    "`{id}`(이)라는 문제는 없습니다. 목록은 `lastmove problems`로 볼 수 있습니다"
                )
            }
            Self::Input(error) => error.korean(),
            Self::Read(error) => format!("입력을 읽을 수 없습니다: {error}"),
            Self::Moves(error) => error.korean(),
            Self::Rule(error) => error.korean(),
            Self::Stones(error) => error.korean(),
            Self::Sequence(error) => error.korean(),
            Self::NoLegalInput => "문제의 제한을 모두 만족하는 입력을 찾지 못했습니다".into(),
            Self::UnknownLanguage(file) => format!(
                "{file}의 언어를 알 수 없습니다. 확장자는 {} 가운데 하나여야 하며, 다른 언어는 \
                 --cmd로 실행합니다",
                extensions()
            ),
            Self::MissingTool(tool) => {
                format!("PATH에서 {tool} 명령을 찾을 수 없습니다. 설치하거나 --cmd로 실행해 주세요")
            }
            Self::Command(said) => format!("명령을 실행할 수 없습니다: {said}"),
            Self::Scratch(error) => format!("임시 폴더를 쓸 수 없습니다: {error}"),
            Self::Launch(error) => format!("프로그램을 실행할 수 없습니다: {error}"),
            Self::Stopped(stopped) => stopped.korean(),
        }
    }
}
