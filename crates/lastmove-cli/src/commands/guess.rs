//! `lastmove guess`.

use super::recurrence::{failure, modulus};
use crate::arguments;
use crate::context::Context;
use crate::failure::Failure;
use crate::messages::Message;
use lastmove_tutor::sequences::GuessAnswer;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Terms in a row, or @PATH for a file of them
    #[arg(value_name = "TERM")]
    terms: Vec<String>,
    /// Guess modulo the prime P
    #[arg(long = "mod", value_name = "P")]
    modulus: Option<String>,
    /// How many more terms to predict, up to 1000
    #[arg(long, value_name = "COUNT", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=1000))]
    next: u16,
}

impl Arguments {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let modulus = modulus(self.modulus.as_deref())?;
        let terms = arguments::positional(&self.terms, context)?;
        if terms.is_empty() {
            return Err(Message::NoTerms.into());
        }
        let answer = context.search(|budget| GuessAnswer::new(&terms, modulus, self.next, budget));
        context.print(&answer.map_err(|error| failure(error, modulus))?)
    }
}
