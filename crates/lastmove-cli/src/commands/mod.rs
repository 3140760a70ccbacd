//! One module for each command: it reads arguments, asks the library and prints.

mod cards;
mod shell;

use crate::context::Context;
use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Solve a row of cards that two players take from either end
    Cards(cards::Arguments),
    /// Print a script that completes this command in a shell
    Completions(shell::Completions),
    /// Print the manual page, in roff
    Man(shell::Man),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Cards(arguments) => arguments.run(context),
            Self::Completions(arguments) => arguments.run(context),
            Self::Man(arguments) => arguments.run(context),
        }
    }
}
