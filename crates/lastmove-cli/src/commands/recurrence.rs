//! The arguments and failures that `fib`, `term`, `calls` and `guess` share.

use crate::arguments;
use crate::context::Context;
use crate::failure::Failure;
use crate::messages::Message;
use lastmove::notation::Located;
use lastmove::sequences::{Recurrence, Rule, RuleError, SequenceError};
use lastmove::{IBig, Stopped};
use std::num::NonZeroU64;

#[derive(clap::Args)]
pub(crate) struct RuleSource {
    /// The rule, such as "a(n) = a(n-1) + 2a(n-2) + 1" or "dp[i] = dp[i-1] + dp[i-2]"
    #[arg(long, value_name = "TEXT")]
    rule: Option<String>,
    /// The rule as the coefficients of a(n-1), a(n-2), ...
    #[arg(long, value_name = "LIST", conflicts_with = "rule")]
    coefficients: Option<String>,
    /// The index of the first starting term, or base case
    #[arg(long, value_name = "INDEX", default_value = "0")]
    start_index: String,
}

impl RuleSource {
    /// The rule that was given, or else Fibonacci's.
    pub(crate) fn rule(&self, context: &Context) -> Result<Rule, Failure> {
        match (&self.rule, &self.coefficients) {
            (Some(text), _) => written(text, context, str::parse),
            (_, Some(list)) => Rule::new(arguments::list::<IBig>("--coefficients", list, context)?)
                .map_err(|error| arguments::at("--coefficients", error)),
            (None, None) => Ok(Rule::fibonacci()),
        }
    }

    /// The sequence that begins with `start`. `constant` goes with a list of coefficients.
    pub(crate) fn recurrence(
        &self,
        constant: IBig,
        start: Vec<IBig>,
        context: &Context,
    ) -> Result<Recurrence, Failure> {
        let recurrence = match &self.rule {
            Some(text) => written(text, context, |text| Recurrence::parse(text, start))?,
            None => Recurrence::new(self.rule(context)?.with_constant(constant), start)
                .map_err(|error| arguments::at("--start", error))?,
        };
        Ok(recurrence.starting_at(self.start_index()?))
    }

    pub(crate) fn start_index(&self) -> Result<i64, Failure> {
        arguments::number("--start-index", &self.start_index)
    }
}

/// Parses `--rule`. An error names the flag that would help, if one would.
fn written<T>(
    text: &str,
    context: &Context,
    parse: impl FnOnce(&str) -> Result<T, Located<RuleError>>,
) -> Result<T, Failure> {
    let with_flag = |error| match error {
        RuleError::Remainder => Message::InRule(error, Some("--mod")),
        RuleError::TooFewTerms { .. } => Message::InRule(error, Some("--start")),
        _ => Message::InRule(error, None),
    };
    arguments::parse_list("--rule", text, context, |text| {
        parse(text).map_err(|it| it.map(with_flag))
    })
}

/// The value of `--mod`.
pub(crate) fn modulus(text: Option<&str>) -> Result<Option<NonZeroU64>, Failure> {
    text.map(|text| arguments::number("--mod", text)).transpose()
}

/// An exact number that is too large may still be had modulo something.
pub(crate) fn failure(error: SequenceError, modulus: Option<NonZeroU64>) -> Failure {
    match error {
        SequenceError::Stopped(cause @ Stopped::Memory { .. }) if modulus.is_none() => {
            Failure::Limit(Box::new(Message::TooLargeToBeExact(cause)))
        }
        SequenceError::Stopped(stopped) => stopped.into(),
        error => Failure::input(error),
    }
}
