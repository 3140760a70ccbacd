//! `lastmove period`.

use super::rule::{RuleArguments, ValuesFlag};
use crate::context::Context;
use crate::explaining::Explaining;
use crate::failure::Failure;
use lastmove_tutor::explain;
use lastmove_tutor::stones::{NoPeriod, PeriodAnswer};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Which sequence is meant; their periods can differ
    #[arg(long, default_value = "outcome")]
    values: ValuesFlag,
    #[command(flatten)]
    rule: RuleArguments,
    #[command(flatten)]
    explaining: Explaining,
}

impl Arguments {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let (mut game, values) = (self.rule.game(context)?, self.values.into());
        let answer = context.search(|budget| PeriodAnswer::new(&mut game, values, budget));
        let answer = answer.map_err(Failure::from);
        if let Err(Failure::Stopped(_) | Failure::Limit(_)) = answer {
            context.print(&NoPeriod)?;
        }
        self.explaining.print(&answer?, context, || {
            Ok(context
                .search(|budget| explain::period(&mut game, values, context.language, budget))?)
        })
    }
}
