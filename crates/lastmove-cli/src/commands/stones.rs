//! `lastmove stones`.

use super::rule::{RuleArguments, ValuesFlag};
use crate::arguments;
use crate::context::Context;
use crate::explaining::Explaining;
use crate::failure::Failure;
use crate::messages::Message;
use lastmove::UBig;
use lastmove_tutor::explain;
use lastmove_tutor::stones::StonesAnswer;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The sizes of the heaps, each of any size, or @PATH to read them from a file
    #[arg(value_name = "HEAP", required = true)]
    heaps: Vec<String>,
    /// With grundy, also print the Grundy value of a single heap
    #[arg(long, default_value = "outcome")]
    values: ValuesFlag,
    /// List at most this many winning moves [default: 1000 in JSON, else 20]
    #[arg(long, value_name = "N")]
    max_moves: Option<String>,
    #[command(flatten)]
    rule: RuleArguments,
    #[command(flatten)]
    explaining: Explaining,
}

impl Arguments {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let heaps = heaps(&self.heaps, context)?;
        let max_moves = match &self.max_moves {
            Some(text) => arguments::number("--max-moves", text)?,
            None if context.json => StonesAnswer::MOVES_FOR_PROGRAMS,
            None => StonesAnswer::MOVES_FOR_PEOPLE,
        };
        let (mut game, values) = (self.rule.game(context)?, self.values.into());
        let answer = context
            .search(|budget| StonesAnswer::new(&mut game, heaps, values, max_moves, budget))?;
        self.explaining.print(&answer, context, || {
            let (heaps, language) = (&answer.heaps, context.language);
            Ok(context
                .search(|budget| explain::stones(&mut game, heaps, values, language, budget))?)
        })
    }
}

pub(super) fn heaps(typed: &[String], context: &Context) -> Result<Vec<UBig>, Failure> {
    let heaps = arguments::positional(typed, context)?;
    if heaps.is_empty() { Err(Message::NoHeaps.into()) } else { Ok(heaps) }
}
