//! `lastmove term`, and `lastmove fib`, which is one case of it.

use super::recurrence::{RuleSource, failure, modulus};
use crate::arguments;
use crate::context::Context;
use crate::explaining::Explaining;
use crate::failure::Failure;
use lastmove::IBig;
use lastmove::sequences::Recurrence;
use lastmove_tutor::explain;
use lastmove_tutor::sequences::{RangeText, SumAnswer, TermAnswer};
use std::io::Write;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("any_rule").args(["rule", "coefficients"]).required(true)))]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: RuleSource,
    /// The starting terms
    #[arg(long, value_name = "LIST")]
    start: Option<String>,
    /// A number to add to the rule of --coefficients
    #[arg(long, value_name = "K", default_value = "0", conflicts_with = "rule")]
    constant: String,
    #[command(flatten)]
    question: Question,
}

/// What is asked of a sequence.
#[derive(clap::Args)]
pub(crate) struct Question {
    /// An index of any size or sign, or a range such as 1..10, which includes both ends
    #[arg(value_name = "N")]
    index: String,
    /// Answer modulo M, from 1 to 2^64-1
    #[arg(long = "mod", value_name = "M")]
    modulus: Option<String>,
    /// Print the sum of the range, or for one index the sum from the start to it
    #[arg(long)]
    sum: bool,
    #[command(flatten)]
    explaining: Explaining,
}

impl Arguments {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let start = arguments::list("--start", self.start.as_deref().unwrap_or_default(), context)?;
        let constant = arguments::number("--constant", &self.constant)?;
        self.question.answer(self.source.recurrence(constant, start, context)?, context)
    }
}

impl Question {
    pub(crate) fn answer(self, recurrence: Recurrence, context: &Context) -> Result<(), Failure> {
        let modulus = modulus(self.modulus.as_deref())?;
        let failed = |error| failure(error, modulus);
        let index = |text| arguments::number::<IBig>("N", text);
        let explain_term = |recurrence: &Recurrence, index: &IBig| {
            context
                .work(|budget| explain::term(recurrence, index, modulus, context.language, budget))
                .map_err(failed)
        };
        let range = match self.index.split_once("..") {
            Some((first, last)) => index(first)?..=index(last)?,
            None if self.sum => recurrence.start_index().into()..=index(&self.index)?,
            None => {
                let index = index(&self.index)?;
                let answer =
                    context.work(|budget| TermAnswer::new(recurrence, index, modulus, budget));
                let answer = answer.map_err(failed)?;
                return self
                    .explaining
                    .print(&answer, context, || explain_term(&answer.recurrence, &answer.index));
            }
        };
        if self.sum {
            let answer =
                context.work(|budget| SumAnswer::new(&recurrence, &range, modulus, budget));
            return self.explaining.print(&answer.map_err(failed)?, context, || {
                context
                    .work(|budget| {
                        explain::sum(&recurrence, &range, modulus, context.language, budget)
                    })
                    .map_err(failed)
            });
        }
        let document = self
            .explaining
            .is_wanted()
            .then(|| explain_term(&recurrence, range.start()))
            .transpose()?;
        self.explaining.stream(document, !context.json, context, || {
            context.work(|budget| {
                let text = RangeText::new(&recurrence, &range, modulus, context.json, budget);
                let (mut text, mut out) = (text.map_err(failed)?, context.stdout());
                while let Some(piece) = text.next_piece(budget)? {
                    out.write_all(piece.as_bytes())?;
                }
                Ok(out.flush()?)
            })
        })
    }
}
