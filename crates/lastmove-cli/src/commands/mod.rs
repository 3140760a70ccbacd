//! One module for each command: it reads arguments, asks the library and prints.

mod cards;
mod period;
mod rule;
mod shell;
mod stones;
mod table;

use crate::context::Context;
use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Solve a row of cards that two players take from either end
    Cards(cards::Arguments),
    /// Say who wins heaps of stones, and by which moves
    Stones(stones::Arguments),
    /// Prove the period of a game of stones
    Period(period::Arguments),
    /// List or sum up the values of all heaps up to a size
    Table(table::Arguments),
    /// Print a script that completes this command in a shell
    Completions(shell::Completions),
    /// Print the manual page, in roff
    Man(shell::Man),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Cards(arguments) => arguments.run(context),
            Self::Stones(arguments) => arguments.run(context),
            Self::Period(arguments) => arguments.run(context),
            Self::Table(arguments) => arguments.run(context),
            Self::Completions(arguments) => arguments.run(context),
            Self::Man(arguments) => arguments.run(context),
        }
    }
}
