//! The sentences of the short answer.

use crate::{Phrase, korean};
use lastmove::Player;
use lastmove::cards::{End, Scores};

pub(super) enum Sentence {
    Outcome(Scores),
    BestMove(End),
    EitherMove,
    LineLabel,
}

impl Phrase for Sentence {
    fn english(&self) -> String {
        match *self {
            Self::Outcome(scores @ Scores { first, second }) => match scores.winner() {
                Some(Player::First) => format!("The first player wins, {first} to {second}."),
                Some(Player::Second) => format!("The second player wins, {second} to {first}."),
                None => format!("It is a draw, {first} each."),
            },
            Self::BestMove(end) => format!("Best first move: take the {} card.", end.name()),
            Self::EitherMove => "Best first move: take either end.".into(),
            Self::LineLabel => "An optimal game:".into(),
        }
    }

    fn korean(&self) -> String {
        match *self {
            Self::Outcome(scores @ Scores { first, second }) => match scores.winner() {
                Some(Player::First) => korean!("선공이 {first} 대 {second}(으)로 이깁니다."),
                Some(Player::Second) => korean!("후공이 {second} 대 {first}(으)로 이깁니다."),
                None => format!("{first}점씩 얻어 비깁니다."),
            },
            Self::BestMove(End::Left) => "최선의 첫 수: 왼쪽 카드를 가져갑니다.".into(),
            Self::BestMove(End::Right) => "최선의 첫 수: 오른쪽 카드를 가져갑니다.".into(),
            Self::EitherMove => "최선의 첫 수: 어느 쪽을 가져가도 같습니다.".into(),
            Self::LineLabel => "최선의 진행:".into(),
        }
    }
}
