//! A game against the computer, as a pure state machine: an entry goes in and a [`View`] comes out.
//!
//! ```
//! use lastmove::Budget;
//! use lastmove_tutor::play::{Kind, Play, Setup};
//!
//! let budget = Budget::default();
//! let mut play = Play::cards(vec![1, 2, 5, 2], Setup::default(), &budget)?;
//! assert_eq!(play.view().choices[1].entry, "right");
//! play.enter("right", &budget)?;
//! assert_eq!(play.view().remarks[1].kind, Kind::Mistake);
//! # Ok::<(), lastmove::stones::StonesError>(())
//! ```

mod cards;
mod session;
mod stones;
#[cfg(test)]
mod tests;
mod view;

use lastmove::stones::{Game, StonesError};
use lastmove::{Budget, Player, UBig};

pub use view::{Board, Choice, Kind, Remark, Side, StonesTaken, View};

use crate::Language;
use session::{Machine, Session};

/// How well the computer plays. Hints and feedback are exact at every level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Every move is random.
    Easy,
    /// Half of the moves are random.
    Medium,
    /// No move is a mistake.
    #[default]
    Perfect,
}

impl Level {
    /// The level called `easy`, `medium` or `perfect`.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "easy" => Some(Self::Easy),
            "medium" => Some(Self::Medium),
            "perfect" => Some(Self::Perfect),
            _ => None,
        }
    }
}

/// The choices that are made before a game. The default is to move first against perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Which player the person is.
    pub you: Player,
    /// How well the computer plays.
    pub level: Level,
    /// Decides the random moves. The same seed and entries give the same game on every platform.
    pub seed: u64,
    /// The language of every sentence. Entries are understood in all of them.
    pub language: Language,
}

impl Default for Setup {
    fn default() -> Self {
        Self { you: Player::First, level: Level::Perfect, seed: 0, language: Language::English }
    }
}

/// A game in progress. Between calls it is the person's turn, or the game is over.
pub struct Play {
    machine: Box<dyn Machine>,
    view: View,
}

impl Play {
    /// Starts a game of cards. Each entry costs O(n), and only `budget` can make it fail.
    pub fn cards(cards: Vec<i64>, setup: Setup, budget: &Budget) -> Result<Self, StonesError> {
        let start = cards::Position::new(&cards);
        Self::start(Box::new(Session::new(cards::Cards(cards), start, setup)), budget)
    }

    /// Starts a game of stones. It fails where [`Game::winner`] does, and each entry costs a few
    /// such questions.
    pub fn stones(
        mut game: Game,
        heaps: Vec<UBig>,
        setup: Setup,
        budget: &Budget,
    ) -> Result<Self, StonesError> {
        game.winner(&heaps, budget)?;
        Self::start(Box::new(Session::new(stones::Stones(game), heaps, setup)), budget)
    }

    fn start(mut machine: Box<dyn Machine>, budget: &Budget) -> Result<Self, StonesError> {
        Ok(Self { view: machine.open(budget)?, machine })
    }

    /// What to show now.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Takes a move, which the computer answers, or `hint`, `undo`, `help` or `quit`. Anything
    /// else gets a remark that says what is wrong. After an error, nothing has changed.
    pub fn enter(&mut self, entry: &str, budget: &Budget) -> Result<(), StonesError> {
        self.view = self.machine.enter(entry, budget)?;
        Ok(())
    }
}
