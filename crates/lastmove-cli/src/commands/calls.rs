//! `lastmove calls`.

use super::recurrence::{RuleSource, failure, modulus};
use crate::arguments;
use crate::context::Context;
use crate::explaining::Explaining;
use crate::failure::Failure;
use lastmove_tutor::explain;
use lastmove_tutor::sequences::CallsAnswer;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The argument of the first call
    #[arg(value_name = "N")]
    index: String,
    #[command(flatten)]
    source: RuleSource,
    /// Count modulo M, from 1 to 2^64-1
    #[arg(long = "mod", value_name = "M")]
    modulus: Option<String>,
    #[command(flatten)]
    explaining: Explaining,
}

impl Arguments {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let (index, modulus) =
            (arguments::number("N", &self.index)?, modulus(self.modulus.as_deref())?);
        let (rule, first_base) = (self.source.rule(context)?, self.source.start_index()?);
        let answer =
            context.work(|budget| CallsAnswer::new(rule, index, first_base, modulus, budget));
        let failed = |error| failure(error, modulus);
        let answer = answer.map_err(failed)?;
        self.explaining.print(&answer, context, || {
            let (CallsAnswer { rule, index, .. }, language) = (&answer, context.language);
            context
                .work(|budget| explain::calls(rule, index, first_base, modulus, language, budget))
                .map_err(failed)
        })
    }
}
