//! The flags that name a game of stones, shared by every command that takes one.

use crate::arguments;
use crate::context::Context;
use crate::failure::Failure;
use lastmove::stones::{Ending, Game, Rule, RuleError, StonesError, Values};

#[derive(clap::Args)]
#[command(next_help_heading = "The game")]
pub(crate) struct RuleArguments {
    #[command(flatten)]
    rule: OneRule,
    /// The player who cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct OneRule {
    /// The amounts that may be taken: 1,3,4 or 1..3,7 or squares, primes, fibonacci, triangular,
    /// factorials, powers-of-K, any
    #[arg(long, value_name = "LIST|NAME")]
    take: Option<String>,
    /// An octal game, such as 0.77
    #[arg(long, value_name = "CODE")]
    octal: Option<String>,
    /// kayles, dawsons-kayles, dawsons-chess, officers, nim or grundy
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
}

impl RuleArguments {
    pub(crate) fn game(&self, context: &Context) -> Result<Game, Failure> {
        let (flag, rule) = match &self.rule {
            OneRule { take: Some(list), .. } => {
                let read = |text: &str| match Rule::take(text) {
                    Err(RuleError::Amount(located)) => Err(located),
                    rule => Ok(rule),
                };
                ("--take", arguments::parse_list("--take", list, context, read)?)
            }
            OneRule { octal: Some(code), .. } => ("--octal", Rule::octal(code)),
            OneRule { game, .. } => ("--game", Rule::named(game.as_deref().unwrap_or_default())),
        };
        let ending = if self.misere { Ending::Misere } else { Ending::Normal };
        Ok(Game::new(rule.map_err(|error| arguments::at(flag, error))?, ending))
    }
}

/// The choices of `--values`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum ValuesFlag {
    /// W where the player to move wins, L where that player loses
    Outcome,
    /// Grundy values (normal play only)
    Grundy,
}

impl From<ValuesFlag> for Values {
    fn from(flag: ValuesFlag) -> Self {
        match flag {
            ValuesFlag::Outcome => Self::Outcome,
            ValuesFlag::Grundy => Self::Grundy,
        }
    }
}

impl From<StonesError> for Failure {
    fn from(error: StonesError) -> Self {
        match error {
            StonesError::Stopped(stopped) => stopped.into(),
            _ if error.is_limit() => Self::Limit(Box::new(error)),
            _ => Self::input(error),
        }
    }
}
