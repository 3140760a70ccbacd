//! `lastmove guess`.

use super::recurrence::{failure, modulus};
use crate::arguments;
use crate::context::Context;
use crate::failure::Failure;
use crate::messages::Message;
use lastmove::IBig;
use lastmove::notation::{NumberError, excerpt};
use lastmove_tutor::sequences::GuessAnswer;

const MOST_NEXT: u16 = 1000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Terms in a row, or @PATH for a file of them
    #[arg(value_name = "TERM")]
    terms: Vec<String>,
    /// Guess modulo the prime P
    #[arg(long = "mod", value_name = "P")]
    modulus: Option<String>,
    /// How many more terms to predict, up to 1000
    #[arg(long, value_name = "COUNT", default_value = "5")]
    next: String,
}

impl Arguments {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let modulus = modulus(self.modulus.as_deref())?;
        let count = arguments::number::<IBig>("--next", &self.next)?;
        let next = count.try_into().ok().filter(|&count| count <= MOST_NEXT).ok_or_else(|| {
            let found = excerpt(&self.next);
            arguments::at(
                "--next",
                NumberError::OutOfRange { found, least: 0, most: MOST_NEXT.into() },
            )
        })?;
        let terms = arguments::positional(&self.terms, context)?;
        if terms.is_empty() {
            return Err(Message::NoTerms.into());
        }
        let answer = context.search(|budget| GuessAnswer::new(&terms, modulus, next, budget));
        context.print(&answer.map_err(|error| failure(error, modulus))?)
    }
}
