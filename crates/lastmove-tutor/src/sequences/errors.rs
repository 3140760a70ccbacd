//! The errors of rules and sequences, in every language. The library words the English.

use crate::{Phrase, korean};
use lastmove::sequences::{Expected, MAX_NESTING, MAX_ORDER, RuleError, SequenceError};

impl Phrase for RuleError {
    fn english(&self) -> String {
        self.to_string()
    }

    fn korean(&self) -> String {
        match self {
            Self::Syntax { expected, found } => {
                let expected = match expected {
                    Expected::Definition => "`a(n)`처럼 정의할 항".into(),
                    Expected::Operand => "수나 `a(n-1)` 같은 항".into(),
                    Expected::Operator => "`+`, `-` 또는 식의 끝".into(),
                    Expected::Index => "`n-1`처럼 일정한 간격만큼 앞선 항 번호".into(),
                    Expected::Symbol(symbol) => format!("`{symbol}` 기호"),
                };
                match found {
                    Some(found) => korean!("{expected}이(가) 와야 하는데 `{found}`이(가) 있습니다"),
                    None => korean!("{expected}이(가) 와야 하는데 식이 끝났습니다"),
                }
            }
            Self::Number(error) => error.korean(),
            Self::NotLinear => "선형 점화식이 아닙니다. 항에는 수만 곱할 수 있습니다".into(),
            Self::DependsOnIndex(index) => {
                format!("계수와 상수항은 수여야 하는데 `{index}`에 따라 달라집니다")
            }
            Self::UnknownName { found, sequence } => {
                korean!(
                    "`{found}`은(는) 모르는 이름입니다. 식에는 `{sequence}`의 앞선 항만 쓸 수 있습니다"
                )
            }
            Self::RefersForward(term) => {
                format!("점화식에는 앞선 항만 쓸 수 있는데 `{term}` 항은 앞선 항이 아닙니다")
            }
            Self::Division => "계수는 정수여야 하므로 점화식에 나눗셈을 쓸 수 없습니다".into(),
            Self::Remainder => "나누는 수는 점화식과 따로 적어야 합니다".into(),
            Self::TooDeep => format!("괄호가 한도인 {MAX_NESTING}겹을 넘습니다"),
            Self::OrderTooLarge => format!("점화식의 차수가 한도인 {MAX_ORDER}차를 넘습니다"),
            Self::TooFewTerms { order, given } => {
                format!("{order}차 점화식에는 초기 항이 {order}개 필요한데 {given}개가 있습니다")
            }
        }
    }
}

impl Phrase for SequenceError {
    fn english(&self) -> String {
        self.to_string()
    }

    fn korean(&self) -> String {
        match self {
            Self::NotReversible => {
                "초기 항보다 앞에 있는 항입니다. 정수 범위에서 점화식을 거꾸로 풀려면 \
                                    마지막 계수가 1이나 -1이어야 합니다"
                    .into()
            }
            Self::NotReversibleModulo(modulus) => korean!(
                "초기 항보다 앞에 있는 항입니다. 마지막 계수가 {modulus}과(와) 서로소가 아니어서 \
                 점화식을 거꾸로 풀 수 없습니다"
            ),
            Self::BelowBases => "첫 기저 사례보다 작은 번호여서 재귀가 끝나지 않습니다".into(),
            Self::ReversedRange => "범위의 끝이 시작보다 앞에 있습니다".into(),
            Self::NotPrime(modulus) => {
                korean!(
                    "점화식을 찾으려면 나누는 수가 소수여야 하는데 {modulus}은(는) 소수가 아닙니다"
                )
            }
            Self::Stopped(stopped) => stopped.korean(),
        }
    }
}
